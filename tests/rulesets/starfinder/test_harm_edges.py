"""The last point of each attack, save, fall and repair."""

import pytest

from motorpool.analysis.preview import preview
from tests.playing import cited
from tests.rulesets.starfinder.table import (
    BLADE,
    GUN,
    barred,
    card,
    conditions,
    cruiser,
    foe,
    grid,
    of,
    offered,
    person,
    text,
    transport,
)

BOMB = {**GUN, "area": "explode", "area_ft": 5}


def duel(script, weapon=GUN, target=None, vehicles=(), bo=None, **keys):
    """Bo is at 0,0 and Thug beside him, unless `target` says otherwise."""
    shooter = person("Bo", 30, side="police", at=[0, 0], weapons=[weapon], **bo or {})
    people = [shooter, foe(**{"at": [1, 0], **(target or {})}), foe("Mug", 4, at=[0, 60])]
    return grid([cruiser(at=[0, 40]), *vehicles], script, people, **keys)


@pytest.mark.parametrize(
    ("weapon", "squares"),
    [
        (BLADE, 1),
        ({**BLADE, "reach": True}, 2),
        (GUN, 160),
        ({**GUN, "thrown": True}, 80),
        ({"name": "gun", "damage": "1d6"}, 120),
        ({**GUN, "area": "line"}, 16),
    ],
)
def test_the_limit_of_range_sf_c10_sf_c13(weapon, squares):
    games = [duel("", weapon, {"at": [x, 0]}) for x in (squares, squares + 1)]
    assert [barred(game, f"Bo attack Thug {weapon['name']}") for game in games] == [None, "SF-C10"]


@pytest.mark.parametrize(
    ("weapon", "target", "bo", "needs"),
    [
        (GUN, {"at": [16, 0]}, {}, 10),
        (GUN, {"at": [17, 0]}, {}, 12),
        ({**GUN, "range_ft": 9}, {"at": [2, 0]}, {}, 12),
        (GUN, {"cover": "partial"}, {}, 12),
        (GUN, {"cover": "soft"}, {}, 14),
        (GUN, {"cover": "cover"}, {}, 14),
        (GUN, {"cover": "improved"}, {}, 18),
        (GUN, {"prone": True}, {}, 14),
        (GUN, {}, {"proficiencies": []}, 14),
        (GUN, {"kac": 0}, {}, 2),
        (BOMB, {"reflex": -30}, {}, 5),
        (BOMB, {"reflex": -30}, {"attack": 30}, 2),
        (BOMB, {"reflex": -30}, {"attack": -30}, 20),
    ],
)
def test_the_face_that_hits_sf_c08_sf_c10_sf_c11_sf_c12_sf_r22(weapon, target, bo, needs):
    games = [duel(f"Bo attack Thug @ {n}", weapon, target, bo=bo) for n in (needs - 1, needs)]
    assert ["rolls damage" in text(game) for game in games] == [False, True]


@pytest.mark.parametrize(
    ("target", "keys", "face", "hit"),
    [
        ({"concealment": "total"}, {}, 50, False),
        ({"concealment": "total"}, {}, 51, True),
        ({"concealment": "total"}, {}, 100, True),
        ({"at": [3, 0]}, {"visibility_ft": 10}, 50, False),
    ],
)
def test_total_concealment_sf_c11(target, keys, face, hit):
    game = duel(f"Bo attack Thug @ 15 @ {face}", target=target, **keys)
    assert (of(game, "Thug").hp < 30) == hit and "d100" in text(game)


@pytest.mark.parametrize(
    ("target", "needs"),
    [
        ({}, 10),
        ({"cover": "partial"}, 9),
        ({"cover": "soft"}, 10),
        ({"cover": "cover"}, 8),
        ({"cover": "improved"}, 6),
        ({"reflex": 30}, 2),
        ({"reflex": -30}, 20),
    ],
)
def test_the_face_that_saves_sf_c11_sf_c14(target, needs):
    target = {"at": [9, 0], **target}
    games = [duel(f"Bo attack Thug @ 9 @ 5 @ {n}", BOMB, target) for n in (needs - 1, needs)]
    assert [of(game, "Thug").hp for game in games] == [25, 28]


@pytest.mark.parametrize(("reflex", "needs"), [(5, 4), (7, 3)])
def test_a_vehicle_saves_at_its_level_or_its_pilots_reflex_sf_c16_sf_r15(reflex, needs):
    van = [transport(at=[9, 9], hardness=0, cover="total", pilot=person("Vey", 9, reflex=reflex))]
    scripts = (f"Bo attack Transport @ 9 @ 6 @ {n}" for n in (needs - 1, needs))
    assert [of(duel(one, BOMB, vehicles=van), "Transport").hp for one in scripts] == [84, 87]


