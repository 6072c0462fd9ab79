"""The odds of one action, before anyone commits to it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from motorpool.analysis.figures import Chance, estimated, exactly, house_rules
from motorpool.analysis.guess import guess
from motorpool.analysis.lookahead import Assumption, Effort, Lookahead, Met, is_check
from motorpool.analysis.position import Position, position_of
from motorpool.dice import Dice
from motorpool.engine.actions import Action
from motorpool.engine.board import Status
from motorpool.engine.branching import outcomes
from motorpool.engine.commands import command, parse
from motorpool.engine.encounter import Encounter
from motorpool.engine.referee import Mod, Roll
from motorpool.engine.ruleset import AnyGame, Rule
from motorpool.engine.sheets import GM
from motorpool.errors import RefusedError

MICROSECONDS = 25_000
FEW_STATUSES = 1_000
_GLIMPSE = Effort(width=16, samples=4)
"""Enough to find out which rolls an action has."""


class Bonus(Struct, frozen=True):
    """One modifier of a roll. The GM's have no rule."""

    value: int
    reason: str
    rule: str


class RollOdds(Struct, frozen=True, kw_only=True):
    """A roll that the action may ask for. A contest gives one for each side."""

    who: str
    why: str
    rule: str
    dice: str
    """With `modifiers` already in it, such as `d20+8`."""
    modifiers: tuple[Bonus, ...]
    dc: int | None
    """None if there is none, it is secret, or it depends on an earlier roll."""
    against: str
    """The other side of a contest, or the piece that sets the DC."""
    passes: float | None
    """The exact chance of passing, if it is rolled. None if it is no check, or that is secret."""
    reached: Chance
    """The chance that it is rolled at all. Over one action, a repeated roll stops at 100%."""

    def __str__(self) -> str:
        parts = ", ".join(f"{one.value:+d} {one.reason}" for one in self.modifiers)
        text = f"{self.who}, {self.why}: {self.dice}" + (f" ({parts})" if parts else "")
        if self.dc is not None:
            return f"{text}, needing {self.dc}"
        return f"{text}, against {self.against}" if self.against else text


class Spread(Struct, frozen=True, kw_only=True):
    """What one roll comes to if it is made, before the other side's armor or defence."""

    who: str
    why: str
    dice: str
    results: dict[int, float]
    """The exact chance of each, in ascending order."""
    mean: float

    def __str__(self) -> str:
        so_far = zip(self.results, accumulate(self.results.values()), strict=True)
        usual = [result for result, p in so_far if p > 0.05 and p - self.results[result] < 0.95]
        figures = f"{self.mean:.1f} on average, usually {usual[0]} to {usual[-1]}"
        return f"{self.who}, {self.why}: {self.dice} gives {figures}"


class Effect(Struct, frozen=True, kw_only=True):
    """What the action may do to one piece."""

    name: str
    side: str
    health: int
    """Before the action."""
    full: int
    damage: dict[int, float]
    """The chance of each loss of health, in ascending order. A repair is negative."""
    mean: float
    exact: bool
    """Whether `damage` and `mean` are."""
    hurt: Chance
    out: Chance
    """That this action wrecks it, or puts them down."""
    back: Chance
    """That it was out, and this action brings it back."""
    gains: dict[str, Chance]
    loses: dict[str, Chance]
    """Conditions."""


class Preview(Struct, frozen=True, kw_only=True):
    command: str
    rule: str
    refused: str = ""
    """Why the rules do not allow it now. The figures are then for the GM forcing it."""
    success: Chance | None = None
    """None if the action cannot fail, or that is secret."""
    rolls: tuple[RollOdds, ...] = ()
    effects: tuple[Effect, ...] = ()
    """For each piece that it may change."""
    endings: dict[str, Chance] = {}
    """The chance that it ends the scene, by ending."""
    winners: dict[str, str] = {}
    """The side that each of those endings favours, if any."""
    assumed: tuple[Assumption, ...] = ()
    spreads: tuple[Spread, ...] = ()
    """If figures are withheld: what the seat's own dice may come to, such as its damage."""
    house: tuple[Rule, ...] = ()
    """Our own defaults that the figures rest on."""
    caveat: str = ""
    exact: bool = True
    """Whether every figure is."""
    withheld: bool = False
    """Figures were left out, because they rest on what the seat does not know."""


