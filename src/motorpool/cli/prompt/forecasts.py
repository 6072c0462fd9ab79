"""An action's odds, and a suggested action, as lines of text."""

from rich.text import Text

from motorpool.analysis.figures import percent
from motorpool.analysis.preview import Effect, RollOdds, preview
from motorpool.analysis.suggest import suggest
from motorpool.cli.output import cite
from motorpool.cli.prompt.screen import Lines
from motorpool.engine.encounter import Encounter
from motorpool.engine.ruleset import AnyRuleset

_MOST = 12
"""Rolls or pieces that are listed."""


def odds(encounter: Encounter, command: str, seat: str) -> Lines:
    seen, rules = preview(encounter, command, seat), encounter.game.rules
    works = f" works {seen.success} of the time" if seen.success else ""
    lines: Lines = [Text.assemble((seen.command, "green"), (works, "bold"))]
    if seen.refused:
        lines.append(Text(f"  Only if the GM forces it: {seen.refused}", "red"))
    lines += [_roll(roll, rules) for roll in seen.rolls[:_MOST]]
    lines += [f"  {spread}" for spread in seen.spreads[:_MOST]]
    effects = sorted(seen.effects, key=lambda effect: -abs(effect.mean))
    lines += [_effect(effect) for effect in effects[:_MOST]]
    if more := max(0, len(seen.rolls) - _MOST) + max(0, len(effects) - _MOST):
        lines.append(f"  and {more} more rolls or effects")
    lines += [f"  Ends the scene ({name}): {chance}" for name, chance in seen.endings.items()]
    if len(lines) == 1 and not seen.withheld:
        lines.append("  Nothing is rolled, and nobody is hurt.")
    assumed = (f"{one.who}, {one.why}: {one.answer} ({one.source})" for one in seen.assumed[:_MOST])
    notes = [f"Assumes {'; '.join(assumed)}."] if seen.assumed else []
    if seen.house:
        ours = ", ".join(f"{rule.id} {rule.title}" for rule in seen.house)
        notes.append(f"Rests on house rules: {ours}. {seen.caveat}".strip())
    if seen.withheld:
        notes.append("The rest depends on what this seat does not know.")
    return [*lines, *(Text(f"  {note}", "dim") for note in notes)]


def _roll(roll: RollOdds, rules: AnyRuleset) -> Text:
    passes = "" if roll.passes is None else f": passes {percent(roll.passes)}"
    reached = "" if roll.reached.p == 1 else f" (rolled {roll.reached} of the time)"
    ids = dict.fromkeys(" ".join([roll.rule, *(one.rule for one in roll.modifiers)]).split())
    return Text.assemble(
        f"  {roll}{passes}", (f"{reached} {cite(' '.join(ids), rules.catalogue)}", "dim")
    )


def _effect(effect: Effect) -> str:
    parts = []
    if amounts := [abs(lost) for lost in effect.damage if lost]:
        verb, about = "regains" if effect.mean < 0 else "loses", "" if effect.exact else "about "
        parts.append(f"{verb} {about}{abs(effect.mean):.1f} on average")
        parts += [f"{max(amounts)} at most"] * effect.exact
    chances = {"hurt": effect.hurt, "out": effect.out, "back in": effect.back, **effect.gains}
    chances |= {f"no longer {condition}": chance for condition, chance in effect.loses.items()}
    parts += [f"{word} {chance}" for word, chance in chances.items() if chance.p]
    return f"  {effect.name} ({effect.health}/{effect.full}): {', '.join(parts)}"


def suggestion(encounter: Encounter, seat: str) -> Lines:
    best = suggest(encounter, seat)
    return [Text(best.command, "green"), f"  {best.reason}"]
