"""`motorpool table`, which `motorpool` alone runs too."""

from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number


def table(
    scene: str | None = None,
    /,
    *,
    port: Annotated[int | None, Parameter(validator=Number(gte=0, lte=65535))] = None,
    lan: bool = False,
    no_open: bool = False,
) -> None:
    """Serve the web table. The first line printed holds the GM's link.

    Parameters
    ----------
    scene
        A scene file, a bundled example or a save. Without one, the table opens at its start page.
    port
        The port to serve on.
    lan
        Let phones and other computers on this network join.
    no_open
        Do not open a browser.
    """
    from motorpool.web.server import serve

    serve(scene, port=port, lan=lan, open_browser=not no_open)
