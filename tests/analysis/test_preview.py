import pickle

import pytest
from derby import Ram
from icepool import d6
from pytest import approx

from motorpool import Encounter, InputError, RefusedError, load_scene, preview, snapshot
from motorpool.analysis.figures import estimated, percent
from motorpool.analysis.lookahead import Assumption, Effort, Lookahead
from motorpool.analysis.preview import Bonus, summarise
from motorpool.dice import total
from tests.analysis.scenes import DUEL, HEAT
from tests.playing import play

pytestmark = pytest.mark.usefixtures("derby")


def heat(script="", text=HEAT):
    return play(text, f"gm start @ 6 @ 1\n{script}")


def effect(seen, name):
    return next(one for one in seen.effects if one.name == name)


def test_a_ram_shows_its_rolls_and_what_it_does_to_both():
    seen = preview(heat(), "Wasp ram Ox")
    assert seen.exact and seen.success.p == approx(1 / 2)
    check, damage = seen.rolls
    assert (check.dice, check.dc, check.passes) == ("1d6+2", 6, approx(1 / 2))
    assert check.modifiers == (Bonus(2, "Engine", ""),)
    assert damage.reached.p == approx(1 / 2)
    ox = effect(seen, "Ox")
    assert (ox.damage[0], ox.damage[7], ox.damage[10]) == approx((1 / 2, 1 / 12, 1 / 12))
    assert ox.out.p == ox.gains["wrecked"].p == seen.endings["red wins"].p == approx(1 / 12)
    assert effect(seen, "Wasp").damage == approx({0: 1 / 2, 1: 1 / 2})
    assert [rule.id for rule in seen.house] == ["DB-06"]
    assert seen.assumed == (Assumption("Ox", "defence", "brace", "tactic"),)


def test_the_gms_modifiers_and_standing_answers_count():
    seen = preview(heat("gm modifier Ana 2 downhill\nBo always defence swerve"), "Wasp ram Ox")
    assert seen.success.p == approx(5 / 6)
    assert Bonus(2, "downhill", "") in seen.rolls[0].modifiers
    assert seen.rolls[1].dice == "2d6"
    assert max(effect(seen, "Ox").damage) == 6
    assert seen.assumed == (Assumption("Ox", "defence", "swerve", "standing"),)


def test_sails_damage_matches_icepool():
    hit = d6 >= 4
    expected = (3 @ hit - 1 @ hit).clip(0, None)
    damage = effect(preview(play(DUEL), "Ana fire Gull"), "Gull").damage
    assert damage == approx({n: float(expected.probability(n)) for n in expected}, abs=1e-12)


def test_a_wide_action_keeps_its_hit_exact_and_estimates_the_rest(monkeypatch):
    monkeypatch.setattr("derby.DAMAGE", total(12, 6))
    position = snapshot(heat(text=HEAT.replace("hull: 10", "hull: 45")))
    game = position.game()
    look = Lookahead(position, game, Ram("Wasp", "Ox"), Effort(width=20, samples=400)).run()
    seen = summarise(look, game)
    assert seen.success.exact and seen.success.p == approx(1 / 2)
    ox = effect(seen, "Ox")
    assert not (seen.exact or ox.exact or ox.out.exact)
    assert ox.out.low < float((12 @ d6).probability(">=", 45)) / 2 < ox.out.high
    assert sum(ox.damage.values()) == approx(1)
    assert str(ox.out).startswith("about ")


def test_success_that_rests_on_a_sampled_roll_is_an_estimate():
    position = snapshot(play(DUEL))
    game, fire = position.game(), play(DUEL).parse("Ana fire Gull")
    seen = summarise(Lookahead(position, game, fire, Effort(width=4, samples=200)).run(), game)
    assert not seen.success.exact


def test_a_player_learns_nothing_of_a_secret_armor():
    low, high = (
        preview(heat(text=HEAT.replace("armor: 6", f"armor: {armor}")), "Wasp ram Ox", "Ana")
        for armor in (2, 19)
    )
    assert low == high
    assert low.withheld and not (low.success or low.effects or low.endings or low.assumed)
    assert [(roll.dice, roll.dc, roll.passes) for roll in low.rolls] == [("1d6+2", None, None)]


