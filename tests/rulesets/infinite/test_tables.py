"""Each cell of the game's tables, and each value that a sheet may leave out."""

import msgspec
import pytest

from motorpool.errors import InputError
from motorpool.rulesets.infinite import tables
from tests.rulesets.infinite.table import Table, car, cy, hits, horse, mech


def test_loads_INF_C18():
    loads = [0, 40, 50, 65, 88, 115, 650, 700, 760, 850, 960, 1480, 1600]
    assert [tables.max_load(strength) for strength in range(13)] == loads
    assert [tables.max_load(strength) for strength in (16, 20, 21)] == [3800, 7520, 9760]
    assert tables.max_push(5) == 575


def test_size_categories_INF_C19_INF_C29():
    rows = [(1, 1, 1), (2, 3, 1), (4, 6, 1), (7, 12, 3), (13, 21, 6), (22, 33, 9), (34, 48, 12)]
    rows += [(49, 66, 15), (67, 87, 18), (88, 111, 21), (112, 138, 27), (139, 999, 27)]
    for place, (least, most, dc) in enumerate(rows):
        assert {(tables.category(n), tables.escape_dc(n)) for n in (least, most)} == {(place, dc)}


def test_legendary_levels_and_extra_successes_INF_C03_INF_C04():
    scores = (1, 5, 6, 10, 11, 16, 21)
    assert [tables.legendary(score) for score in scores] == [0, 0, 1, 1, 2, 3, 4]
    assert [tables.legendary_sum(score) for score in scores] == [0, 0, 1, 1, 3, 6, 10]
    extra = [0] * 5 + [1] * 5 + [2, 3, 3, 4, 4, 5, 5]
    assert [tables.extra_successes(5, skill) for skill in range(17)] == extra


@pytest.mark.parametrize(
    ("rank", "rating", "firewall", "locate", "power"),
    [
        ("none", 5, 1, 0, "1 day on a standard cell"),
        ("D", 6, 4, 3, "1 day on a standard cell"),
        ("CC", 11, 9, 5, "1 day on a large cell"),
        ("B", 16, 16, 7, "2 days on a fusion cell"),
        ("A", 21, 25, 9, "1 day on a fusion cell"),
        ("S", 31, 36, 11, "unlimited"),
    ],
)
def test_ranks_INF_39_INF_C27_INF_79_INF_27(rank, rating, firewall, locate, power):
    game = Table(car(rank=rank, points=1001, hackable=True)).encounter.game
    facts = {fact.label: fact.value for fact in game.rules.sheet_facts(game.scene.piece["Car"])}
    got = [facts[label] for label in ("Output", "Handling", "Firewall", "Locate DC", "Power")]
    assert got == [str(value) for value in (rating, rating, firewall, locate, power)]


@pytest.mark.parametrize(
    ("mobility", "base", "turn", "sluggish"),
    [
        ("perfect", 12, 180, False),
        ("good", 9, 180, False),
        ("average", 6, 90, True),
        ("clumsy", 3, 45, True),
        ("none", 0, 0, True),
    ],
)
def test_mobility_INF_C20_INF_38_INF_40(mobility, base, turn, sluggish):
    sheet = car(mobility=mobility, handling=12, driver={"dexterity": 13, "perception": 14})
    table = Table(sheet)
    assert table.fact("Car", "Base Defense") == str(base)
    assert table.fact("Car", "Mobility") == f"{mobility}, {turn}° a move"
    table = Table(sheet | {"flies": True, "altitude": 999, "current_speed": 49}, script="Ada drive")
    assert bool(table["Car"].fallen) == sluggish


def test_a_long_fall_INF_C17_INF_74():
    table, heights = Table(car(flies=True, altitude=4000)), []
    for _ in range(5):
        table.do("Ada end")
        heights.append(table["Car"].altitude)
    assert heights == [3820, 3460, 2740, 1740, 740]


@pytest.mark.parametrize(
    ("metres", "saved", "lost"),
    [(3, None, 0), (4, 0, 1), (4, 1, 0), (6, 0, 1), (7, 0, 2), (8, 2, 1), (8, 9, 0), (99, 0, 20)],
)
def test_falls_INF_C17(metres, saved, lost):
    table = Table(cy(damage_reduction=5))
    log = table.do(f"gm fall Cy {metres}" + ("" if saved is None else hits(saved)))
    assert (table["Cy"].lethal, "Reflex" in log) == (lost, saved is not None)


