"""What each seat of a vehicle may do, and what tactics know."""

import pytest

from motorpool.errors import RefusedError
from tests.rulesets.lurasko.table import GUN, Table, car, moving, tank, trooper


def test_a_gunner_does_not_drive_LA_03():
    table = moving(tank(), car(step=2))
    with pytest.raises(RefusedError, match="someone else"):
        table.encounter.apply("Tank move 1", "TankGunner")
    table.encounter.apply("Tank move 1", "TankDriver")
    assert table["Tank"].step == 1


def test_a_gunner_fires_only_their_own_weapons_LA_34():
    table = Table(tank(weapons=[{**GUN, "name": "Bow", "mount": "fixed"}, GUN]), car(step=2))
    with pytest.raises(RefusedError, match="someone else"):
        table.encounter.apply("Tank fire Car Bow", "TankGunner")
    table.encounter.apply("Tank fire Car Gun", "TankGunner")
    assert table["TankGunner"].major == "firing"


def test_tactics_go_for_a_foe_in_sight_before_a_nearer_hidden_one():
    hidden, seen = car("Hidden", step=60, stealth=True), car("Seen", step=0)
    game = moving(trooper(side="red", step=40), hidden, seen).encounter.game
    move = game.rules.tactics["fight"].choose(game, "Ann")
    assert move == type(move)("Ann", 0, rush=True)
