"""Writes docs/house-rules/GAME.md from each game's catalogue and settings.

python tools/house_rules.py
"""

from pathlib import Path

from motorpool.cli.rules import Found, setting_values
from motorpool.engine import registry

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "house-rules"


def row(*cells):
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def page(rules):
    found = [Found(rules, rule) for rule in rules.catalogue.values()]
    lines = [
        f"# {rules.title}: house rules",
        "",
        "<!-- Written by tools/house_rules.py. Change the catalogue, then run it. -->",
        "",
        rules.caveat or "Where the book is silent, Motorpool follows defaults of its own.",
        "",
        "## Settings",
        "",
        "Change one under `settings:` in a scene, or in play with `gm set settings NAME VALUE`.",
        "",
        row("Setting", "Values", "Rule", "Meaning"),
        "|---|---|---|---|",
    ]
    for one in found:
        for field in one.settings:
            lines.append(
                row(f"`{field.name}`", setting_values(field), one.rule.id, field.description)
            )
    for source, title in (
        ("house", "Our defaults, which are not published rules"),
        ("inferred", "What we infer from the published rules"),
    ):
        lines += ["", f"## {title}", "", row("Rule", "Title", "Text"), "|---|---|---|"]
        lines += [
            row(r.id, r.title, r.text) for r in rules.catalogue.values() if r.source == source
        ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for rules in registry.rulesets():
        (FOLDER / f"{rules.id}.md").write_text(page(rules), encoding="utf-8", newline="\n")
