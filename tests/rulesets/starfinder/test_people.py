"""Initiative, attacks, readied actions and boarding."""

import pytest

from motorpool.analysis.preview import preview
from tests.playing import refusal
from tests.rulesets.starfinder.table import (
    BLADE,
    GUN,
    card,
    conditions,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
    turn,
)


def rider(**keys):
    return [person("Bo", 30, **{"attack": 7, "weapons": [GUN], **keys})]


def test_initiative_ties_sf_c01():
    people = [person("Al", 10), person("Bea", 8, initiative=2), person("Cy", 10), person("Di", 11)]
    assert grid([], "gm start @ 4 @ 4 @ 3 @ 9", people).view().order == ("Di", "Bea", "Cy", "Al")


def test_a_shot_from_a_racing_vehicle_sf_53_sf_c10_sf_c11():
    vehicles, people = (
        [cruiser(motion="racing", crew=rider())],
        [foe(at=[35, 0], kac=14, cover="partial")],
    )
    assert preview(grid(vehicles, "", people), "Bo attack Thug").success.p == pytest.approx(0.2)
    assert of(grid(vehicles, "Bo attack Thug @ 17 @ 4", people), "Thug").hp == 26
    assert of(grid(vehicles, "Bo attack Thug @ 16", people), "Thug").hp == 30
    assert refusal(grid(vehicles, "", [foe(at=[162, 0])]), "Bo attack Thug").rule == "SF-C10"


@pytest.mark.parametrize(
    ("motion", "bonus"), [("stopped", "+7"), ("driving", "+5"), ("racing", "+3")]
)
def test_attack_penalties_sf_52_sf_54(motion, bonus):
    assert card(grid([cruiser(motion=motion, crew=rider())]), "Bo")["gun"].startswith(bonus)


@pytest.mark.parametrize(("at_once", "dice"), [(True, "d20+3"), (False, "d20+5")])
def test_a_drive_by_sf_58_sf_r16_sf_c03(at_once, dice):
    thug = foe(order=25, at=[40, 4], attack=1, weapons=[GUN])
    script = """
        Bo ready within 30 ft
        Bo end
        Thug ready
        Thug end
        Ana race @ 20 @ attack @ 15 @ 4 @ attack @ 2
        Ana end
    """
    game = grid(
        [cruiser(crew=rider())], script, [thug], settings={"racing_penalty_at_once": at_once}
    )
    assert of(game, "Thug").hp == 26
    assert f"Bo rolls attack, {dice} " in text(game) and "Thug rolls attack, d20+1 " in text(game)
    assert (turn(game), game.view().round) == ("Ana", 2)


def test_any_single_action_can_be_readied_sf_c03():
    game = grid([cruiser()], "", [foe(order=30, at=[0, 2])])
    assert refusal(game, 'Thug ready action "run 9,9"').rule == "SF-C03"
    for command in (
        'Thug ready action "move 0,5" defensive',
        "Thug end",
        "Ana drive",
        "Thug trigger",
    ):
        game.apply(command)
    assert (of(game, "Thug").at, turn(game)) == ((0, 5), "Ana")
    assert refusal(game, "Thug trigger").rule == "SF-C03"
    assert refusal(game, "Ana delay").rule == "SF-C03"


@pytest.mark.parametrize(
    ("command", "keys", "hp"),
    [
        ("attack Thug @ 20 @ 3 @ 4", {"kac": 27}, 23),
        ("attack Thug @ 20 @ 3", {"kac": 28}, 27),
        ("attack Thug @ 1", {"kac": 0}, 30),
        ("full-attack Thug @ 7 @ 3 @ 6", {}, 27),
        ("attack Thug @ 9 @ 20", {"concealment": "partial"}, 30),
        ("attack Thug @ 9 @ 21 @ 2", {"concealment": "partial"}, 28),
        ("attack Thug cover improved @ 10", {}, 30),
    ],
)
def test_attack_rolls_sf_c08_sf_c09(command, keys, hp):
    assert (
        of(grid([cruiser(crew=rider())], f"Bo {command}", [foe(at=[5, 0], **keys)]), "Thug").hp
        == hp
    )


def test_energy_attacks_eac_and_rocks_give_cover_sf_c08_sf_c11():
    vehicles = [cruiser(crew=rider(weapons=[{**GUN, "damage_type": "F"}])), transport()]
    assert "against DC 13" in text(grid(vehicles, "Bo attack Transport"))
    assert "against DC 17" in text(grid(vehicles, "Bo attack Transport", terrain=[{"at": [9, 0]}]))
    assert refusal(grid([vehicles[0], transport(cover="total")]), "Bo attack Vey").rule == "SF-C11"


