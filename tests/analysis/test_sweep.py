import pytest
from pytest import approx

from motorpool import InputError, forecast, propose, sweep
from motorpool.analysis.sweep import nearest
from motorpool.analysis.variants import variant
from tests.analysis.scenes import CHASE, HEAT, data

pytestmark = pytest.mark.usefixtures("derby")


def test_a_grid_comes_in_the_order_given():
    rows = list(sweep(data(CHASE), {"hound.Traits.swiftness": [3, 2], "range": ["near", "far"]}))
    assert [tuple(row.values.values()) for row in rows] == [
        (3, "near"),
        (3, "far"),
        (2, "near"),
        (2, "far"),
    ]
    caught = [row.forecast.chance("caught").p for row in rows]
    assert caught == approx([2814 / 3439, 1764 / 3439, 2 / 3, 1 / 3])
    assert nearest(rows, "escaped", 0.6) is rows[3]


@pytest.mark.parametrize(
    "path", ["Ana.swiftness", "Hound.pilot.swiftness", "vehicles.1.pilot.swiftness"]
)
def test_a_person_given_only_by_name_can_be_changed(path):
    original = data(CHASE)
    assert variant(original, {path: 7}).person["Ana"].scores["swiftness"] == 7
    assert original == data(CHASE)


def test_names_with_dots_copies_and_missing_keys():
    text = HEAT.replace("name: Wasp", "name: St. Wasp, count: 2")
    scene = variant(data(text), {"St. Wasp.hull": 3, "settings.recoil": 2})
    assert [car.hull for car in scene.vehicles] == [3, 3, 10]
    assert scene.settings.recoil == 2


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"Wosp.hull": [1]}, "Did you mean 'Wasp'"),
        ({"Wasp.hul": [1]}, "Did you mean 'hull'"),
        ({"Wasp.hull": [5, 0]}, "With Wasp.hull=0"),
        ({"Wasp.hull": range(1, 99), "line": range(1, 50)}, "at most 2,000"),
    ],
)
def test_a_bad_change_is_named_before_any_row(vary, message):
    with pytest.raises(InputError, match=message):
        next(sweep(data(HEAT), vary))


def test_a_proposal_finds_its_own_field():
    found = propose(data(CHASE), "escaped", 1 / 3)
    assert found.path in ("Hound.traits.swiftness", "Hare.traits.swiftness")
    scene = variant(data(CHASE), {found.path: found.new})
    assert forecast(scene).chance("escaped").p == approx(1 / 3, abs=0.02)


def test_a_bare_name_is_no_path():
    with pytest.raises(InputError, match="which key of Hound"):
        next(sweep(data(CHASE), {"Hound": [1]}))


def test_a_proposal_along_one_path_is_the_best_value():
    rows = sweep(data(CHASE), {"Hare.traits.swiftness": range(11)})
    best = nearest(rows, "escaped", 0.8).values["Hare.traits.swiftness"]
    found = propose(data(CHASE), "escaped", 0.8, paths=["Hare.traits.swiftness"])
    assert (found.old, found.new) == (2, best)


def test_a_scene_that_is_right_already_is_left_alone():
    assert propose(data(CHASE), "caught", 0.82) is None
    with pytest.raises(InputError, match="Did you mean 'escaped'"):
        propose(data(CHASE), "escapde", 0.5)