@pytest.mark.parametrize(
    ("keys", "face", "hp"),
    [
        ({"damage": "1d6-3"}, "@ 1", 29),
        ({"damage": "0"}, "", 30),
        ({"multiplier": 3}, "@ 2", 24),
    ],
)
def test_least_and_multiplied_damage_sf_c08(keys, face, hp):
    assert of(duel(f"Bo attack Thug @ 15 {face}", {**GUN, **keys}), "Thug").hp == hp


@pytest.mark.parametrize(("ignores", "hp"), [(0, 90), (3, 89), (8, 84), (9, 84)])
def test_ignored_hardness_stops_at_none_sf_c16(ignores, hp):
    weapon, van = {**GUN, "ignores_hardness": ignores}, [transport(at=[0, 3])]
    assert of(duel("Bo attack Transport @ 16 @ 6", weapon, vehicles=van), "Transport").hp == hp


@pytest.mark.parametrize(("hardness", "ignores", "lost"), [(0, 2, 4), (9, 0, 0), (None, 0, 4)])
def test_an_obstacles_hardness_sf_c16(hardness, ignores, lost):
    gate = {"name": "Gate", "at": [0, 3]} | ({} if hardness is None else {"hardness": hardness})
    game = duel("Bo attack Gate @ 9 @ 4", {**GUN, "ignores_hardness": ignores}, terrain=[gate])
    assert game.game.state.damage == {"Gate": lost}


@pytest.mark.parametrize(("hp", "told"), [(47, False), (46, True), (45, False)])
def test_breaking_is_told_once_sf_c17(hp, told):
    van = [transport(at=[0, 3], hardness=0, current_hp=hp)]
    assert ("is broken" in text(duel("Bo attack Transport @ 16 @ 1", vehicles=van))) == told


@pytest.mark.parametrize(
    ("damage", "fate"), [(11, ()), (12, ("dying",)), (21, ("dying",)), (22, ("dead",))]
)
def test_massive_damage_sf_c15(damage, fate):
    pc = {"pc": True, "hp": 10, "stamina": 2}
    assert conditions(duel("Bo attack Thug @ 15", {**GUN, "damage": damage}, pc), "Thug") == fate


@pytest.mark.parametrize(
    ("height", "dice"), [(9, 0), (10, 1), (19, 1), (20, 2), (200, 20), (210, 20)]
)
@pytest.mark.parametrize("command", ["Ana disembark", "gm set Cruiser hp 0"])
def test_a_die_for_each_ten_feet_fallen_sf_c21_sf_r26(command, height, dice):
    flyer = cruiser(movement=["air"], altitude=height)
    game = grid([flyer], command + (" @" + " 1" * dice) * bool(dice))
    assert of(game, "Ana").hp == 30 - dice


@pytest.mark.parametrize(("height", "dice", "hp"), [(9, "@ 3", 27), (10, "@ 3 @ 4", 23)])
def test_a_fall_at_speed_doubles_from_ten_feet_sf_c21(height, dice, hp):
    flyer = cruiser(movement=["air"], altitude=height, moving=True)
    assert of(grid([flyer], f"Ana disembark @ 1 {dice}"), "Ana").hp == hp


@pytest.mark.parametrize(("height", "falls"), [(0, False), (1, True)])
def test_only_a_flying_wreck_falls_sf_c18(height, falls):
    game = grid([cruiser(movement=["air"], altitude=height, moving=True)], "gm set Cruiser hp 0")
    assert ("falls" in text(game)) == falls


def test_with_no_dice_a_collision_does_nothing_sf_70():
    toy = cruiser(level="1/2", size="tiny", hardness=0)
    game = grid([toy, transport(hardness=0)], "Ana ram Transport @ 20 @ dodge @ 1")
    assert (of(game, "Cruiser").hp, of(game, "Transport").hp) == (50, 90) and "rams" in text(game)


def test_collision_damage_is_never_negative_sf_32():
    game = grid(
        [cruiser(collision_dice="1d4-3")], "Ana ram Thug @ 20 @ 1 @ 1 @ 1", [foe(at=[9, 0])]
    )
    assert of(game, "Thug").hp == 30


@pytest.mark.parametrize(("percent", "hp"), [(None, 300), (100, 100)])
def test_the_share_of_a_ram_that_occupants_take_sf_r07(percent, hp):
    vehicles = [cruiser(collision_dice="100"), transport(pilot=person("Vey", 9, hp=300))]
    settings = {"occupant_percent": percent} if percent else {}
    game = grid(vehicles, "Ana ram Transport @ 20 @ dodge @ 1", settings=settings)
    assert of(game, "Vey").hp == hp


