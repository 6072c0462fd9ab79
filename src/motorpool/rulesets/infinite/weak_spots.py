"""Getting at a machine by other means: finding its weak spots, holing it and hacking it."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.engine.sheets import GM
from motorpool.rulesets.infinite import rolls
from motorpool.rulesets.infinite.acting import bad_target, nearest, out_of_play, pay, unable
from motorpool.rulesets.infinite.harm import break_down, disable
from motorpool.rulesets.infinite.sheets import Vehicle
from motorpool.rulesets.infinite.state import Game, Spot, Study, driver, profile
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
    sheet = game.scene.person.get(name)
    if sheet is None:
        return False
    if sheet.blueprints and any(_same_model(read, target) for read in sheet.blueprints):
        return True
    found = game.state.people[name].analysis.get(target)
    enough = (found.get(spot, 0) if found else 0) >= locate_dc(game.scene.vehicle[target])
    return enough or (spot == "driver" and sheet.sees_through)


def _same_model(blueprint: str, name: str) -> bool:
    """A blueprint of `Bike` also covers its numbered copies."""
    return fold(blueprint) in (fold(name), fold(re.sub(r" \d+$", "", name)))


def _progress(game: Game, name: str, target: str) -> dict[Study, int]:
    return game.state.people[name].analysis.setdefault(target, {})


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
        known = located(game, self.actor, self.target, self.spot)
        yield from unable(game, self.actor, "" if known else self.cost)
        builds, rank = game.scene.person[self.actor].builds, game.scene.vehicle[self.target].rank
        if not known and RANKS[builds] < RANKS[rank]:
            yield Refusal(f"{self.actor} could not build such a machine.", "INF-79")

    def resolve(self, game: Game, ref: Referee) -> bool:
        actor, target, spot, scene = self.actor, self.target, self.spot, game.scene
        dc = locate_dc(scene.vehicle[target])
        if located(game, actor, target, spot):
            ref.tell("INF-79", "{0} needs no roll to know the {1} of {2}.", actor, spot, target)
        else:
            pay(game, ref, actor, self.cost)
            found = _progress(game, actor, target)
            test = profile(game, actor).test("intelligence", "science", "engineering")
            dice, who, mods = rolls.ready(game, test, extended=True)
            so_far = found.get(spot, 0)
            so_far += ref.roll(dice, who, "analysis", "INF-79 INF-C08", mods, dc - so_far)
            found[spot] = so_far
            if so_far < dc:
                text = "{0} is still studying {1}[[1:: {2} of {3} successes]]."
                ref.tell("INF-79", text, actor, target, so_far, dc)
                return False
            ref.tell("INF-79", "{0} finds the {1} of {2}.", actor, spot, target)
        if scene.settings.share_weak_spots:
            ref.tell("INF-R21", "{0} tells the others.", actor)
            for friend in scene.person:
                if scene.side[friend] == scene.side[actor]:
                    _progress(game, friend, target)[spot] = dc
        return True

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        for target in _enemy_machines(game, actor):
            spots: tuple[Spot, ...] = ("tank", "driver")
            for spot in spots if game.scene.vehicle[target].closed else spots[:1]:
                if not located(game, actor, target, spot):
                    yield cls(actor, target, spot)


class Hack(Action, frozen=True):
    """Disable a machine through its computer. The GM says whether you have the 15 minutes."""

    verb, rule, cost = "hack", "INF-86", "full-turn"
    target: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from not_a_machine(game, self.target, "INF-86")
        if game.state.vehicles[self.target].out:
            yield impossible(f"{self.target} is already out of action.", "INF-86")
        yield from out_of_play(game, self.target)
        yield from unable(game, self.actor, self.cost)
        if not game.scene.vehicle[self.target].hackable:
            yield Refusal(f"There is no link to a computer in {self.target}.", "INF-86")

    def takes_time(self, game: Game, ref: Referee) -> bool:
        """Spend the turn, and say whether the work is now done (INF-R21)."""
        needed = game.scene.settings.hack_turns
        if not needed:
            answer = ref.ask(GM, "15 minutes to hack", "INF-C28 INF-R21", ("yes", "no"), "yes")
            if answer == "no":
                return False
        pay(game, ref, self.actor, self.cost)
        work = _progress(game, self.actor, self.target)
        done = work.pop("computer", 0) + 1
        if done < needed:
            work["computer"] = done
            text = "{0} works on the computer of {1}: {2} of {3} turns."
            ref.tell("INF-86 INF-R21", text, self.actor, self.target, done, needed)
        return done >= needed

    def resolve(self, game: Game, ref: Referee) -> bool:
        if not self.takes_time(game, ref):
            return False

        def hacking(name: str, why: str) -> int:
            test = profile(game, name).test("intelligence", "computer", "hacking")
            return rolls.roll(game, ref, test, why, "INF-C28 INF-C29")

        ours, user = hacking(self.actor, "hack"), driver(game, self.target)
        theirs = hacking(user, "security") if user else 0
        noticed = ours <= 2 * theirs and bool(user)
        if noticed:
            ref.tell("INF-C28", "{0} notices the intrusion.", user)
        dc = firewall(game.scene.vehicle[self.target]) + theirs * noticed
        if ours < dc:  # A user who is not beaten always puts the DC out of reach.
            ref.tell("INF-C28", "The hack on {0} fails[[0:: it needed {1}]].", self.target, dc)
            return False
        ref.tell("INF-86 INF-R12", "{0} is hacked, and disabled.", self.target)
        disable(game, ref, self.target)
        return True

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        machines = _enemy_machines(game, actor) if game.scene.person[actor].computer else ()
        return (cls(actor, target) for target in machines)
