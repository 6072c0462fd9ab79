"""What the engine does for a game whose vehicles take the turns, and whose dice are ours."""

from motorpool.cli.prompt import panels
from tests.playing import said
from tests.rulesets.lurasko.table import Table, car, tank


def test_a_question_says_that_its_dice_are_ours_and_takes_a_margin_LA_C03():
    game = Table(tank(), car(step=2)).encounter
    game.apply("gm dice physical all")
    game.apply("Tank fire Car", pause=True)
    asked, hint = map(str, panels.question(game.view("TankGunner").question))
    assert asked.endswith("[LA-35; house rules LA-C02, LA-C03]")
    assert "or 'margin N', or pass, or fail" in hint


def test_a_vehicles_modifier_covers_its_gunner():
    game = Table(tank(), car(step=2)).encounter
    game.apply("gm modifier Tank +2 luck")
    assert "+2 luck" in said(game.apply("Tank fire Car @ fail"))


def test_a_hidden_foe_is_attacked_last():
    lurker = car("Lurker", step=2, hidden=True)
    assert Table(tank(), lurker, car(step=6)).encounter.game.choose().target == "Car"
    assert Table(tank(), lurker).encounter.game.choose().target == "Lurker"
