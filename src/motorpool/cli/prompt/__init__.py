"""Play in a terminal: the prompt, its completion, and how a game is drawn as text."""
