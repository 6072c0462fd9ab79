"""The bundled games. They are found by entry point; nothing else imports them."""