def preview(encounter: Encounter | Position, action: Action | str, seat: str = GM) -> Preview:
    """The odds of an action as a seat may know them. A `snapshot` brings its own seat.

    Raises InputError if the text is no action, and RefusedError if not even the GM could allow it.
    """
    position = position_of(encounter, seat)
    position.check_in_play()
    game = position.game()
    if isinstance(action, str):
        action = parse(game, action)
    if action.actor not in position.plays:
        raise RefusedError(f"Your seat does not play {action.actor}.")
    if refusal := action.refusal(game, forced=True):
        raise RefusedError(*refusal)
    effort = Effort.within(MICROSECONDS, position)
    look = Lookahead(position, game, action, effort).run()
    seen = summarise(look, game)
    if seen.withheld and seen.rolls:
        spreads = tuple(_spreads(look, position.secret)) or _spreads_past_secrets(position, action)
        return replace(seen, spreads=spreads)
    return seen


def _spreads_past_secrets(position: Position, action: Action) -> tuple[Spread, ...]:
    """Whether a later roll is reached is a secret, so those are found by trying guessed foes."""
    basis = guess(position)
    if not basis or action.refusal(game := basis.game(), forced=True):
        return ()
    look = Lookahead(basis, game, action, _GLIMPSE).run()
    return tuple(_spreads(look, position.secret))


def _spreads(look: Lookahead, secret: frozenset[str]) -> Iterator[Spread]:
    """The rolls of the actor and their vehicle that are read as a number."""
    person = look.position.game().state.people.get(look.action.actor)
    own = {look.action.actor, person.aboard if person else ""} - secret
    for group in _alike(look):
        met = max(group, key=lambda met: met.chance)
        request, roll = met.request, met.request.rolls[0]
        if roll.who in own and not is_check(request):
            dice, _ = _known(roll, met.bare[0], secret)
            odds = dice.distribution
            yield Spread(
                who=roll.who,
                why=request.why,
                dice=str(dice),
                results=dict(zip(odds.values, odds.chances, strict=True)),
                mean=odds.mean,
            )


def _known(roll: Roll, bare: Dice, secret: frozenset[str]) -> tuple[Dice, list[Mod]]:
    """A roll's dice and modifiers, less any that is a secret statistic."""
    mods = [mod for mod in roll.mods if mod[0] and not (len(mod) == 4 and mod[3] in secret)]
    return bare.public().plus[sum(mod[0] for mod in mods)], mods


def _alike(look: Lookahead) -> Iterable[list[Met]]:
    """The rolls that were met, in order, grouped where only their dice or DC differ."""
    alike: dict[tuple[str, ...], list[Met]] = defaultdict(list)
    for met in sorted(look.met.values(), key=lambda met: met.place):
        request = met.request
        alike[request.why, request.about, *(roll.who for roll in request.rolls)].append(met)
    return alike.values()


def summarise(look: Lookahead, game: AnyGame) -> Preview:
    """What a lookahead found, less anything secret. `game` is from before the action."""
    action, rules = look.action, game.rules

    def chance(p: float, exact: bool = not look.samples) -> Chance:
        return exactly(p) if exact else estimated(p, look.as_good_as)

    refusal = action.refusal(game)
    rolls = tuple(_rolls(look, chance))
    if look.withheld:
        # Which rules were reached can depend on secrets, so only the rolls shown are cited.
        cited = [text for r in rolls for text in (r.rule, *(one.rule for one in r.modifiers))]
        house = house_rules(rules, [action.rule, *cited])
        return Preview(
            command=command(action),
            rule=action.rule,
            refused=refusal.reason if refusal else "",
            rolls=rolls,
            house=house,
            caveat=rules.caveat if house else "",
            exact=all(roll.reached.exact for roll in rolls),
            withheld=True,
        )

    endings: dict[str, float] = defaultdict(float)
    winners = {}
    past = rules.ending(game)
    for p, after in look.ends.values():
        if (end := rules.ending(after)) and not (past and past.name == end.name):
            endings[end.name] += p
            winners[end.name] = end.winner
            look.cited.add(end.rule)
    house = house_rules(rules, [action.rule, *look.cited])
    can_fail = look.results.keys() != {None}
    return Preview(
        command=command(action),
        rule=action.rule,
        refused=refusal.reason if refusal else "",
        success=chance(look.results.get(True, 0.0), look.result_is_exact) if can_fail else None,
        rolls=rolls,
        effects=tuple(_effects(look, game, chance)),
        endings={name: chance(p) for name, p in endings.items()},
        winners=winners,
        assumed=tuple(look.assumed),
        house=house,
        caveat=rules.caveat if house else "",
        exact=not look.samples,
    )


