"""Ramming characters, vehicles and barriers."""

from collections.abc import Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.fields import about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import sight, speed
from motorpool.rulesets.lurasko.crew import cannot_drive, drive, pilot_acts, pilot_objections
from motorpool.rulesets.lurasko.damage import apply_failures, dealt_to, harm, past_armor
from motorpool.rulesets.lurasko.firing import targets
from motorpool.rulesets.lurasko.hits import defenseless, if_down
from motorpool.rulesets.lurasko.movement import Move, finish_move, mover_objections
from motorpool.rulesets.lurasko.rolls import as_crew, graded, on_dex
from motorpool.rulesets.lurasko.state import Game, aloft, carrier

DODGE_DIE, DOWN_HINDRANCE, RUN_OVER_MARGIN, MOST_MULTIPLIER = 12, 3, 20, 20
TOP_SPD = speed.CLASSES[0].top_spd

Target = Annotated[
    str,
    about(
        "A vehicle, a character or a barrier",
        choices=lambda game, _: [*game.scene.piece, *game.scene.barrier],
    ),
]


def _step_of(game: Game, target: str) -> int:
    barrier = game.scene.barrier.get(target)
    return barrier.step if barrier else carrier(game, target).step


def in_contact(game: Game, name: str, target: str) -> bool:
    """Sharing a step suffices (LA-R26). A barrier stops a vehicle one step short."""
    return abs(game.state.vehicles[name].step - _step_of(game, target)) <= (
        target in game.scene.barrier
    )


def _nearby(game: Game, name: str) -> list[str]:
    step, most = game.state.vehicles[name].step, game.scene.settings.move_steps[-1] + 1
    standing = [one for one in game.scene.barrier if one not in game.state.breached]
    return [
        one for one in [*targets(game, name), *standing] if abs(_step_of(game, one) - step) <= most
    ]


def _target_objections(game: Game, name: str, target: str) -> Iterator[Refusal]:
    vehicle = game.state.vehicles[name]
    if vehicle.sc:
        yield Refusal("A ram needs both to be in SC0.", "LA-99")
    if target in game.scene.barrier:
        if target in game.state.breached:
            yield impossible(f"{target} is already breached.", "LA-102")
        if aloft(vehicle):
            yield Refusal("A ram needs both to be flying, or neither.", "LA-99")
        return
    person, other = game.state.people.get(target), game.state.vehicles.get(target)
    if (
        target == name
        or not (person or other)
        or (person and person.aboard)
        or (other and other.gone)
    ):
        yield impossible(f"{target} is not there to ram.", "LA-99")
    if carrier(game, target).sc:
        yield Refusal("A ram needs both to be in SC0.", "LA-99")
    if aloft(carrier(game, target)) != aloft(vehicle):
        yield Refusal("A ram needs both to be flying, or neither.", "LA-99")


class Charge(Action, frozen=True):
    """Spend the movement phase closing on something, or lining up on it, so as to ram it."""

    verb, rule, cost, by = "charge", "LA-99", "movement", "vehicle"
    aliases = ("line-up",)
    target: Target

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        return [cls(actor, one) for one in _nearby(game, actor) if game.state.phase == "movement"]

    def _move(self, game: Game) -> Move | None:
        far = not in_contact(game, self.actor, self.target)
        return Move(self.actor, _step_of(game, self.target)) if far else None

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from mover_objections(game, self.actor)
        yield from _target_objections(game, self.actor, self.target)
        if move := self._move(game):
            yield from move.objections(game)

    def trace(self, game: Game) -> Trace | None:
        known = self.target in game.scene.piece or self.target in game.scene.barrier
        move = self._move(game) if known else None
        return move.trace(game) if move else None

    def resolve(self, game: Game, ref: Referee) -> None:
        vehicle = game.state.vehicles[self.actor]
        vehicle.ramming, vehicle.used_move = self.target, True
        ref.tell("LA-99", "{0} bears down on {1}.", self.actor, self.target)
        if move := self._move(game):
            move.resolve(game, ref)
        else:
            drive(game, self.actor)
            finish_move(game, ref, self.actor)