@pytest.mark.parametrize(
    ("hp", "dice", "after"), [(40, "12", 40), (40, "11 @ 4", 36), (45, "20", 45), (26, "20", 26)]
)
def test_a_repair_harms_only_when_it_fails_by_ten_sf_c19(hp, dice, after):
    """The DC is 21, and a vehicle that is not broken needs no parts."""
    game = grid([cruiser(current_hp=hp)], f"Ana repair Cruiser @ {dice}")
    assert of(game, "Cruiser").hp == after and "UPB" not in text(game)


@pytest.mark.parametrize(("x", "rule"), [(2, None), (3, "SF-C19")])
def test_a_repair_is_made_from_beside_it_sf_c19(x, rule):
    game = grid([cruiser(current_hp=9)], "", [person("Bo", 30, side="police", at=[x, 0])])
    assert barred(game, "Bo repair Cruiser") == rule


@pytest.mark.parametrize(("bulk", "rule"), [(-10, None), (-11, "SF-71"), (90, None), (91, "SF-71")])
def test_two_bays_hold_from_none_to_a_hundred_sf_71(bulk, rule):
    assert barred(grid([transport(expansion_bays=2)], "Vey stow 10"), f"Vey stow {bulk}") == rule


@pytest.mark.parametrize(
    ("name", "field", "typed", "kept"),
    [
        ("Ana", "hp", -3, 0),
        ("Ana", "hp", 99, 30),
        ("Ana", "stamina", -3, 0),
        ("Ana", "resolve", -3, 0),
        ("Cruiser", "hp", -3, 0),
        ("Cruiser", "hp", 99, 50),
        ("Cruiser", "cargo", -3, 0),
    ],
)
def test_the_gms_edits_stay_in_bounds_sf_c15_sf_c16(name, field, typed, kept):
    car = cruiser(pilot=person("Ana", 9, stamina=5), crew=[person("Bo", 20)])
    assert getattr(of(grid([car], f"gm set {name} {field} {typed}"), name), field) == kept


@pytest.mark.parametrize(("first", "fate"), [("gun", "dying"), ("stunner", "unconscious")])
def test_a_nonlethal_blow_does_not_save_the_dying_sf_c15(first, fate):
    arms = [GUN, {**GUN, "name": "stunner", "nonlethal": True}]
    people = [
        person("Bo", 30, side="police", weapons=arms),
        foe(pc=True, current_hp=2),
        foe("Mug", 4),
    ]
    script = f"Bo attack Thug {first} @ 15 @ 2\ngm turn Bo\nBo attack Thug stunner @ 15 @ 2"
    assert conditions(grid([], script, people), "Thug") == (fate,)


def test_cover_that_is_typed_helps_only_the_target_of_an_explosion_sf_c11():
    """Against DC 10, a 6 saves with improved cover's +4 and fails without."""
    people = [
        person("Bo", 30, side="police", at=[0, 0], weapons=[BOMB]),
        *(foe(at=[9, 0]), foe("Mug", 4, at=[9, 1])),
    ]
    game = grid([], "Bo attack Thug cover improved @ 9 @ 6 @ 6 @ 6", people)
    assert (of(game, "Thug").hp, of(game, "Mug").hp) == (27, 24)


@pytest.mark.parametrize(("off", "rule"), [("gun", None), ("cannon", "SF-67")])
def test_a_mount_can_be_replaced_by_one_of_its_name_but_not_doubled_sf_67(off, rule):
    car = cruiser(weapons=[GUN, {**GUN, "name": "cannon"}], pilot=person("Ana", 9, weapons=[GUN]))
    assert barred(grid([car]), f"Ana remove-weapon Cruiser {off} fit gun") == rule


@pytest.mark.parametrize(("players", "fate"), [("gang", "dying"), ("police", "dead")])
def test_the_players_side_are_pcs_unless_told_otherwise_sf_c15(players, fate):
    game = duel("Bo attack Thug @ 15 @ 2", target={"current_hp": 2}, party=players)
    assert conditions(game, "Thug") == (fate,)


def test_one_felled_by_an_attack_of_opportunity_does_not_shoot_sf_c13():
    guard = {"initiative_roll": 40, "weapons": [BLADE]}
    game = duel("Thug end\nBo attack Thug @ attack @ 15 @ 1", GUN, guard, bo={"current_hp": 1})
    assert "Thug attacks Bo" in text(game) and "Bo attacks" not in text(game)