def test_a_player_sees_their_own_damage_dice_past_a_secret_check():
    [damage] = preview(heat(), "Wasp ram Ox", "Ana").spreads
    assert (damage.dice, damage.mean, damage.results[7]) == ("2d6", approx(7), approx(1 / 6))
    assert str(damage).endswith("7.0 on average, usually 3 to 11")


def test_a_player_sees_their_own_pool_past_a_secret_foes_decision():
    seen = preview(play(DUEL), "Ana fire Gull", "Ana")
    assert seen.withheld and [roll.dice for roll in seen.rolls] == ["3d6>=4"]
    assert [one.results for one in seen.spreads] == [
        approx({0: 1 / 8, 1: 3 / 8, 2: 3 / 8, 3: 1 / 8})
    ]


class Gamble(Ram, frozen=True):
    """After a check, it fails only if twelve dice all show six."""

    def resolve(self, game, ref):
        passed = ref.check(total(1, 6), self.actor, "nerve", "", (), 4)
        return passed and ref.roll(total(12, 6), self.actor, "luck", "") < 72


class Volley(Ram, frozen=True):
    """Ninety rolls, two of which must differ."""

    def resolve(self, game, ref):
        rolls = [ref.roll(total(1, 6), self.actor, "shot", "") for _ in range(90)]
        return rolls[1] != rolls[79]


def narrowly(action):
    position = snapshot(heat())
    game = position.game()
    return summarise(Lookahead(position, game, action, Effort(width=8, samples=200)).run(), game)


def test_success_is_an_estimate_if_the_samples_only_happen_to_agree():
    assert not narrowly(Gamble("Wasp", "Ox")).success.exact


def test_the_sampled_rolls_of_a_long_action_are_independent():
    success = narrowly(Volley("Wasp", "Ox")).success
    assert success.low < 5 / 6 < success.high


def test_a_player_sees_what_rests_on_no_secret():
    assert preview(heat(), "Wasp drive", "Ana").success.p == approx(2 / 3)
    assert preview(heat("gm open Ox"), "Wasp ram Ox", "Ana").success.p == approx(1 / 2)


def test_a_player_cannot_preview_for_others_or_at_the_hidden():
    with pytest.raises(RefusedError, match="does not play Ox"):
        preview(heat(), "Ox drive", "Ana")
    with pytest.raises(InputError):
        preview(heat("gm hide Ox"), "Wasp ram Ox", "Ana")


def test_a_refused_action_says_so():
    assert "more than one length" in preview(heat("gm move Ox 3,0"), "Wasp ram Ox").refused
    with pytest.raises(RefusedError, match="another car"):
        preview(heat(), "Wasp ram Wasp")


def test_a_snapshot_stays_put_and_travels():
    encounter = heat()
    before, position = preview(encounter, "Wasp ram Ox"), snapshot(encounter)
    revision = encounter.revision
    encounter.apply("Wasp ram Ox @ 6 @ brace @ 4 4")
    assert position.revision == revision
    seen = preview(pickle.loads(pickle.dumps(position)), "Wasp ram Ox")
    assert pickle.loads(pickle.dumps(seen)) == before


def test_near_certainty_is_not_shown_as_certainty():
    assert [percent(p) for p in (0, 0.004, 0.55, 0.996, 1)] == ["0%", "<1%", "55%", ">99%", "100%"]


def test_the_wilson_interval():
    chance = estimated(0.5, 100)
    assert (chance.low, chance.high) == approx((0.40383, 0.59617), abs=1e-5)


def test_a_dc_that_an_earlier_roll_sets_is_not_shown_as_one_number():
    encounter = Encounter.new(load_scene("starfinder-ambush").scene, 1)
    encounter.apply("gm turn Grist")
    rolls = {(one.who, one.why): one for one in preview(encounter, "Grist ram Transport").rolls}
    assert rolls["Grist", "race check"].dc == 14
    assert (rolls["Ana", "dodge"].dc, rolls["Ana", "dodge"].passes) == (None, None)