@pytest.mark.parametrize(("doubled", "dice", "hp"), [(False, "", 86), (True, "@ 6", 74)])
def test_criticals_on_vehicles_sf_r17(doubled, dice, hp):
    vehicles = [cruiser(crew=rider(weapons=[{**GUN, "damage": "1d6+6"}])), transport()]
    game = grid(
        vehicles, f"Bo attack Transport @ 20 @ 6 {dice}", settings={"vehicle_criticals": doubled}
    )
    assert of(game, "Transport").hp == hp


def test_mounted_weapons_sf_55_sf_56_sf_64_sf_65_sf_66_sf_c12_sf_r04():
    mounts = [
        {**GUN, "critical": "burn", "level": 1},
        {**GUN, "name": "nose", "category": "heavy", "tied_to_controls": True},
    ]
    crew = [*rider(weapons=[], dexterity=4, proficiencies=["longarm"]), person("Cy", 25)]
    game = grid(
        [cruiser(level=7, moving=True, weapons=mounts, crew=crew)],
        "Bo attack Thug gun @ 20 @ 1 @ 1\nBo end",
        [foe(at=[5, 0])],
    )
    assert "burn, DC 15" in text(game)
    assert card(game, "Bo")["nose"].startswith("+1,")
    assert refusal(game, "Cy attack Thug gun").rule == "SF-R25"
    game.apply("Cy end")
    assert "other than the pilot" in refusal(game, "Ana attack Thug gun").reason
    game.apply("Ana attack Thug nose @ 12 @ 5")
    assert of(game, "Thug").hp == 23


def test_an_explosion_catches_all_in_its_radius_sf_c12():
    bomb = {**GUN, "area": "explode", "area_ft": 10, "level": 4}
    people = [foe(at=[9, 0]), foe("Near", 4, at=[11, 0]), foe("Far", 3, at=[12, 0])]
    game = grid([cruiser(crew=rider(weapons=[bomb]))], "Bo attack Thug @ 2 @ 6 @ 11 @ 12", people)
    assert [of(game, name).hp for name in ("Thug", "Near", "Far")] == [24, 27, 30]


@pytest.mark.parametrize(("cover", "provokes"), [("partial", True), ("total", False)])
def test_shooting_from_aboard_provokes_sf_09(cover, provokes):
    guard = foe(order=40, at=[2, 0], weapons=[BLADE])
    game = grid([cruiser(cover=cover, crew=rider())], "Thug end\nBo attack Thug", [guard])
    assert ("Thug attacks Bo" in text(game)) == provokes


def test_moving_and_running_sf_c04():
    game = grid([], "", [foe(at=[0, 0])])
    assert [refusal(game, c).rule for c in ("move 7,0", "run 25,0")] == ["SF-C04"] * 2
    for command in ("run 24,0", "end", "move 28,4"):
        game.apply(command)
    assert of(game, "Thug").at == (28, 4)


@pytest.mark.parametrize(
    ("dice", "fall_ft", "aboard", "hp"),
    [
        ("16", 5, "Cruiser", 30),
        ("15", 5, "", 30),
        ("12", 5, "", 30),
        ("11 @ 4", 5, "", 26),
        ("11 @ 1 2 @ 3 4", 20, "", 20),
    ],
)
def test_boarding_sf_13_sf_c21_sf_r18(dice, fall_ft, aboard, hp):
    thug = foe(order=30, at=[2, 0], athletics=8)
    game = grid(
        [cruiser(moving=True)],
        f"Thug board Cruiser @ {dice}",
        [thug],
        settings={"fall_ft": fall_ft},
    )
    assert (of(game, "Thug").aboard, of(game, "Thug").hp) == (aboard, hp)
    assert ("prone" in conditions(game, "Thug")) == (hp < 30)


def test_a_stopped_vehicle_needs_no_check_sf_13():
    game = grid([cruiser()], "Ana disembark 2,0")
    assert (of(game, "Ana").at, of(game, "Cruiser").pilot) == ((2, 0), "")
    game.apply("Ana board Cruiser")
    assert of(game, "Ana").aboard == "Cruiser" and "rolls" not in text(game)


def test_a_side_is_beaten_when_unarmed_and_wrecked():
    game = grid([cruiser(), transport()], "gm set Transport hp 0")
    assert game.ending.name == "police wins"
    armed = [cruiser(), transport(pilot=person("Vey", 1, weapons=[GUN]))]
    assert not grid(armed, "gm set Transport hp 0").ending
    assert grid(armed, "gm set Transport hp 0", goal="wreck").ending