@pytest.mark.parametrize(("face", "hp"), [(19, 47), (18, 50)])
def test_racing_adds_two_against_an_attack_of_opportunity_sf_29(face, hp):
    """KAC 19 + 2 needs a 19 at +2."""
    guard = foe(order=30, at=[3, 2], attack=2, weapons=[{**BLADE, "damage": "10"}])
    game = grid([cruiser()], f"Thug end\nAna race @ 20 @ attack @ {face}", [guard])
    assert of(game, "Cruiser").hp == hp


def test_anyone_can_strike_unarmed_but_not_with_what_they_lack_sf_r31():
    assert of(duel("Bo attack Thug unarmed strike @ 15 @ 3"), "Thug").hp == 27
    assert barred(duel(""), "Bo attack Thug zweihander") == "SF-C08"


def test_a_bonus_to_attack_does_not_raise_an_effect_dc_sf_c12():
    crew = [person("Bo", 30, weapons=[{**GUN, "critical": "burn"}])]
    assert card(grid([cruiser(crew=crew, attack=2, moving=True)]), "Bo")["gun"].endswith("DC 10")


@pytest.mark.parametrize(("cover", "ours"), [("partial", True), ("cover", False)])
def test_our_ruling_on_cover_is_cited_only_where_it_adds_some_sf_r29(cover, ours):
    game = duel("", GUN, {"at": [9, 0], "cover": cover}, [transport(at=[3, -1])])
    assert ("SF-R29" in cited(game.apply("Bo attack Thug @ 2"))) == ours


@pytest.mark.parametrize(("reflex", "ours"), [(6, False), (7, True)])
def test_a_pilots_reflex_is_cited_only_where_it_is_better_sf_r15(reflex, ours):
    van = [transport(at=[9, 9], cover="total", pilot=person("Vey", 9, reflex=reflex))]
    assert ("pilot's Reflex" in text(duel("Bo attack Transport @ 9", BOMB, vehicles=van))) == ours


def test_a_line_can_do_more_to_a_second_victim_than_the_first_could_take_sf_r22():
    """More than 2 points is wasted on Thug, but Mug needs a 3. No total makes a critical."""
    beam = {**GUN, "damage": "1d3", "area": "line"}
    shooter = person("Bo", 30, side="police", at=[0, 0], weapons=[beam])
    people = [shooter, foe(at=[3, 0], hp=1, kac=21), foe("Mug", 4, at=[5, 0], hp=3, kac=21)]
    wins = preview(grid([], "", people), "Bo attack Thug").endings["police wins"]
    assert wins.p == pytest.approx(1 / 20 * 1 / 20 * 1 / 3)


def test_a_wreck_falls_for_d6s_and_a_botched_repair_does_a_d4_sf_r26_sf_c19():
    flyer = cruiser(movement=["air"], altitude=20)
    assert "falling damage, 2d6:" in text(grid([flyer], "gm set Cruiser hp 0"))
    assert "damage, 1d4:" in text(grid([cruiser(current_hp=40)], "Ana repair Cruiser @ 1"))


def test_the_odds_of_a_repair_sf_c19():
    """DC 21 at +5 needs a 16."""
    game = grid([cruiser(current_hp=9, pilot=person("Ana", 9, engineering=5))])
    assert preview(game, "Ana repair Cruiser").success.p == pytest.approx(5 / 20)


def test_a_fitted_weapon_is_no_longer_carried_sf_67():
    pilot = person("Ana", 9, engineering=30, weapons=[{**GUN, "name": "laser"}, BLADE])
    game = grid([cruiser(weapons=[GUN], pilot=pilot)], "Ana remove-weapon Cruiser gun fit laser")
    assert [weapon.name for weapon in game.game.scene.person["Ana"].weapons] == ["blade"]


@pytest.mark.parametrize(("people", "mounts"), [([], ["gun"]), ([foe(at=[9, 9])], [])])
def test_a_refit_is_offered_only_in_a_lull_sf_67(people, mounts):
    game = grid([cruiser(weapons=[GUN])], "", people)
    assert [one.weapon for one in offered(game, "Ana remove-weapon Cruiser gun")] == mounts


@pytest.mark.parametrize(("face", "left"), [(19, 1), (20, 0)])
def test_taking_a_mount_off_is_dc_15_and_half_again_the_level_sf_67(face, left):
    """DC 21 at level 4, on a roll at +1."""
    car = cruiser(weapons=[GUN], pilot=person("Ana", 9, engineering=1))
    game = grid([car], f"Ana remove-weapon Cruiser gun @ {face}")
    assert len(game.game.scene.vehicle["Cruiser"].weapons) == left


def test_total_cover_counts_as_improved_if_the_gm_allows_the_attack_sf_c11():
    game = duel("gm force Bo attack Thug @ 2", target={"cover": "total"})
    assert "against DC 18" in text(game)
