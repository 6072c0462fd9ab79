import pytest
from pytest import approx

from motorpool.analysis.simulate import Simulator
from tests.analysis.scenes import CHASE, DUEL, HARMLESS
from tests.cli.running import motorpool, process


def test_json_is_exact_when_it_fits(write):
    seen = motorpool("sim", write("chase.yaml", CHASE), "--json").json
    assert (seen["method"], seen["runs"]) == ("exact", 0) and seen["actions"]
    caught = seen["endings"]["caught"]
    assert caught["low"] == caught["p"] == caught["high"] == approx(2814 / 3439)


def test_people_see_endings_lengths_tactics_and_house_rules(write):
    out = motorpool("sim", write("duel.yaml", DUEL), "--runs", 200).out
    for part in ("200 runs", "crown wins", "% to ", "Round 3", "Over by round 2", "Wrecked"):
        assert part in out
    assert "stand-and-shoot: Kite, Gull" in out and "SS-C12" in out


def test_a_stalemate_has_no_length(write):
    out = motorpool("sim", write("tanks.yaml", HARMLESS)).out
    assert "stalemate  100.0%" in out and "Round" not in out


def test_the_typical_run_can_be_read(write):
    path = write("chase.yaml", CHASE)
    run = motorpool("sim", path, "--seed", 3, "--json").json["typical_run"]
    assert motorpool("sim", path, "--seed", 3, "--replay", run, "--json").json["ending"] == "caught"
    assert "The scene ends: caught." in motorpool("sim", path, "--seed", 3, "--replay", run).out


def test_ctrl_c_keeps_what_was_done(write, monkeypatch):
    play = Simulator.play

    def interrupted(self, runs):
        if runs.start > 20:
            raise KeyboardInterrupt
        return play(self, runs)

    monkeypatch.setattr(Simulator, "play", interrupted)
    ran = motorpool("sim", write("duel.yaml", DUEL), "--runs", 10**6, "--workers", 1, "--json")
    seen = ran._replace(status=0).json
    assert ran.status == 130 and f"Stopped after {seen['runs']} runs" in ran.err
    assert seen["runs"] >= 20 and not seen["done"]


def test_workers_start_from_the_real_command(write):
    path = write("duel.yaml", DUEL)
    ran = process("sim", path, "--runs", 80_000, "--workers", 2, "--json")
    assert (ran.returncode, ran.stderr) == (0, b"")
    alone = motorpool("sim", path, "--runs", 80_000, "--workers", 1, "--json").out
    assert ran.stdout.decode().split() == alone.split()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--runs", 0], "number of runs"),
        (["--workers", 0], "number of workers"),
        (["--exact", "--runs", 5], "one or the other"),
        (["--replay", 0], "numbered from 1"),
    ],
)
def test_bad_options(write, options, message):
    assert message in motorpool("sim", write("chase.yaml", CHASE), *options).error
