"""Stealth, sensors, cargo, repairs and refits."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self

from msgspec.structs import replace

from motorpool.dice import D20, total
from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.starfinder import pieces
from motorpool.rulesets.starfinder.acting import GRID, Act
from motorpool.rulesets.starfinder.controls import Aboard
from motorpool.rulesets.starfinder.pieces import ride
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.units import SQUARE_FT

BAY_BULK, STORAGE_BULK = 50, 100
UPB_PER_LEVEL = 10


class Hide(Aboard, frozen=True):
    """Roll Stealth for a stationary vehicle that has a stealth system."""

    verb, rule, cost, phases = "hide", "SF-72", "move", GRID
    aliases = ("stealth",)

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if game.scene.vehicle[own].stealth is None:
            yield impossible(f"{own} has no stealth system.", "SF-72")
        if game.state.vehicles[own].pilot != self.actor:
            yield Refusal(f"Only the pilot can hide {own}.", "SF-72")
        if pieces.moving(game, own):
            yield Refusal(f"{own} must be stopped to hide.", "SF-72")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        mods: list[Mod] = [
            (game.scene.person[self.actor].stealth, "stealth", ""),
            (game.scene.vehicle[own].stealth or 0, "vehicle", "SF-72"),
        ]
        vehicle = game.state.vehicles[own]
        vehicle.hiding = ref.roll(D20, self.actor, "stealth check", "SF-72", mods)
        vehicle.spotted_by = ()
        ref.tell("SF-72", "{0} blends into its surroundings.", own)


class Scan(Act, frozen=True):
    """Look for vehicles hiding by stealth, as far as your senses or sensors reach."""

    verb, rule, cost, phases = "scan", "SF-74", "move", GRID
    aliases = ("search",)
    skill: Annotated[
        Literal["perception", "computers"], about("Computers needs a vehicle's sensors")
    ] = "perception"

    def against(self, game: Game) -> Iterator[Refusal]:
        if self.skill == "computers" and not ride(game, self.actor):
            yield Refusal(f"{self.actor} has no sensors to work.", "SF-72")

    def do(self, game: Game, ref: Referee) -> None:
        name = self.actor
        mods = [(getattr(game.scene.person[name], self.skill), self.skill, "")]
        result = ref.roll(D20, name, "scan", "SF-72 SF-74", mods)
        side = game.scene.side[name]
        for other, vehicle in game.state.vehicles.items():
            if (
                pieces.hiding_from(game, other, side)
                and pieces.sees(game, name, pieces.distance(game, name, other))
                and result >= (vehicle.hiding or 0)
            ):
                vehicle.spotted_by += tuple(
                    one.name for one in game.scene.people if one.side == side
                )
                ref.tell("SF-72", "{0} spots {1}.", name, other)


class Storage(Aboard, frozen=True):
    """Open or close the vehicle's extradimensional storage."""

    verb, rule, cost = "storage", "SF-75", "move"
    door: Literal["open", "close"]

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        vehicle = game.state.vehicles[own]
        if not game.scene.vehicle[own].extradimensional_storage:
            yield impossible(f"{own} has no extradimensional storage.", "SF-75")
        if vehicle.storage_open == (self.door == "open"):
            yield impossible(
                f"It is already {'open' if vehicle.storage_open else 'shut'}.", "SF-75"
            )
        if self.door == "close" and vehicle.storage > STORAGE_BULK:
            yield Refusal(f"It will not close on more than {STORAGE_BULK} bulk.", "SF-75")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        game.state.vehicles[own].storage_open = self.door == "open"
        ref.tell("SF-75", "{0} {1}s the storage of {2}.", self.actor, self.door, own)


def bay_bulk(game: Game, name: str) -> int:
    return BAY_BULK * game.scene.vehicle[name].expansion_bays.count("cargo")


class Stow(Aboard, frozen=True):
    """Load bulk into the cargo bays or the open storage. A negative amount unloads it."""

    verb, rule, cost = "stow", "SF-71", "move"
    aliases = ("load",)
    bulk: Annotated[int, about("How much", ge=-10_000, le=10_000)]
    place: Annotated[Literal["bay", "storage"], about("Where it goes")] = "bay"

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        vehicle, in_bay = game.state.vehicles[own], self.place == "bay"
        if in_bay and not bay_bulk(game, own):
            yield impossible(f"{own} has no bay free for cargo.", "SF-71")
        if not (in_bay or vehicle.storage_open):
            yield impossible(f"{own} has no extradimensional storage open.", "SF-75")
        after = self.bulk + (vehicle.cargo if in_bay else vehicle.storage)
        if after < 0:
            yield impossible("It does not hold that much.", "SF-71")
        if in_bay and after > bay_bulk(game, own):
            yield Refusal(f"A bay holds {BAY_BULK} bulk.", "SF-71")

    def do(self, game: Game, ref: Referee) -> None:
        own, in_bay = ride(game, self.actor), self.place == "bay"
        vehicle = game.state.vehicles[own]
        vehicle.cargo += self.bulk * in_bay
        vehicle.storage += self.bulk * (not in_bay)
        held, rule = (vehicle.cargo, "SF-71") if in_bay else (vehicle.storage, "SF-75")
        ref.tell(rule, "{1} shifts cargo in {0}[[0:: {2} bulk now]].", own, self.actor, held)

    @classmethod
    def variants(cls, game: Game, actor: str) -> Iterable[Self]:
        return cls(actor, 10), cls(actor, 10, "storage")


