"""The conformance suite's checks of odds do fail for a game that breaks their rules."""

import derby as example
import pytest

from motorpool import conformance
from motorpool.engine.sampling import Sampling
from tests.analysis.scenes import HEAT, scene


def fails(check, message):
    with pytest.raises(AssertionError, match=message):
        for seed in range(6):
            check(scene(HEAT), seed)


def test_a_canonical_form_that_forgets_damage(derby, monkeypatch):
    def canonical(game):
        for name, car in game.state.vehicles.items():
            car.hull = game.scene.vehicle[name].hull

    monkeypatch.setattr(derby, "canonical", canonical)
    fails(conformance.check_canonical, "changes the future")


def test_a_check_that_does_not_say_whose_dc_it_is(derby, monkeypatch):
    def resolve(self, game, ref):
        armor = game.scene.vehicle[self.target].armor
        return ref.check(example.D6, self.actor, "ram check", "DB-03", (), armor)

    monkeypatch.setattr(example.Ram, "resolve", resolve)
    fails(conformance.check_odds_keep_secrets, "away")


def test_a_referee_that_disagrees(derby, monkeypatch):
    monkeypatch.setattr(Sampling, "check", lambda *_, **__: False)
    fails(conformance.check_referees_agree, "as often as")
