"""`motorpool sheet`."""

from pathlib import Path
from typing import Literal

from motorpool.cli.output import Json, fact_lines, print_json, say, warn
from motorpool.engine import registry
from motorpool.engine.files import read_text
from motorpool.engine.scenes import read_sheet


def sheet(
    file: Path,
    /,
    *,
    ruleset: str | None = None,
    kind: Literal["vehicle", "person"] | None = None,
    json: Json = False,
) -> None:
    """Read a vehicle or person, and show the sheet with its derived values.

    Parameters
    ----------
    file
        A stat block, an exported Foundry actor or a YAML sheet.
    ruleset
        The game, for a sheet that would fit more than one.
    kind
        What it is, for a sheet that could be either.
    """
    game = registry.ruleset(ruleset) if ruleset else None
    rules, piece, source = read_sheet(read_text(file), str(file), game, kind or "")
    warnings = list(dict.fromkeys([*source.warnings, *piece.warnings()]))
    for warning in warnings:
        warn(f"Warning: {warning}")
    if json:
        labels = {"ruleset": rules.id, "kind": source.kind, "warnings": warnings}
        print_json(labels | rules.sheet_json(piece))
        return
    say(f"{piece.name} ({rules.title} {source.kind})")
    say("\n".join(fact_lines(rules.sheet_facts(piece), rules.catalogue)))
