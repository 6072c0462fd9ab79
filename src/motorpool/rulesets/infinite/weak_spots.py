"""Getting at a machine by other means: finding its weak spots, holing it and hacking it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.engine.sheets import GM
from motorpool.rulesets.infinite import rolls
from motorpool.rulesets.infinite.acting import bad_target, nearest, pay, unable
from motorpool.rulesets.infinite.harm import break_down, disable
from motorpool.rulesets.infinite.sheets import Vehicle
from motorpool.rulesets.infinite.state import Game, Spot, driver, profile
from motorpool.rulesets.infinite.tables import RANKS, ceil_div
from motorpool.text import fold


def locate_dc(sheet: Vehicle) -> int:
    """INF-79."""
    return ceil_div(RANKS[sheet.rank] * sheet.points, 500)


def firewall(sheet: Vehicle) -> int:
    """INF-C28."""
    return (RANKS[sheet.rank] + 1) ** 2


def located(game: Game, name: str, target: str, spot: Spot) -> bool:
    """Whether a person knows where a machine's tank or driver is (INF-79)."""
    if name not in game.scene.person:
        return False
    sheet, found = game.scene.person[name], game.state.people[name].analysis.get(target, {})
    return (
        found.get(spot, 0) >= locate_dc(game.scene.vehicle[target])
        or (spot == "driver" and sheet.sees_through)
        or any(f"{fold(target)}_".startswith(f"{fold(read)}_") for read in sheet.blueprints)
    )


def not_a_machine(game: Game, name: str, rule: str) -> Iterator[Refusal]:
    if name not in game.scene.machines:
        yield impossible(f"{name} is not a machine.", rule)


def widen(game: Game, ref: Referee, name: str, damage: int, widest: int) -> bool:
    """Put an attack's damage into a hole (INF-82, INF-83, INF-R14)."""
    sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
    step = max(1, sheet.hardness + game.scene.settings.breach_margin)
    wider, vehicle.tally = divmod(vehicle.tally + damage, step)
    hole = min(vehicle.hole + wider, widest)
    if hole <= vehicle.hole:
        ref.tell("INF-82 INF-R14", "{0} is dented, but no more opened than it was.", name)
        return False
    vehicle.hole, most = hole, sheet.most_structure(hole)
    vehicle.structure = min(vehicle.structure, most)
    text = "{0} has a hole of Size {1}[[0:, and at most {2} Structure]]."
    ref.tell("INF-82 INF-83 INF-R14", text, name, hole, most)
    if vehicle.condition == "disabled" or not (vehicle.structure or vehicle.out):
        break_down(game, ref, name)
    return True


def _enemy_machines(game: Game, actor: str) -> list[str]:
    foes = game.scene.foes[game.scene.side[actor]]
    return nearest(game, actor, filter(game.scene.machines.__contains__, foes))


class Locate(Action, frozen=True):
    """Work towards finding a machine's tank or its driver."""

    verb, rule, cost = "locate", "INF-79", "full-round"
    aliases = ("analyse", "analyze")
    target: VehicleName
    spot: Annotated[Spot, about("What to look for")] = "tank"

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from not_a_machine(game, self.target, "INF-79")
        yield from bad_target(game, self.actor, self.target)
        yield from unable(game, self.actor, self.cost)
        if located(game, self.actor, self.target, self.spot):
            yield impossible(f"{self.actor} already knows where its {self.spot} is.", "INF-79")
        if (
            RANKS[game.scene.person[self.actor].builds]
            < RANKS[game.scene.vehicle[self.target].rank]
        ):
            yield Refusal(f"{self.actor} could not build such a machine.", "INF-79")

    def resolve(self, game: Game, ref: Referee) -> bool:
        pay(game, ref, self.actor, self.cost)
        found = game.state.people[self.actor].analysis.setdefault(self.target, {})
        so_far, dc = found.get(self.spot, 0), locate_dc(game.scene.vehicle[self.target])
        dice, who, mods = profile(game, self.actor).test("intelligence", "science", "engineering")
        so_far = found[self.spot] = ref.read(
            *(dice, who, "analysis", "INF-79 INF-C08", mods),
            lambda got, _: min(dc, so_far + got),
            about=self.target,
        )
        if so_far >= dc:
            ref.tell("INF-79", "{0} finds the {1} of {2}.", who, self.spot, self.target)
        else:
            text = "{0} is still studying {1}[[1:: {2} of {3} successes]]."
            ref.tell("INF-79", text, who, self.target, so_far, dc)
        return so_far >= dc

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        for target in _enemy_machines(game, actor):
            yield cls(actor, target)
            if game.scene.vehicle[target].closed:
                yield cls(actor, target, "driver")


class Hack(Action, frozen=True):
    """Disable a machine through its computer. The GM says whether you have the 15 minutes."""

    verb, rule, cost = "hack", "INF-86", "full-turn"
    target: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from not_a_machine(game, self.target, "INF-86")
        if game.state.vehicles[self.target].out:
            yield impossible(f"{self.target} is already out of action.", "INF-86")
        yield from unable(game, self.actor, self.cost)
        if not game.scene.vehicle[self.target].hackable:
            yield Refusal(f"There is no link to a computer in {self.target}.", "INF-86")

    def resolve(self, game: Game, ref: Referee) -> bool:
        if ref.ask(GM, "15 minutes to hack", "INF-C28", ("yes", "no"), "yes") == "no":
            return False
        pay(game, ref, self.actor, self.cost)

        def hacking(name: str, why: str) -> int:
            test = profile(game, name).test("intelligence", "computer", "hacking")
            return rolls.roll(game, ref, test, why, "INF-C28 INF-C29")

        ours, user = hacking(self.actor, "hack"), driver(game, self.target)
        theirs = hacking(user, "security") if user else 0
        noticed = ours <= 2 * theirs and bool(user)
        if noticed:
            ref.tell("INF-C28", "{0} notices the intrusion.", user)
        dc = firewall(game.scene.vehicle[self.target]) + theirs * noticed
        if ours <= theirs or ours < dc:
            ref.tell("INF-C28", "The hack on {0} fails[[0:: it needed {1}]].", self.target, dc)
            return False
        ref.tell("INF-86 INF-R12", "{0} is hacked, and disabled.", self.target)
        disable(game, ref, self.target)
        return True

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        machines = _enemy_machines(game, actor) if game.scene.person[actor].computer else ()
        return (cls(actor, target) for target in machines)
