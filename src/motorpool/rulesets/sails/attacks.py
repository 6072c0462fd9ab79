"""Mounted weapons, personal weapons, ramming and dragging."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.commands import form_hint
from motorpool.engine.fields import PieceName, VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.errors import suggest
from motorpool.rulesets.sails import distance
from motorpool.rulesets.sails.damage import hurt, impose
from motorpool.rulesets.sails.deeds import OnTurn, immobile, not_piloting, spend, unable
from motorpool.rulesets.sails.defences import charmed_by, strike
from motorpool.rulesets.sails.parts import CLOSE, Arm, Tribulation, TribulationName
from motorpool.rulesets.sails.rolls import opposed
from motorpool.rulesets.sails.state import Game, body, helpless, side_of
from motorpool.text import fold

Imposed = Annotated[TribulationName, about("A Tribulation to impose in place of damage")]


def targets(game: Game, actor: str) -> list[str]:
    """The foes that are worth putting on a menu."""
    side = game.scene.person[actor].side
    foes = (name for name in game.scene.foes[side] if side_of(game, name) != side)
    return [name for name in foes if not distance.sheltered(game, name, actor)]


def off_limits(game: Game, actor: str, attacker: str, target: str) -> Refusal | None:
    """Why `target` cannot be attacked, whatever the weapon. `attacker` rolls; `actor` decides."""
    state = game.state
    if target in (attacker, actor):
        return impossible(f"{target} cannot be the target of its own attack.", "SS-C10")
    if target in state.people:
        aboard = state.people[target].aboard
        if aboard == attacker:
            return impossible(f"{attacker} cannot attack those aboard it.", "SS-R18")
        if distance.sheltered(game, target, attacker):
            return Refusal(f"{target} is inside {aboard}: attack that instead.", "SS-R18")
    person = state.people[actor]
    roller = state.vehicles.get(attacker, person)
    if person.tribulations or roller.tribulations:
        for name, one in ((actor, person), (attacker, roller)):
            if charmed_by(one, target):
                return Refusal(f"{name} is Charmed by {target}.", "SS-C20")
    return None


def _unsuited(game: Game, name: str, weapon: Arm, band: int, imposed: str) -> Refusal | None:
    if not distance.reaches(game, weapon, band):
        return Refusal(
            f"A target that is {distance.label(band)} cannot be hit with {name}.", "SS-C10"
        )
    if imposed and imposed not in weapon.tribulations:
        return Refusal(f"{imposed.title()} is not among the tribulations of {name}.", "SS-15")
    return None


def _pick(
    game: Game, arms: Mapping[str, Arm], band: int, imposed: str, fired: Iterable[str] = ()
) -> str:
    """The first weapon that will do, or failing that the nearest to it."""
    for name, weapon in arms.items():
        suits = name not in fired and (not imposed or imposed in weapon.tribulations)
        if suits and distance.reaches(game, weapon, band):
            return name
    in_reach = (name for name in arms if distance.reaches(game, arms[name], band))
    return next(in_reach, next(iter(arms), ""))


def _weapon_hint(action: Action, typed: str, arms: Iterable[str]) -> str:
    """A stray word, as in `fire Car with Cannon`, is read as the weapon: so show the form."""
    return f"{suggest(typed, arms)} {form_hint(type(action), action.actor)}"


def _uses(arms: Mapping[str, Arm]) -> list[tuple[str, str]]:
    return [(name, imposed) for name in arms for imposed in ("", *arms[name].tribulations)]


def _mounted(game: Game, actor: str) -> Mapping[str, Arm]:
    person = game.state.people.get(actor)
    return game.scene.vehicle[person.aboard].arms if person and person.aboard else {}


def _carried(game: Game, actor: str) -> Mapping[str, Arm]:
    return game.scene.person[actor].arms


class Fire(OnTurn, frozen=True):
    """Fire one of the vehicle's mounted weapons, rolling its Power. Each fires once a Round."""

    verb, rule, cost, aliases = "fire", "SS-14", "1 action", ("shoot",)
    target: PieceName
    weapon: Annotated[str, about("The first that can, if not named", choices=_mounted)] = ""
    impose: Imposed = ""

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        uses, own = _uses(_mounted(game, actor)), game.state.people[actor].aboard
        return [cls(actor, foe, *use) for foe in targets(game, actor) if foe != own for use in uses]

    def objections(self, game: Game) -> Iterator[Refusal]:
        aboard = game.state.people[self.actor].aboard
        if not aboard:
            yield impossible(f"{self.actor} is on foot: use 'attack'.", "SS-R08")
        vehicle, arms = game.state.vehicles[aboard], game.scene.vehicle[aboard].arms
        if not arms:
            yield impossible(f"{aboard} has no mounted weapon: use 'attack'.", "SS-17")
        band = distance.between(game, aboard, self.target)
        name = self.weapon or _pick(game, arms, band, self.impose, vehicle.fired)
        if name not in arms:
            yield impossible(f"{aboard} has no '{name}'.{_weapon_hint(self, name, arms)}", "SS-14")
        if refusal := off_limits(game, self.actor, aboard, self.target):
            yield refusal
        if refusal := unable(game, self.actor):
            yield refusal
        if reason := helpless(vehicle):
            yield Refusal(f"{aboard} is {reason}.", "SS-R13")
        if name in vehicle.fired:
            yield Refusal(f"{name} has already fired this Round.", "SS-R08")
        if refusal := _unsuited(game, name, arms[name], band, self.impose):
            yield refusal

    def resolve(self, game: Game, ref: Referee) -> bool:
        actor, target = self.actor, self.target
        person = game.state.people[actor]
        aboard = person.aboard
        vehicle, sheet = game.state.vehicles[aboard], game.scene.vehicle[aboard]
        name = self.weapon or _pick(
            game, sheet.arms, distance.between(game, aboard, target), self.impose, vehicle.fired
        )
        spend(person, bool(person.station) and sheet.station[person.station] == "power")
        vehicle.fired.append(name)
        ref.tell("SS-16 SS-R08", "{0} fires {1} at {2}.", actor, name, target)
        vehicle.hand = actor
        hit = strike(game, ref, aboard, target, "power", "attack", "SS-16 SS-C10", self.impose)
        vehicle.hand = ""
        return hit