def test_compass_words():
    words = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
    words += ["n", "ne", "e", "se", "s", "sw", "w", "nw", "up", "right", "down", "left", "400"]
    headings = [Table(car(heading=word))["Car"].heading for word in words]
    assert headings == [*range(0, 360, 45), *range(0, 360, 45), 0, 90, 180, 270, 40]


def numbers(struct):
    """The fields that hold a number other than 0."""
    fields = msgspec.structs.asdict(struct).items()
    return {key: value for key, value in fields if type(value) in (int, float) and value}


def test_what_the_manual_promises_of_bare_sheets():
    bare = {"name": "Van", "type": "heavy", "weapons": [{"name": "Gun"}]}
    table = Table(bare, {"name": "Cy"}, obstacles=[{"at": [9, 9]}])
    scene = table.encounter.game.scene
    attributes = "strength dexterity stamina intelligence perception resolve presence"
    twos = dict.fromkeys(f"{attributes} manipulation composure reach".split(), 2)
    assert numbers(scene.piece["Cy"]) == twos | {"size": 5}
    machine = {"size": 10, "structure": 20, "speed": 50, "reach": 2, "tank": 4, "heading": 90}
    animal = {"strength": 4, "dexterity": 3, "stamina": 4, "perception": 3, "athletics": 2}
    assert numbers(scene.piece["Van"]) == machine | animal | {"brawl": 1}
    assert numbers(scene.piece["Van"].weapons[0]) == {"range": 50, "size": 2, "again": 10}
    assert numbers(scene.obstacles[0]) == {"size": 10, "hardness": 5}
    assert numbers(table["Van"]) == {"heading": 90, "structure": 20, "fuel": 4}
    assert numbers(table["Cy"]) == {"willpower": 4}
    assert (table.fact("Van", "Weight"), table.fact("Cy", "Speed")) == ("1,000 kg", "9 m")
    assert numbers(Table(horse(heading=0))["Horse"]) == {}
    assert numbers(scene.settings) == {
        **{"fall_cap": 20, "head_on_arc": 45, "breach_margin": 1, "unranked_rating": 5},
        **{"charge_moves": 2, "metres_per_size": 0.2, "catch_distance": 5, "escape_distance": 400},
    }


def test_pieces_with_no_place_line_up_by_side_INF_R18():
    crowd = [{"name": name, "side": side} for name, side in zip("ABCD", "aaab", strict=True)]
    table = Table(*crowd)
    assert [table[name].at for name in "ABCD"] == [(0, 0), (0, 3), (0, 6), (40, 0)]
    table = Table(car(at=None, size=30), {"name": "A", "side": "a"})
    assert (table["Car"].at, table["A"].at) == ((0, 0), (0, 6))


@pytest.mark.parametrize(
    ("weapon", "pool", "cap"),
    [
        ({"type": "melee"}, "21 DP +2 extra", 21),
        ({"type": "brawl"}, "19 DP +2 extra", 19),
        ({"type": "thrown"}, "20 DP +2 extra", 23),
        ({"type": "bow", "strength": 4}, "13 DP +1 extra", 19),
        ({"type": "gun"}, "15 DP +2 extra", 11),
        ({"type": "cannon", "again": 9}, "15 DP 9-again +2 extra", 11),
    ],
)
def test_pools_and_caps_by_weapon_INF_C10_INF_C04(weapon, pool, cap):
    skills = {"weaponry": 4, "brawl": 2, "athletics": 3, "firearms": 5, "specialties": ["all"]}
    armed = cy(strength=11, dexterity=6, weapons=[{"name": "Arm", "damage": 3} | weapon], **skills)
    assert Table(armed).fact("Cy", "Arm").startswith(f"{pool}, cap {cap}L")


