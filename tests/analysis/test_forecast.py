import pickle
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import active_children

import icepool
import pytest
from pytest import approx

from motorpool import InputError, TooLargeError, forecast, forecasts, replay
from motorpool.analysis import batches, solve
from motorpool.analysis.chain import Limits
from motorpool.analysis.forecast import solved
from motorpool.analysis.simulate import Simulator, simulate
from motorpool.analysis.sizing import is_hopeless
from tests.analysis.scenes import CHASE, DUEL, HARMLESS, HEAT, scene

pytestmark = pytest.mark.usefixtures("derby")
GAIN, LOSE = 203 / 648, 725 / 3888


@pytest.mark.parametrize(("start", "caught"), [("near", 2814 / 3439), ("far", 1764 / 3439)])
def test_the_worked_chase(start, caught):
    seen = forecast(scene(CHASE.replace("near", start)))
    assert seen.method == "exact"
    assert {name: one.p for name, one in seen.endings.items()} == approx(
        {"caught": caught, "escaped": 1 - caught}, abs=1e-12
    )


def test_the_length_of_a_chase():
    seen = forecast(scene(CHASE))
    second = (1 - GAIN - LOSE) * GAIN + LOSE * LOSE
    assert (seen.lengths[1], seen.lengths[2]) == approx((GAIN, second))
    assert seen.over_by_round_2.p == approx(GAIN + second)
    assert seen.median_rounds == 2
    assert sum(seen.lengths.values()) == approx(1)
    assert seen.tactics == {"Hound": "floor-it", "Hare": "floor-it"}
    assert "SS-R14" in [rule.id for rule in seen.house] and seen.caveat


@pytest.mark.parametrize("factored", [0, solve.MAX_FACTORED])
def test_a_duel_matches_icepool(monkeypatch, factored):
    monkeypatch.setattr(solve, "MAX_FACTORED", factored)
    hit = icepool.d6 >= 4
    dealt, taken = (3 @ hit - 1 @ hit).clip(0, None), (2 @ hit - 2 @ hit).clip(0, None)

    def one_round(kite, gull):
        def shots(out, back):
            return (kite, 0) if out >= gull else (max(0, kite - back), gull - out)

        return icepool.map(shots, dealt, taken) if kite and gull else (kite, gull)

    end = icepool.Die([(5, 6)]).map(one_round, star=True, repeat="inf")
    wins = float(end.marginals[1].probability(0))
    seen = forecast(scene(DUEL), exact=True)
    assert seen.endings["crown wins"].p == seen.wrecked["Gull"].p == approx(wins, abs=1e-10)
    assert seen.wrecked["Kite"].p == approx(1 - wins, abs=1e-10)


@pytest.mark.parametrize("text", [HEAT, CHASE, DUEL])
def test_sampling_agrees_with_solving(text):
    exact, sampled = forecast(scene(text)), forecast(scene(text), runs=2000)
    assert sum(one.p for one in sampled.endings.values()) == approx(1)
    for name, chance in exact.endings.items():
        assert sampled.chance(name).p == approx(chance.p, abs=0.035)
    assert sampled.over_by_round_2.p == approx(exact.over_by_round_2.p, abs=0.035)
    assert sampled.mean_rounds == approx(exact.mean_rounds, rel=0.06)
    assert sampled.house == exact.house


@pytest.mark.parametrize("runs", [None, 50])
def test_harmless_tanks_are_a_stalemate(runs):
    seen = forecast(scene(HARMLESS), runs=runs)
    assert {name: one.p for name, one in seen.endings.items()} == {"stalemate": 1}
    assert (seen.lengths, seen.median_rounds) == ({}, None)


@pytest.mark.parametrize("runs", [None, 600])
def test_a_stalemate_that_only_some_games_reach(runs):
    # If the Moth goes first, it has one drive at even odds before a sure ram wrecks it.
    # The two that are left can never hit each other.
    text = """
    ruleset: derby
    line: 1
    settings: {recoil: 0}
    vehicles:
      - {name: Moth, side: green, hull: 1, engine: 1, armor: 0}
      - {name: Wasp, side: red, engine: 0, armor: 20, tactic: wrecker}
      - {name: Ox, side: blue, engine: 0, armor: 20, tactic: wrecker}
    """
    goes_first = sum(min(6, face + 1) ** 2 for face in range(1, 7)) / 6**3
    seen = forecast(scene(text), runs=runs)
    assert seen.chance("stalemate").p == approx(1 - goes_first / 2, abs=0.05 if runs else 1e-12)
    assert seen.wrecked["Moth"].p == approx(seen.chance("stalemate").p)


def test_a_game_that_could_end_but_does_not_is_unfinished():
    text = DUEL.replace("max_lp: 5", "max_lp: 900").replace("max_lp: 6", "max_lp: 900")
    assert forecast(scene(text), runs=2).chance("unfinished").p == 1


def test_one_side_is_an_error():
    with pytest.raises(InputError, match="nothing to forecast"):
        forecast(scene(HEAT.replace("blue", "red")))


@pytest.mark.parametrize("options", [{"runs": 0}, {"workers": 0}, {"runs": 5, "exact": True}])
def test_senseless_options(options):
    with pytest.raises(InputError):
        forecast(scene(HEAT), **options)


