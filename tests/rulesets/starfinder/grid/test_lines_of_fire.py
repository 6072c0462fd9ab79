"""What stands between a shooter and a target, and when a readied shot has its range."""

import pytest

from tests.rulesets.starfinder.table import GUN, cruiser, foe, grid, person, text, transport


@pytest.mark.parametrize(
    ("at", "screened"),
    [("0,0", False), ("1,0", True), ("6,0", True), ("7,0", False), ("3,-2", False), ("3,-1", True)],
)
def test_a_vehicle_screens_only_from_between_the_two_sf_r29(at, screened):
    """It is two squares wide, and covers the shooter at 0,0 and the target from 7,0."""
    people = [person("Cy", 20, at=[0, 0], side="police", weapons=[GUN]), foe(at=[8, 0])]
    script = f"gm set Cruiser at {at}\nCy attack Thug @ 1"
    game = grid([cruiser(at=[20, 20], pilot=None)], script, people)
    assert ("Thug has cover" in text(game)) == screened


@pytest.mark.parametrize(("altitude", "fires"), [(25, True), (35, False)])
@pytest.mark.parametrize("aboard", [True, False])
def test_height_counts_toward_a_readied_distance_sf_58(altitude, fires, aboard):
    """The flyer passes straight overhead."""
    shooter = person("Cy", 20, weapons=[GUN])
    flyer = transport(at=[0, 0], movement=["air"], altitude=altitude, drive_speed_ft=100)
    if aboard:
        flyer["crew"], people = [shooter], [foe(at=[12, 0], side="police")]
    else:
        people = [{**shooter, "at": [12, 0], "side": "police"}]
    script = "Cy ready\nCy end\nVey drive" + " @ attack @ 1" * fires
    game = grid([flyer], script, people)
    assert ("Cy attacks" in text(game), "drives 100 ft" in text(game)) == (fires, True)


@pytest.mark.parametrize(("y", "covered"), [(1, True), (2, False)])
def test_a_shot_at_a_vehicle_ends_at_its_nearest_corner_sf_c11(y, covered):
    """From 10,2 to the corner at 1,1, the line is in row 1 as it passes x = 2."""
    shooter = foe(order=20, initiative=1, at=[10, 2], weapons=[GUN])
    game = grid([cruiser()], "Thug attack Cruiser @ 1", [shooter], terrain=[{"at": [2, y]}])
    assert ("Cruiser has cover" in text(game)) == covered