class Attack(OnTurn, frozen=True):
    """Attack with a weapon of your own, or with bare hands at Close range."""

    verb, rule, cost, aliases = "attack", "SS-C10", "1 action", ("strike", "hit")
    target: PieceName
    weapon: Annotated[str, about("The first that can, if not named", choices=_carried)] = ""
    impose: Imposed = ""

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        uses = _uses(_carried(game, actor))
        return [cls(actor, foe, *use) for foe in targets(game, actor) for use in uses]

    def _weapon(self, game: Game) -> tuple[str, int]:
        band = distance.between(game, self.actor, self.target)
        return self.weapon or _pick(game, _carried(game, self.actor), band, self.impose), band

    def objections(self, game: Game) -> Iterator[Refusal]:
        arms, (name, band) = _carried(game, self.actor), self._weapon(game)
        if name not in arms:
            mounted = fold(name) in map(fold, _mounted(game, self.actor))
            hint = " It is mounted: use 'fire'." if mounted else _weapon_hint(self, name, arms)
            yield impossible(f"{self.actor} has no '{name}'.{hint}", "SS-C10")
        if refusal := off_limits(game, self.actor, self.actor, self.target):
            yield refusal
        if refusal := unable(game, self.actor):
            yield refusal
        if refusal := _unsuited(game, name, arms[name], band, self.impose):
            yield refusal

    def resolve(self, game: Game, ref: Referee) -> bool:
        name, _ = self._weapon(game)
        trait = game.scene.person[self.actor].arms[name].trait
        spend(game.state.people[self.actor])
        ref.tell("SS-C10", "{0} attacks {1} with {2}.", self.actor, self.target, name)
        return strike(game, ref, self.actor, self.target, trait, "attack", "SS-C10", self.impose)


def _contact(game: Game, actor: str, target: str) -> Iterator[Refusal]:
    """SS-39, SS-C22: what stands against a ram or a drag."""
    yield from not_piloting(game, actor)
    aboard = game.state.people[actor].aboard
    if refusal := off_limits(game, actor, aboard, target):
        yield refusal
    if refusal := unable(game, actor):
        yield refusal
    if distance.between(game, aboard, target) != CLOSE:
        yield Refusal(f"{target} is not at Close range.", "SS-C22")


def _rivals(game: Game, actor: str) -> list[str]:
    vehicle = game.state.vehicles.get(game.state.people[actor].aboard)
    return targets(game, actor) if vehicle and vehicle.pilot == actor else []


class Ram(OnTurn, frozen=True):
    """Ram something at Close range, rolling the vehicle's Might."""

    verb, rule, cost = "ram", "SS-C22", "1 action"
    target: PieceName

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, foe) for foe in _rivals(game, actor)]

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from _contact(game, self.actor, self.target)
        yield from immobile(game, game.state.people[self.actor].aboard)

    def resolve(self, game: Game, ref: Referee) -> bool:
        person, recoil = game.state.people[self.actor], game.scene.settings.ram_recoil
        spend(person)
        ref.tell("SS-C22", "{0} rams {1}.", person.aboard, self.target)
        hit = strike(game, ref, person.aboard, self.target, "might", "ram", "SS-02 SS-C22")
        if hit and recoil:
            hurt(game, ref, person.aboard, body(game, person.aboard), recoil, "SS-C22")
        return hit


class Drag(OnTurn, frozen=True):
    """Drag a vehicle at Close range to a stop: win opposed Might, and it is Grappled."""

    verb, rule, cost, aliases = "drag", "SS-C22", "1 action", ("grapple",)
    target: VehicleName

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, foe) for foe in _rivals(game, actor) if foe in game.state.vehicles]

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from _contact(game, self.actor, self.target)
        aboard = game.state.people[self.actor].aboard
        if reason := helpless(game.state.vehicles[aboard]):
            yield Refusal(f"{aboard} is {reason}.", "SS-R13")

    def resolve(self, game: Game, ref: Referee) -> bool:
        person = game.state.people[self.actor]
        spend(person)
        ours, theirs = person.aboard, self.target
        ref.tell("SS-C22", "{0} tries to drag {1} to a stop.", ours, theirs)
        held = opposed(game, ref, (ours, "might"), (theirs, "might"), "drag", "SS-02 SS-C22")
        if held:
            impose(game, ref, theirs, Tribulation("grappled", ours), "SS-C22")
        else:
            ref.tell("SS-C22", "{0} is not held.", theirs)
        return held
