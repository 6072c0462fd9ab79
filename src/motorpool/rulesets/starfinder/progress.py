"""The chase progress phase: moving on, hazards, escaping and being left behind."""

from motorpool.dice import D20, total
from motorpool.engine.referee import Mod, Referee
from motorpool.engine.sheets import GM
from motorpool.rulesets.starfinder import pieces, tables
from motorpool.rulesets.starfinder.damage import disengage, hurt, meets, overkill
from motorpool.rulesets.starfinder.outcome import can_be_run, review
from motorpool.rulesets.starfinder.state import Game, Laid, VehicleState

DECISIVE_LEAD = 2


def progress(game: Game, ref: Referee) -> None:
    state = game.state
    running = {n: one for n, one in state.vehicles.items() if one.hp and one.gone == "no"}
    for vehicle in running.values():
        vehicle.carrying = ()  # SF-R19
        if vehicle.off_course == "until progress":
            vehicle.off_course = "no"
        if not vehicle.maneuvers:
            lapse(vehicle)
    moves = [(name, _gain(game, ref, name, vehicle)) for name, vehicle in running.items()]
    for name, gain in moves:
        running[name].pace = "none"
        if gain:
            enter(
                game, ref, name, gain, "SF-H13" if gain > 0 else "SF-H13 SF-R20", in_progress=True
            )
        else:
            ref.tell("SF-H13", "{0} stays in zone {1}.", name, running[name].zone)
    for name, vehicle in running.items():
        vehicle.next_route = ""
        on_main_way = vehicle.engagement and vehicle.zone not in game.scene.splits
        if on_main_way and not pieces.engaged(game, name):
            vehicle.engagement = 0
    _thin_out(game, ref, {name: one for name, one in running.items() if one.hp})
    review(game, ref)


def lapse(vehicle: VehicleState) -> None:
    """SF-C01: what began on its pilot's count last round ends."""
    vehicle.evading, vehicle.trick = False, 0
    if vehicle.off_course == "until its turn":
        vehicle.off_course = "no"


def _gain(game: Game, ref: Referee, name: str, vehicle: VehicleState) -> int:
    """SF-H13. An engagement moves as one (SF-H14, SF-R20)."""
    vehicles = game.state.vehicles
    others = pieces.engaged(game, name) if vehicle.engagement else ()
    if vehicle.pace == "gained":
        if others:
            vehicle.carrying = tuple(
                one
                for one in others
                if vehicles[one].pace != "gained" and vehicles[one].quarry != vehicle.quarry
            )
        return 1
    if any(vehicles[one].pace == "gained" for one in others):
        ref.tell("SF-H14 SF-R20", "{0} is carried along by its engagement.", name)
        return 1
    lags = vehicle.pace == "lagged" and game.scene.settings.failed_pace_loses_zone
    return -1 if lags and not others else 0


def enter(game: Game, ref: Referee, name: str, gain: int, rule: str, in_progress: bool) -> None:
    """Change zone, take a branch if there is one (SF-H25), and meet the hazards there."""
    state, zones = game.state, game.scene.zone
    vehicle = state.vehicles[name]
    vehicle.zone += gain
    ref.tell(rule, "{0} moves to zone {1}.", name, vehicle.zone)
    if not zones:
        return
    wanted = vehicle.next_route or vehicle.route
    vehicle.route = wanted if (vehicle.zone, wanted) in zones else ""
    if vehicle.route:
        ref.tell("SF-H25", "{0} is on the route {1}.", name, vehicle.route)
    place = vehicle.zone, vehicle.route
    hazards = [one for one in state.laid if (one.zone, one.route) == place]
    if (zone := zones.get(place)) and zone.hazard:
        hazards.insert(0, Laid(*place, zone.hazard))
    for one in hazards:
        if vehicle.hp and not (one.hazard.once and one in state.met):
            _hazard(game, ref, name, one, in_progress)


def _hazard(game: Game, ref: Referee, name: str, laid: Laid, in_progress: bool) -> None:
    """SF-H22."""
    state, hazard = game.state, laid.hazard
    if laid not in state.met:
        state.met += (laid,)
    row, both = tables.level_row(hazard.cr), hazard.effect == "both"
    mods: list[Mod] = [(row.hazard_attack, "CR", ""), (-2 * both, "two effects", "")]
    ac = pieces.armor(game, name, game.scene.settings.hazards_target == "eac")
    ref.tell("SF-H22", "{0} threatens {1}.", hazard.name, name)

    def reading(result: int, natural: int) -> str:
        return "hit" if meets(result, natural, ac) else "miss"

    if ref.read(D20, GM, "hazard attack", "SF-H22 SF-R19", mods, reading, ac, name) == "miss":
        return
    if hazard.effect != "off course":
        most = (overkill(game, name) or 0) * (1 + both)
        damage = ref.roll(total(row.dice, row.sides), GM, "hazard damage", "SF-H22", (), most)
        hurt(game, ref, name, damage // 2 if both else damage, "SF-H22")
    if hazard.effect != "damage" and state.vehicles[name].hp:
        state.vehicles[name].off_course = "until progress" if in_progress else "until its turn"
        ref.tell("SF-H22", "{0} is knocked off course: -4 Piloting for a round.", name)


def _thin_out(game: Game, ref: Referee, running: dict[str, VehicleState]) -> None:
    """SF-H15. Leaders choose first; then all are judged at once (SF-R21)."""
    zones: tuple[list[int], list[int]] = ([], [])
    for vehicle in running.values():
        zones[vehicle.quarry].append(vehicle.zone)
    if not all(zones):
        return
    front = max(zones[False]), max(zones[True])
    if game.scene.goal == "catch":
        last = min(zones[True])
        game.state.contact = front[False] >= last and any(
            not one.quarry and one.zone >= last and can_be_run(game, name)
            for name, one in running.items()
        )
        if game.state.contact:
            return
    for name, vehicle in running.items():
        if vehicle.zone - front[not vehicle.quarry] >= DECISIVE_LEAD:
            who, usual = pieces.helm(game, name), "escape" if vehicle.quarry else "stay"
            if (
                who
                and ref.ask(who, "two zones ahead", "SF-H15", ("escape", "stay"), usual) == "stay"
            ):
                zones[vehicle.quarry].remove(vehicle.zone)
                vehicle.zone, vehicle.route = front[not vehicle.quarry] + 1, ""
                zones[vehicle.quarry].append(vehicle.zone)
                ref.tell("SF-H15", "{0} drops back to zone {1}.", name, vehicle.zone)
            else:
                vehicle.gone = "escaped"
                ref.tell("SF-H15", "{0} escapes.", name)
    by_any = game.scene.settings.left_behind_by == "any foe"
    marks = min(zones[False]), max(zones[True]) if by_any else min(zones[True])
    for name, vehicle in running.items():
        if vehicle.gone == "no" and marks[not vehicle.quarry] - vehicle.zone >= DECISIVE_LEAD:
            vehicle.gone = "left behind"
            ref.tell("SF-H15 SF-R21", "{0} is left behind.", name)
        if vehicle.gone != "no":
            disengage(game, name)