class Ram(Action, frozen=True):
    """Hit what you closed on in the movement phase. A vehicle or barrier hits you back as hard."""

    verb, rule, cost, by = "ram", "LA-99", "major", "vehicle"
    target: Target
    spd: Annotated[int, about("A lower SPD, to spare yourself", ge=1, le=TOP_SPD)] = TOP_SPD

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        return [cls(actor, one) for one in _nearby(game, actor) if in_contact(game, actor, one)]

    def objections(self, game: Game) -> Iterator[Refusal]:
        name, target, vehicle = self.actor, self.target, game.state.vehicles[self.actor]
        if game.state.phase == "movement":
            yield Refusal("In the movement phase, charge; the ram comes on your turn.", "LA-99")
        yield from pilot_objections(game, name)
        yield from _target_objections(game, name, target)
        if vehicle.overturned:
            yield Refusal(f"{name} is overturned.", "LA-R27")
        if speed.immobilized(game, vehicle):
            yield Refusal(f"{name} cannot move.", "LA-C18")
        person = game.state.people.get(target)
        if not in_contact(game, name, target) or (person and person.alighted):
            yield Refusal(f"{target} must be engaged both after movement and now.", "LA-99")
        if vehicle.ramming != target and (vehicle.ramming or not vehicle.moved):
            yield Refusal(f"It must first charge {target} in the movement phase.", "LA-99")

    def resolve(self, game: Game, ref: Referee) -> bool:
        name, target, force = self.actor, self.target, speed.ram_force(game, self.actor, self.spd)
        pilot_acts(game, name)
        sight.break_stealth(game, ref, name)
        game.state.vehicles[name].hull_down = False
        ref.tell("LA-99 LA-R26", "{0} rams {1}[[0: at {2} damage and drive]].", name, target, force)
        if target in game.scene.barrier:
            return self._ram_barrier(game, ref, force)
        if target in game.state.people:
            return self._ram_character(game, ref, force)
        self._crush(game, ref, target, force)
        self._crush(game, ref, name, force)
        self._overturn(game, ref)
        return True

    def _crush(self, game: Game, ref: Referee, name: str, force: int, rule: str = "LA-101") -> None:
        damage = force
        if game.scene.settings.armor_stops_rams:  # LA-R26
            damage = past_armor(game, [(force, force)], game.scene.piece[name].armor)
        damage = dealt_to(game, ref, name, damage)
        harm(game, ref, name, damage, "structural", self.actor, rule)

    def _overturn(self, game: Game, ref: Referee) -> None:
        name, vehicle, sheets = self.target, game.state.vehicles[self.target], game.scene.vehicle
        if sheets[self.actor].weight < 2 * sheets[name].weight or vehicle.overturned:
            return
        if not cannot_drive(game, name):
            mods = as_crew(game, name, vehicle.pilot)
            if on_dex(game, ref, vehicle.pilot, 20, "stay upright", "LA-103", mods):
                return
        vehicle.overturned = True
        ref.tell("LA-103 LA-R27", "{0} is overturned.", name)
        apply_failures(game, ref, name)

    def _ram_character(self, game: Game, ref: Referee, force: int) -> bool:
        name, sheet = self.target, game.scene.vehicle[self.actor]
        able = not defenseless(game, name)
        flattens = sheet.type != "watercraft" and not aloft(carrier(game, name))

        def grade(margin: int) -> str:
            if flattens and margin <= -RUN_OVER_MARGIN:
                return "run over"
            return "pass" if margin >= 0 and able else "fail"  # LA-R28

        roll = (DODGE_DIE, game.scene.person[name].dex)
        mods = if_down(game, name, DOWN_HINDRANCE, "")
        dodge = "fail"
        if able or (flattens and game.scene.settings.helpless_run_over):
            rule = "LA-100" if able else "LA-100 LA-R28"
            dodge = graded(game, ref, name, roll, "dodge", rule, mods, grade)
        if dodge == "pass":
            return False
        game.state.people[name].knocked_down = True
        ref.tell("LA-100", "{0} is knocked down.", name)
        if dodge == "run over":
            ref.tell("LA-104", "{0} is run over.", name)
            crushing = force * min(1000 * MOST_MULTIPLIER, 2000 + sheet.weight) // 1000
            self._crush(game, ref, name, crushing, "LA-104 LA-R28")
        else:
            self._crush(game, ref, name, force, "LA-101 LA-R28")
        if game.scene.settings.characters_hurt_rammers:
            self._crush(game, ref, self.actor, force, "LA-101 LA-R28")
        return True

    def _ram_barrier(self, game: Game, ref: Referee, force: int) -> bool:
        drive = force + game.scene.vehicle[self.actor].armor[0] // 2
        through = drive >= game.scene.barrier[self.target].armor[0]
        if through:
            game.state.breached.append(self.target)
        ref.tell("LA-102", "{0} is breached." if through else "{0} holds.", self.target)
        self._crush(game, ref, self.actor, force, "LA-102")
        return through
