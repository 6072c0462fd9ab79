"""Prep: the garage, the scene editor and the dice page."""


def register() -> None:
    """Add the prep pages to the server. It is called once, before the server starts."""
