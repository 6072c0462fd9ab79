"""What only riders do. A mount's moves, charges and falls are with those of everyone else."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import harm, plane, rolls
from motorpool.rulesets.infinite.acting import pay, unable
from motorpool.rulesets.infinite.seats import board, cannot_board, no_seat, vehicles_in_reach
from motorpool.rulesets.infinite.state import Game, driven_by, profile, ridden_by

Quick = Annotated[bool, about("Try it as a swift action, at DC 5", rule="INF-90")]


def _swing(game: Game, ref: Referee, name: str, quick: bool) -> bool:
    """Pay for mounting or dismounting. A failed quick try costs the move (INF-90, INF-R17)."""
    test = profile(game, name).test("dexterity", "animal_ken", "riding")
    if quick and rolls.check(game, ref, test, "riding", "INF-90 INF-R17", 5):
        pay(game, ref, name, "swift")
        return True
    wasted = game.scene.settings.failed_quick_mount == "wasted"
    if quick and (wasted or not game.state.people[name].actions.has("move")):
        pay(game, ref, name, "swift")
        ref.tell("INF-90 INF-R17", "{0} does not manage it.", name)
        return False
    pay(game, ref, name, "move")
    return True


def _on_foot(game: Game, name: str, rule: str) -> Iterator[Refusal]:
    if not ridden_by(game, name):
        yield impossible(f"{name} is not riding.", rule)


class Mount(Action, frozen=True):
    """Get into the saddle, or up behind the rider."""

    verb, rule, cost = "mount", "INF-90", "move"
    animal: VehicleName
    quick: Quick = False

    def objections(self, game: Game) -> Iterator[Refusal]:
        sheet, animal = game.scene.vehicle[self.animal], game.state.vehicles[self.animal]
        if sheet.machine or not sheet.mount or animal.out:
            yield impossible(f"{self.animal} is not a mount that can be ridden.", "INF-89")
        yield from cannot_board(game, self.actor, self.animal, "INF-90")
        yield from unable(game, self.actor, "swift" if self.quick else "move")
        if animal.pilot:
            yield from no_seat(game, self.actor, self.animal)

    def resolve(self, game: Game, ref: Referee) -> bool:
        if not _swing(game, ref, self.actor, self.quick):
            return False
        board(game, self.actor, self.animal)
        if not game.state.vehicles[self.animal].pilot:
            plane.take_controls(game, self.actor, self.animal)
        ref.tell("INF-90", "{0} mounts {1}.", self.actor, self.animal)
        return True

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        for name in () if game.state.people[actor].aboard else vehicles_in_reach(game, actor):
            if name not in game.scene.machines:
                yield from (cls(actor, name), cls(actor, name, quick=True))


class Dismount(Action, frozen=True):
    """Get down. The mount stays where it is."""

    verb, rule, cost = "dismount", "INF-90", "move"
    quick: Quick = False

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from _on_foot(game, self.actor, "INF-90")
        yield from unable(game, self.actor, "swift" if self.quick else "move")

    def resolve(self, game: Game, ref: Referee) -> bool:
        if not _swing(game, ref, self.actor, self.quick):
            return False
        mount, height = ridden_by(game, self.actor), game.state.people[self.actor].altitude
        plane.step_off(game, self.actor, mount)
        ref.tell("INF-90 INF-R18", "{0} dismounts, and {1} stays.", self.actor, mount)
        harm.fall(game, ref, self.actor, height, "INF-C17")
        return True

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor), cls(actor, quick=True)] if ridden_by(game, actor) else []


class Control(Action, frozen=True):
    """Take your mount in hand for this turn. Its first action does this for you."""

    verb, rule, cost = "control", "INF-88", "swift"

    def objections(self, game: Game) -> Iterator[Refusal]:
        mount = ridden_by(game, self.actor)
        if not mount or not driven_by(game, self.actor):
            yield impossible(f"{self.actor} has no mount's reins.", "INF-88")
        if game.state.vehicles[mount].actions is not None:
            yield impossible(f"{mount} is already in hand.", "INF-88")
        yield from unable(game, mount, "")

    def resolve(self, game: Game, ref: Referee) -> None:
        pay(game, ref, ridden_by(game, self.actor), "")

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if ridden_by(game, actor) else []


class PickUp(Action, frozen=True):
    """Lean from the saddle for something on the ground. Fail badly and you fall."""

    verb, rule, cost = "pick-up", "INF-92", "move"
    item: Annotated[str, about("What is picked up", max_length=80)] = "it"

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from _on_foot(game, self.actor, "INF-92")
        if game.state.people[self.actor].altitude > game.scene.person[self.actor].reach:
            yield Refusal("The ground is out of reach.", "INF-92")
        yield from unable(game, self.actor, "move")

    def resolve(self, game: Game, ref: Referee) -> bool:
        pay(game, ref, self.actor, "move")
        mount = ridden_by(game, self.actor)
        dc = game.scene.vehicle[mount].size
        test = profile(game, self.actor).test("dexterity", "athletics", "balance")
        dice, who, mods = rolls.ready(game, test)
        result = ref.read(
            *(dice, who, "pick up", "INF-92", mods),
            lambda got, _: "pass" if got >= dc else "fall" if 2 * got < dc else "fail",
            dc,
            mount,
        )
        if result == "pass":
            ref.tell("INF-92", "{0} picks up {1}.", who, self.item)
        elif result == "fall":
            harm.unhorse(game, ref, who)
        return result == "pass"

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if ridden_by(game, actor) else []
