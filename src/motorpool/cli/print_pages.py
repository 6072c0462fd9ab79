"""`motorpool print`."""

import os
from contextlib import suppress
from pathlib import Path

from motorpool import handouts
from motorpool.cli.output import say, warn
from motorpool.engine.saves import is_save
from motorpool.engine.scenes import load_scene
from motorpool.errors import InputError


def print_pages(scene: str, /, *, out: Path) -> None:
    """Write a page for each vehicle and each seat, with its DCs and pools worked out.

    Parameters
    ----------
    scene
        A scene file or a bundled example.
    out
        The HTML file to write. Only pages that Motorpool printed earlier are replaced.
    """
    if is_save(Path(scene)):
        raise InputError(f"{scene} is a save. Pages are printed from a scene file or an example.")
    loaded = load_scene(scene)
    if out.exists() and out.stat().st_size and not _is_ours(out):
        raise InputError(f"{out} exists, and Motorpool did not print it. Choose another name.")
    for warning in loaded.warnings:
        warn(f"Warning: {warning}")
    pages = handouts.render(loaded.scene)
    draft = out.with_name(f".{out.name}.{os.getpid()}.part")
    try:
        draft.write_text(pages, encoding="utf-8")
        draft.replace(out)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"Cannot write {out}: {error.strerror}.") from None
    say(f"Wrote {out}. Open it in a browser to print it.")


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return handouts.SIGNATURE.encode() in file.read(500)
