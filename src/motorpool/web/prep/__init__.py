"""Prep: the garage, the scene editor and the dice page.

Modules named `*_page` or `*_panel`, with `forms`, `cast`, `layout`, `editing` and `parts`, draw.
The rest need no page, so workers and benchmarks import them without NiceGUI.
"""


def register() -> None:
    """Add the prep pages to the server. It is called once, before the server starts."""
    from motorpool.web.prep.routes import add_routes

    add_routes()
