"""The house rulings and GM's calls that a table can change."""

from typing import Annotated, Literal

from msgspec import Struct

from motorpool.engine.fields import about
from motorpool.rulesets.starfinder.units import Feet

Mishap = Literal["crash", "spin-out"]


class Settings(Struct, frozen=True, kw_only=True):
    footprint: Annotated[
        Literal["by size", "one square"], about("The space that a vehicle fills", rule="SF-C06")
    ] = "by size"
    repair_dc: Annotated[
        int, about("The DC of a repair, before 1.5 × level", rule="SF-C19", ge=0, le=99)
    ] = 15
    refit_dc: Annotated[
        int, about("The DC to change a weapon, before 1.5 × level", rule="SF-67", ge=0, le=99)
    ] = 15
    unsafe_dc: Annotated[
        int, about("The DC of unsafe racing, before level", rule="SF-26", ge=0, le=99)
    ] = 20
    coast_percent: Annotated[
        int, about("Speed that a runaway keeps from move to move", rule="SF-39", ge=0, le=200)
    ] = 75
    return_rounds: Annotated[
        int, about("Whole rounds off the map before a return", rule="SF-57", ge=0, le=20)
    ] = 1
    return_strain: Annotated[
        int, about("Damage to a vehicle from doubling back", rule="SF-59", ge=0, le=999)
    ] = 0
    blind_off_map: Annotated[
        bool, about("A side that is wholly off the map cannot see it", rule="SF-59")
    ] = False
    head_start: Annotated[
        int, about("The quarry's lead in zones when a chase begins", rule="SF-61", ge=0, le=9)
    ] = 1
    zones_in_sight: Annotated[
        int, about("Zones that players see beyond the leader", rule="SF-H22", ge=0, le=99)
    ] = 2
    double_damage: Annotated[
        Literal["two rolls", "one roll"], about("How collision damage is doubled", rule="SF-R07")
    ] = "two rolls"
    occupant_percent: Annotated[
        int, about("Share of a ram or crash that occupants take", rule="SF-R07", ge=0, le=100)
    ] = 0
    roll_on_ft: Annotated[
        Feet | None, about("Roll-on when stopping short; drive speed if blank", rule="SF-R08")
    ] = None
    full_drive_after_race: Annotated[
        bool, about("The first drive after a race covers its whole distance", rule="SF-R08")
    ] = True
    coast_after_race: Annotated[
        int, about("Percent of full speed that a runaway starts from", rule="SF-R09", ge=0, le=100)
    ] = 50
    hard_veer_turns: Annotated[bool, about("A hard veer also turns the vehicle", rule="SF-R10")] = (
        True
    )
    obstacle_mishap: Annotated[
        Mishap, about("What a failed check at an obstacle brings", rule="SF-R11")
    ] = "crash"
    terrain_mishap: Annotated[
        Mishap, about("What a failed check at difficult terrain brings", rule="SF-R11")
    ] = "spin-out"
    idle_pilot: Annotated[
        Literal["stops", "coasts"],
        about("A driving vehicle whose pilot does nothing", rule="SF-R12"),
    ] = "stops"
    ram_stops: Annotated[bool, about("A ram that hits stops the rammer", rule="SF-R13")] = True
    runaway_dc: Annotated[
        Literal["last check", "collision dc"], about("What dodges a runaway", rule="SF-R14")
    ] = "last check"
    run_over_halts: Annotated[
        Literal["wrecked", "broken"], about("The damage that halts a run-over", rule="SF-R15")
    ] = "wrecked"
    racing_penalty_at_once: Annotated[
        bool, about("The full-speed penalty starts in the round of the race", rule="SF-R16")
    ] = True
    vehicle_criticals: Annotated[
        bool, about("Critical hits work on vehicles as on creatures", rule="SF-R17")
    ] = False
    fall_ft: Annotated[Feet, about("The fall from a vehicle on the ground", rule="SF-R18")] = 5
    tricks_hit_allies: Annotated[
        bool, about("A trick also hinders allies behind", rule="SF-R19")
    ] = True
    free_maneuvers_pass: Annotated[
        bool, about("Engaging or breaking free with no check counts as a pass", rule="SF-R19")
    ] = True
    hazards_target: Annotated[
        Literal["kac", "eac"], about("The armor that hazards attack", rule="SF-R19")
    ] = "kac"
    failed_pace_loses_zone: Annotated[
        bool, about("Failing to keep pace loses a zone", rule="SF-R20")
    ] = True
    left_behind_by: Annotated[
        Literal["every foe", "any foe"], about("Whose lead of two drops a pursuer", rule="SF-R21")
    ] = "every foe"
    area_weapons: Annotated[
        bool, about("Explosions, lines and blasts catch more than their target", rule="SF-R22")
    ] = True
    prone_modifier: Annotated[
        int, about("What lying prone adds to or takes from AC and melee", rule="SF-R23", ge=0, le=9)
    ] = 4
    one_gunner_a_mount: Annotated[
        bool, about("Only one person fires a mount in a round", rule="SF-R25")
    ] = True
    wreck_fall_hurts: Annotated[
        bool, about("Those aboard a falling wreck take falling damage", rule="SF-R26")
    ] = True
    stranded_side_loses: Annotated[
        bool, about("A side with no vehicle left and no weapons is beaten", rule="SF-R27")
    ] = True
    double_skips_combat: Annotated[
        bool, about("A pilot who doubled is skipped in the combat phase", rule="SF-R28")
    ] = True
    pieces_give_cover: Annotated[
        Literal["vehicles", "all", "none"],
        about("Which pieces in the line of fire give cover", rule="SF-R29"),
    ] = "vehicles"
    obstacle_ac: Annotated[int, about("The AC of an obstacle", rule="SF-R30", ge=0, le=99)] = 5
