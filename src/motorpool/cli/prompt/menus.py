"""What an actor can do and at what cost, and what it cannot do and why."""

from collections import defaultdict
from collections.abc import Sequence

from rich.text import Text

from motorpool.cli.output import cite, wrap
from motorpool.cli.prompt.screen import Lines
from motorpool.engine.actions import Action, Option, arguments, can_be_actor, summary
from motorpool.engine.commands import typed_arguments, usage
from motorpool.engine.ruleset import AnyGame, AnyRuleset
from motorpool.engine.sheets import GM

_EXAMPLES = 6


def brief(game: AnyGame, actor: str) -> Lines:
    """The legal verbs, a line for each cost."""
    by_cost: dict[str, list[str]] = defaultdict(list)
    for kind in game.rules.actions:
        # Unlike a whole menu, this stops at a verb's first legal use, which matters in a crowd.
        offered = kind.offer(game, actor) if can_be_actor(kind, game, actor) else ()
        if any(not action.refusal(game) for action in offered):
            by_cost[kind.cost or "free"].append(kind.verb)
    width = max(map(len, by_cost), default=0)
    return [
        Text.assemble((f"  {cost:>{width}}: ", "dim"), (", ".join(verbs), "green"))
        for cost, verbs in by_cost.items()
    ]


def heading(kind: type[Action], rules: AnyRuleset) -> Text:
    form = f"{GM} {usage(kind)}" if kind.by == GM else usage(kind)
    cost = f"  {kind.cost}" if kind.cost else ""
    cited = f"  {cite(kind.rule, rules.catalogue)}"
    return Text.assemble((form, "green"), cost, (cited, "dim"))


def in_full(options: Sequence[Option], rules: AnyRuleset) -> Lines:
    """Each legal verb with its form, what it does, and arguments that would be allowed now."""
    lines: Lines = []
    for kind, legal, _ in options:
        if legal:
            some = list(filter(None, map(typed_arguments, legal[:_EXAMPLES])))
            more = f"; and {len(legal) - _EXAMPLES} more" * (len(legal) > _EXAMPLES)
            now = f" Now: {'; '.join(some)}{more}." if some else ""
            lines += [heading(kind, rules), *wrap(summary(kind) + now, 4)]
    return lines


def refusals(options: Sequence[Option], rules: AnyRuleset, in_detail: bool) -> Lines:
    """Why each verb is refused. In detail, also the refused uses of a verb that is allowed."""
    lines: Lines = []
    for kind, legal, refused in options:
        for action, why in refused[: 2 * _EXAMPLES if in_detail else 0 if legal else 1]:
            notes = f" {cite(why.rule, rules.catalogue)}{' (gm force allows it)' * why.waivable}"
            what = f"{kind.verb} {typed_arguments(action)}".strip()
            lines.append(Text.assemble((what, "red"), f": {why.reason}", (notes, "dim")))
    return lines


def explain(kind: type[Action], rules: AnyRuleset) -> Lines:
    lines: Lines = [heading(kind, rules), *wrap(" ".join((kind.__doc__ or "").split()), 4)]
    for field in arguments(kind):
        if field.description:
            lines += wrap(f"{field.name.replace('_', '-')}: {field.description}", 4, 6)
    return [*lines, f"    Also typed: {', '.join(kind.aliases)}"] if kind.aliases else lines