def test_saves_and_legendary_defense_INF_C04_INF_C06_INF_42():
    table = Table(cy(dexterity=11, perception=6, athletics=5, resolve=6, stamina=11, health=None))
    labels = ("Reflex", "Defense", "Defense successes")
    assert [table.fact("Cy", label) for label in labels] == ["22 DP +3 extra", "7", "3"]
    assert "8 DP +1 extra" in table.do("gm effect Cy fear will")
    assert "11 DP +2 extra" in table.do("gm effect Cy disease fortitude")
    assert Table(mech(handling=6)).fact("Mech", "Reflex") == "16 DP +2 extra"
    assert Table(cy(reflex=0)).fact("Cy", "Reflex") == "a chance die"


def test_a_sheet_may_replace_what_is_derived():
    table = Table(mech(base_defense=7, reflex=5), horse(base_defense=1, reflex=9, at=[50, 0]))
    assert [table.fact("Mech", "Base Defense"), table.fact("Horse", "Base Defense")] == ["4", "1"]
    assert [table.fact(name, "Reflex") for name in ("Mech", "Horse")] == ["5 DP +3 extra", "9 DP"]
    table = Table(cy(weapons=[{"name": "fists", "type": "brawl", "damage": 3}]))
    assert list(table.encounter.game.scene.piece["Cy"].arms) == ["fists"]
    with pytest.raises(InputError, match="type: brawl"):
        Table(mech(weapons=[{"name": "Limbs"}]))


@pytest.mark.parametrize(
    ("size", "armor", "hole_cost", "moves", "dc"),
    [(10, 2, 5, 1, 6), (14, 2, 5, 1, 6), (19, 2, 5, 1, 5), (20, 3, 4, 1, 4), (70, 8, 1, 4, 1)],
)
def test_steps_of_size_INF_31_INF_83_INF_48_INF_69(size, armor, hole_cost, moves, dc):
    table = Table(car(size=size, hole=1))
    assert (table.fact("Car", "Armor"), table["Car"].structure) == (str(armor), 20 - hole_cost)
    assert table.fact("Car", "Moves to enter") == str(moves)
    assert f"DC {dc}," in table.fact("Car", "Rollover check")


@pytest.mark.parametrize(
    ("sheet", "acceleration"),
    [({"speed": 4}, 1), ({"speed": 0}, 1), ({"speed": 59}, 11), ({"acceleration": 1}, 1)],
)
def test_acceleration_INF_37_INF_R17(sheet, acceleration):
    assert Table(car(**sheet)).fact("Car", "Acceleration") == f"{acceleration} m"


@pytest.mark.parametrize(("sheet", "seats"), [(car(type="light"), 2), (horse(), 1)])
def test_seats_INF_44_INF_89(sheet, seats):
    assert len(Table(sheet | {"crew": list("XY"[:seats])})[sheet["name"]].crew) == seats + 1
    with pytest.raises(InputError, match="no seat"):
        Table(sheet | {"crew": list("XYZ"[: seats + 1])})


def test_sheets_that_mix_up_animals_and_machines():
    def warnings(sheet):
        return Table(sheet).encounter.game.scene.piece[sheet["name"]].warnings()

    assert warnings(horse()) == warnings(car(type="light", passengers=2)) == []
    assert warnings(horse(structure=21)) and warnings(car(health=5))
    with pytest.raises(InputError, match="INF-44"):
        Table(car(type="light", passengers=3))


def test_bonuses_add_to_listed_figures_INF_25_INF_40():
    kit = {"bonuses": [{"on": on, "value": 2} for on in ("base", "reflex", "cap", "attack")]}
    kit |= {"base_defense": 3, "reflex": 5, "weapons": [{"name": "Gun", "pool": 7, "cap": 4}]}
    table = Table(car(**kit), cy(**kit))
    # Average mobility halves the Car's bonus to Base.
    assert [table.fact(name, "Base Defense") for name in ("Car", "Cy")] == ["4", "5"]
    for name in ("Car", "Cy"):
        assert table.fact(name, "Reflex") == "7 DP"
        assert table.fact(name, "Gun").startswith("9 DP, cap 6L")


def test_a_cap_stops_at_zero_INF_C10():
    assert "cap 0B" in Table(cy(bonuses=[{"on": "cap", "value": -9}])).fact("Cy", "Fists")