def engineering_dc(base: int, level: int) -> int:
    """SF-C19 and SF-67."""
    return base + level * 3 // 2


class Workshop(Act, frozen=True):
    """Engineering work, which needs a lull and a vehicle at rest."""

    phases = GRID
    target: VehicleName

    def against(self, game: Game) -> Iterator[Refusal]:
        target = self.target
        if not pieces.able(game, target):
            yield impossible(f"{target} is wrecked or gone.", self.rule)
        if pieces.distance(game, self.actor, target) > SQUARE_FT or pieces.moving(game, target):
            yield Refusal(f"{target} must be at rest, with {self.actor} beside it.", self.rule)
        if len(game.scene.sides) > 1 and not game.state.result:
            yield Refusal("That is too long a job for the middle of a fight.", self.rule)

    def skill(self, game: Game) -> list[Mod]:
        return [(game.scene.person[self.actor].engineering, "engineering", "")]


def _at_hand(game: Game, actor: str) -> list[str]:
    return [name for name in game.scene.vehicle if pieces.distance(game, actor, name) <= SQUARE_FT]


class Repair(Workshop, frozen=True):
    """Spend an hour on an Engineering check, and restore its total in Hit Points."""

    verb, rule, cost = "repair", "SF-C19", "full"

    def do(self, game: Game, ref: Referee) -> bool:
        target = self.target
        vehicle, stats = game.state.vehicles[target], game.scene.vehicle[target].stats
        if pieces.broken(game, target):
            template = "{0} is broken, so the attempt uses parts[[0:: {1} UPB]]."
            ref.tell("SF-C19", template, target, UPB_PER_LEVEL * stats.level)
        dc = engineering_dc(game.scene.settings.repair_dc, stats.level)
        mods = self.skill(game)
        result = ref.read(
            D20, self.actor, "repair check", "SF-C19", mods, lambda n, _: n, dc, target
        )
        if result >= dc:
            vehicle.hp = min(stats.hp, vehicle.hp + result)
            ref.tell("SF-C19", "An hour's work mends {0}[[0:: it has {1} HP]].", target, vehicle.hp)
        elif result <= dc - 10:
            vehicle.hp = max(1, vehicle.hp - ref.roll(total(1, 4), self.actor, "damage", "SF-C19"))
            ref.tell("SF-C19", "The work harms {0}[[0:: it has {1} HP]].", target, vehicle.hp)
        else:
            ref.tell("SF-C19", "An hour's work does nothing for {0}.", target)
        return result >= dc

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        hp = {name: game.state.vehicles[name].hp for name in _at_hand(game, actor)}
        return [cls(actor, name) for name in hp if 0 < hp[name] < game.scene.vehicle[name].stats.hp]


def _mounts(game: Any, actor: str) -> list[str]:
    near = _at_hand(game, actor)
    return [*dict.fromkeys(w.name for name in near for w in game.scene.vehicle[name].weapons)]


def _carried(game: Any, actor: str) -> list[str]:
    sheet = game.scene.person.get(actor)
    return [weapon.name for weapon in sheet.weapons] if sheet else []


class Refit(Workshop, frozen=True):
    """Take a mounted weapon off with an Engineering check, and fit one of yours if you like."""

    verb, rule, cost = "remove-weapon", "SF-67", "full"
    aliases = ("refit", "replace-weapon")
    weapon: Annotated[str, about("The mounted weapon", choices=_mounts)]
    fit: Annotated[str, about("A carried weapon to mount in its place", choices=_carried)] = ""

    def against(self, game: Game) -> Iterator[Refusal]:
        mounts = [weapon.name for weapon in game.scene.vehicle[self.target].weapons]
        if self.weapon not in mounts:
            yield impossible(f"{self.target} has no weapon called '{self.weapon}'.", "SF-67")
        if self.fit and self.fit not in _carried(game, self.actor):
            yield impossible(f"{self.actor} carries no weapon called '{self.fit}'.", "SF-67")
        if self.fit in mounts and self.fit != self.weapon:
            yield impossible(f"{self.target} already has a weapon called '{self.fit}'.", "SF-67")
        yield from super().against(game)

    def do(self, game: Game, ref: Referee) -> bool:
        scene = game.scene
        sheet, worker = scene.vehicle[self.target], scene.person[self.actor]
        dc = engineering_dc(scene.settings.refit_dc, sheet.stats.level)
        if not ref.check(
            D20, self.actor, "refit check", "SF-67", self.skill(game), dc, self.target
        ):
            return False
        mounts = [weapon for weapon in sheet.weapons if weapon.name != self.weapon]
        mounts += [weapon for weapon in worker.weapons if weapon.name == self.fit]
        kept = tuple(weapon for weapon in worker.weapons if weapon.name != self.fit)
        game.scene = replace(
            scene,
            vehicles=tuple(
                replace(v, weapons=tuple(mounts)) if v is sheet else v for v in scene.vehicles
            ),
            people=tuple(replace(p, weapons=kept) if p is worker else p for p in scene.people),
        )
        ref.tell("SF-67", "{0} takes the {1} off {2}.", self.actor, self.weapon, self.target)
        if self.fit:
            ref.tell("SF-67", "The {0} is mounted in its place.", self.fit)
        return True

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        near = _at_hand(game, actor) if game.state.result or len(game.scene.sides) < 2 else ()
        return [
            cls(actor, n, weapon.name) for n in near for weapon in game.scene.vehicle[n].weapons
        ]