def test_the_solver_gives_up_at_its_limits_and_at_once_on_a_crowd():
    with pytest.raises(TooLargeError, match="20 states"):
        solved(scene(HEAT), Limits(20, 10**6), 0)
    crowd = scene(HEAT.replace("hull: 8", "count: 12, hull: 8"))
    with pytest.raises(TooLargeError):
        forecast(crowd, exact=True)
    assert next(forecasts(crowd)).method == "sampled"


def test_size_is_judged_before_solving():
    long = scene(DUEL.replace("max_lp: 5", "max_lp: 60").replace("max_lp: 6\n", "max_lp: 60\n"))
    # Each ship has at most 60 values of LP, and one of two is to act: 7,200 states.
    assert is_hopeless(long, Limits(1_000, 40_000))
    assert not is_hopeless(long, Limits(10_000, 200_000))


def test_one_long_run_keeps_no_more_than_there_is_room_for():
    long = scene(DUEL.replace("max_lp: 5", "max_lp: 60").replace("max_lp: 6\n", "max_lp: 60\n"))
    simulator = Simulator(long, 0)
    walker = simulator.walker
    walker.room = 10
    tally = simulator.play(range(1, 2))
    assert tally.actions > 50 and len(walker.places) <= 10
    assert tally.ends == Simulator(long, 0, remember=False).play(range(1, 2)).ends


def test_a_stalemate_that_a_rule_calls_has_no_length_either():
    text = """
    ruleset: lurasko
    settings: {stalemate_rounds: 1}
    vehicles:
      - {name: Anvil, side: east, spd: 20, weight: 40000, armor: 200-300, driver: Ana, zone: 0}
      - {name: Boulder, side: west, spd: 20, weight: 40000, armor: 200-300, driver: Bo, zone: 2}
    """.replace("driver", "tactic: stand-and-shoot, weapons: [{name: Gun, damage: 1/1}], driver")
    for seen in (forecast(scene(text), exact=True), forecast(scene(text), runs=5)):
        assert seen.chance("stalemate").p == approx(1) and not seen.lengths


def test_sampling_stops_at_one_point():
    seen = forecast(scene(CHASE), exact=False)
    caught = seen.endings["caught"]
    assert seen.done and 5000 <= seen.runs <= 6500
    assert max(caught.high - caught.p, caught.p - caught.low) <= 0.01
    assert pickle.loads(pickle.dumps(seen)) == seen


def test_a_seed_gives_one_answer_however_it_is_shared_out(monkeypatch):
    monkeypatch.setattr(batches, "WORTH_A_POOL", 0)
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0.005)
    alone = forecast(scene(DUEL), runs=1500, seed=4)
    assert forecast(scene(DUEL), runs=1500, seed=4, workers=2) == alone
    with ThreadPoolExecutor(3) as threads:
        assert forecast(scene(DUEL), runs=1500, seed=4, executor=threads) == alone
    assert forecast(scene(DUEL), runs=1500, seed=5).lengths != alone.lengths


def test_forecasts_sharpen_and_closing_them_stops_the_workers():
    others = set(active_children())
    steps = forecasts(scene(DUEL), runs=10**8, workers=2)
    seen = [next(steps)]
    while set(active_children()) <= others:
        seen.append(next(steps))
    steps.close()
    assert set(active_children()) <= others
    assert seen[0].runs < seen[-1].runs and not seen[-1].done


@pytest.mark.parametrize("text", [HEAT, DUEL])
def test_any_run_replays_with_its_faces(text):
    for run in range(1, 8):
        [(ending, rounds)] = simulate(scene(text), 3, range(run, run + 1)).ends
        encounter = replay(scene(text), 3, run)
        assert encounter.ending.name == ending
        assert encounter.game.state.turns.round - rounds in (0, 1)
        assert all(": [" in line.text for line in encounter.log() if line.roll)


def test_the_typical_run_is_typical():
    seen = forecast(scene(CHASE), runs=300, seed=2)
    encounter = replay(scene(CHASE), 2, seen.typical_run)
    assert encounter.ending.name == "caught"
    assert encounter.game.state.turns.round == seen.median_rounds


@pytest.mark.parametrize("text", [HEAT, CHASE, DUEL, HARMLESS])
def test_remembering_changes_no_run(text):
    simulators = [Simulator(scene(text), 1, remember=way) for way in (True, False)]
    for runs in (range(1, 200), range(200, 203)):
        first, second = (vars(one.play(runs)) | {"seconds": 0} for one in simulators)
        assert first == second


def test_a_long_run_of_ties_does_not_put_the_solver_off():
    text = """
    ruleset: starfinder
    mode: chase
    goal: catch
    vehicles:
      - &car {name: Fox, side: crew, role: quarry, zone: 1, level: 2, size: large, tactic: floor-it,
              drive_speed_ft: 20, full_speed_ft: 400, pilot: {name: Ana, piloting: 6}}
      - {<<: *car, name: Hound, side: law, role: pursuer, zone: 0, pilot: {name: Bo, piloting: 6}}
    """
    seen = forecast(scene(text))
    assert seen.method == "exact"
    assert sum(one.p for one in seen.endings.values()) == approx(1, abs=1e-12)