def _rolls(look: Lookahead, chance: Callable[[float, bool], Chance]) -> Iterator[RollOdds]:
    """Each roll once. One whose dice vary is shown as it most often is."""
    for group in _alike(look):
        met = max(group, key=lambda met: met.chance)
        request, is_open = met.request, not look.is_secret(met.request)
        reached = chance(sum(one.chance for one in group), all(one.exact for one in group))
        dc = request.dc if all(one.request.dc == request.dc for one in group) else None
        readings = dict(outcomes(request)) if is_open and dc is not None else {}
        is_pass = readings and all(isinstance(reading, bool) for reading in readings)
        for i, (roll, bare) in enumerate(zip(request.rolls, met.bare, strict=True)):
            if roll.who in look.secret:
                continue
            dice, mods = _known(roll, bare, look.secret)
            yield RollOdds(
                who=roll.who,
                why=request.why,
                rule=request.rule.partition(" ")[0],
                dice=str(dice),
                modifiers=tuple(Bonus(int(mod[0]), mod[1], mod[2]) for mod in mods),
                dc=None if request.about in look.secret else dc,
                against=request.rolls[1 - i].who if len(request.rolls) > 1 else request.about,
                passes=exactly(readings.get(True, 0.0)).p if is_pass else None,
                reached=reached,
            )


def _effects(look: Lookahead, game: AnyGame, chance: Callable[[float], Chance]) -> Iterator[Effect]:
    status, ends = game.rules.status, list(look.ends.values())
    likeliest = max(ends, key=lambda end: end[0])[1]
    thorough = not look.samples or len(ends) * len(game.scene.piece) < FEW_STATUSES
    for name, sheet in game.scene.piece.items():
        if name in look.secret:
            continue
        before = status(game, name)
        if not (thorough or _touched(look, game, name) or status(likeliest, name) != before):
            continue
        after: dict[Status, float] = defaultdict(float)
        for p, end in ends:
            after[status(end, name)] += p
        if after.keys() == {before}:
            continue
        damage: dict[int, float] = defaultdict(float)
        gains: dict[str, float] = defaultdict(float)
        loses: dict[str, float] = defaultdict(float)
        for now, p in after.items():
            damage[before.health - now.health] += p
            for condition in now.conditions:
                if condition not in before.conditions:
                    gains[condition] += p
            for condition in before.conditions:
                if condition not in now.conditions:
                    loses[condition] += p
        flipped = sum(p for now, p in after.items() if now.out != before.out)
        yield Effect(
            name=name,
            side=sheet.side,
            health=before.health,
            full=before.full,
            damage=dict(sorted(damage.items())),
            mean=sum(lost * p for lost, p in damage.items()),
            exact=not look.samples,
            hurt=chance(sum(p for lost, p in damage.items() if lost > 0)),
            out=chance(0.0 if before.out else flipped),
            back=chance(flipped if before.out else 0.0),
            gains={condition: chance(p) for condition, p in gains.items()},
            loses={condition: chance(p) for condition, p in loses.items()},
        )


def _touched(look: Lookahead, game: AnyGame, name: str) -> bool:
    """Whether the piece's state, or its vehicle's or pilot's, ever changes. Asking the ruleset
    about every piece in every sample would take longer than the samples did."""
    state = game.state
    person = state.people.get(name)
    ride, rider = (person.aboard, name) if person else (name, state.vehicles[name].pilot)
    vehicle, person = state.vehicles.get(ride), state.people.get(rider)
    return any(
        end.state.vehicles.get(ride) != vehicle or end.state.people.get(rider) != person
        for _, end in look.ends.values()
    )
