"""What a seat might do, found by comparing the previews of its legal actions."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec import Struct

from motorpool.analysis.figures import percent
from motorpool.analysis.guess import guess
from motorpool.analysis.lookahead import Effort, Lookahead
from motorpool.analysis.position import Position, position_of
from motorpool.analysis.preview import Preview, summarise
from motorpool.engine.actions import Action, menu
from motorpool.engine.commands import command
from motorpool.engine.encounter import Encounter
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import GM
from motorpool.errors import RefusedError

MICROSECONDS = 5_000
"""For each preview."""
FULL_PREVIEWS = 8
"""No further candidate is tried once as much work as this many wide previews has been done."""
MAX_CANDIDATES = 40
CROWD = 100
"""Among more pieces than this, one action hardly moves a side's position, so it is not weighed."""

# What things are worth, where a whole vehicle is 1.
WIN = 3.0
PERSON = 0.5
EMPTY = 0.3
HEALTH = 0.7
"""The share of a piece's worth that is in its health. The rest is in not being out."""
UNKNOWN_ATTACK = 0.1
CLEARLY = 0.03
"""The tactic plans beyond one action, so another must gain half as much again, plus this."""
GUESSING = 0.25
"""The same, where the other side's statistics are a guess."""


class Suggestion(Struct, frozen=True):
    action: Action
    command: str
    reason: str
    by_tactic: bool
    """It is what the seat's tactic would do."""


def suggest(encounter: Encounter | Position, seat: str = GM) -> Suggestion:
    """An action for whoever must act. Raises RefusedError if the seat does not play them."""
    position = position_of(encounter, seat)
    position.check_in_play()
    real = position.game()
    actor = real.state.turns.now
    if actor not in position.plays:
        raise RefusedError("It is not your turn." if position.seat != GM else "Nobody can act.")
    basis = (guess(position) if position.secret else None) or position
    game = basis.game()
    usual = None if basis.secret else game.choose()
    if usual and usual.refusal(real):
        usual = None

    side = real.scene.piece[actor].side if actor in real.scene.piece else ""
    candidates = _candidates(real, actor, usual)
    if not candidates:
        raise RefusedError(f"{actor} has no action to take.")
    effort = Effort.within(MICROSECONDS, basis)
    looks: dict[Action, Preview] = {}
    edges: dict[Action, float] = {}
    runs = FULL_PREVIEWS * effort.samples
    # A ruleset's judgement of position reads everyone's sheets.
    weighs = not basis.secret and len(game.scene.piece) <= CROWD
    placed = game.rules.edge(game, side) if weighs else 0.0
    for action in candidates:
        if runs > 0 and not action.refusal(game):
            look = Lookahead(basis, game, action, effort).run()
            looks[action] = summarise(look, game)
            edges[action] = _edge(look, side) - placed if weighs else 0.0
            runs -= look.runs + 1 + len(game.scene.piece) // CROWD
    worths = {action: worth(seen, game, side) + edges[action] for action, seen in looks.items()}
    best = max(worths, key=worths.__getitem__, default=candidates[0])
    # Doing better than a harmful end of turn is not enough: it would only be put off.
    if usual and worths[best] < 1.5 * max(worths[usual], 0) + (
        CLEARLY if basis is position else GUESSING
    ):
        best = usual

    shown = looks[best] if best in looks and basis is position else None
    shown = shown or summarise(Lookahead(position, real, best, effort).run(), real)
    points = list(_points(shown, side))
    if edges.get(best, 0) > 0.01:
        points.append("leaves your side better placed")
    reason = _reason(points[:4], best == usual, len(looks))
    if basis.secret:
        reason += " The other side's statistics are unknown, so this is a rough guess."
    if basis is not position:
        reason += " The other side's statistics are guessed."
    return Suggestion(best, command(best), reason, best == usual)


def _candidates(game: AnyGame, actor: str, usual: Action | None) -> list[Action]:
    """The tactic's choice, then one of each verb in turn, so that no verb crowds out the rest."""
    rows = zip_longest(*(option.legal for option in menu(game, actor)))
    found = [usual, *(action for row in rows for action in row)]
    return [action for action in dict.fromkeys(found) if action is not None][:MAX_CANDIDATES]


def worth(seen: Preview, game: AnyGame, side: str) -> float:
    """What a side can expect to gain from an action, apart from position."""
    total = UNKNOWN_ATTACK if seen.withheld and seen.rolls else 0.0
    for name, chance in seen.endings.items():
        if winner := seen.winners[name]:
            total += WIN * chance.p * (1 if winner == side else -1)
    for effect in seen.effects:
        left = max(effect.health, 0)
        lost = sum((left - max(effect.health - n, 0)) * p for n, p in effect.damage.items())
        harm = HEALTH * lost / max(effect.full, 1) + (1 - HEALTH) * (effect.out.p - effect.back.p)
        total += _weight(game, effect.name) * harm * (-1 if effect.side == side else 1)
    return total


def _weight(game: AnyGame, name: str) -> float:
    """A vehicle does little without its crew, so those aboard share its worth as well."""
    people = game.state.people
    ride = people[name].aboard if name in people else name
    aboard = (one for one in people if ride and people[one].aboard == ride)
    crew = sum(not game.rules.status(game, one).out for one in aboard)
    if name in people:
        return PERSON + (1 / crew if crew else 0.0)
    return 1.0 if crew or not people else EMPTY


def _edge(look: Lookahead, side: str) -> float:
    return sum(p * end.rules.edge(end, side) for p, end in look.ends.values())


def _reason(points: list[str], by_tactic: bool, compared: int) -> str:
    figures = (
        f"It {', '.join(points[:-1])}{' and ' * (len(points) > 1)}{points[-1]}." if points else ""
    )
    if compared < 2:
        verdict = "Nothing else is open."
    elif by_tactic:
        verdict = "It follows the seat's tactic, and no other action is clearly better."
    else:
        verdict = f"It gains the most of {compared} actions compared."
    return f"{figures} {verdict}".strip()


def _points(seen: Preview, side: str) -> Iterator[str]:
    if seen.success and seen.success.p < 1:
        yield f"works {seen.success} of the time"
    for name, chance in seen.endings.items():
        yield f"ends the scene ({name}) {chance} of the time"
    for effect in sorted(seen.effects, key=lambda effect: -abs(effect.mean)):
        if abs(effect.mean) >= 0.05:
            amount = f"{'' if effect.exact else 'about '}{abs(effect.mean):.1f} on average"
            verb = "mends" if effect.mean < 0 else "costs" if effect.side == side else "deals"
            yield f"{verb} {effect.name} {amount}"
        if effect.out.p >= 0.01:
            yield f"puts {effect.name} out {effect.out} of the time"
    if seen.withheld:
        for roll in seen.rolls[:1]:
            passes = (
                "" if roll.passes is None else f", which passes {percent(roll.passes)} of the time"
            )
            yield f"rolls {roll.dice} for the {roll.why}{passes}"
