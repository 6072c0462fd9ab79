import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

from motorpool.analysis.balance import proposals, propose
from motorpool.analysis.forecast import sampled
from motorpool.analysis.replay import replay
from motorpool.analysis.simulate import simulate
from motorpool.engine.files import Document
from motorpool.engine.scenes import load_scene, read_scene
from motorpool.errors import InputError
from motorpool.web.prep import balance
from motorpool.web.prep.yamltext import edited
from motorpool.web.work import streamed

DUEL = """\
ruleset: derby
line: 3
vehicles:
  - {name: Wasp, side: red, engine: 1}  # ours
  - {name: Ox, side: blue, engine: 1}
"""


def finish(coroutine):
    """In a thread, because Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_batches_are_the_forecasts_own_runs_in_order(derby):
    scene = read_scene(DUEL).scene
    total = balance.runs_for(scene, 0, 0.01)
    total.add(balance.runs_for(scene, total.runs, 0.01))
    assert total.ends == simulate(scene, balance.SEED, range(1, total.runs + 1)).ends


def test_frames_tell_the_whole_run(derby):
    scene = read_scene(DUEL).scene
    frames = balance.frames(scene, 7)
    assert [line for one in frames for line in one.lines] == replay(scene, balance.SEED, 7).log()
    assert (frames[0].view.round, frames[0].view.ending) == (1, None)
    assert frames[-1].view.ending


def test_an_applied_proposal_gives_the_chance_that_it_promised(derby):
    data = Document(DUEL, "").data
    found = propose(data, "red wins", 0.9)
    text = edited(DUEL, [balance.change_for(found, data)])
    assert "# ours" in text
    assert balance.exactly(read_scene(text).scene).chance("red wins") == found.chance


def test_figures_end_exact_where_they_can(monkeypatch):
    async def here(function, *args):
        return function(*args)

    async def all_of(scene):
        return [seen async for seen in balance.sharpening(scene)]

    monkeypatch.setattr(balance, "off_loop", here)
    monkeypatch.setattr(balance, "_solver", here)
    first, *_, last = finish(all_of(load_scene("starfinder-skyway").scene))
    assert (first.method, first.done, last.method, last.done) == ("sampled", False, "exact", True)


def test_a_search_in_another_process_reports_its_fault(tmp_path):
    async def run():
        async with aclosing(streamed(balance.search, tmp_path, "a.yaml", {}, "x", 0.5)) as steps:
            await anext(steps)

    with pytest.raises(InputError, match="a scene needs a line 'ruleset:'"):
        finish(run())


def test_the_opposition_is_changed_before_the_party(derby):
    data = Document(DUEL, "").data
    for side, theirs in (("red", "Ox"), ("blue", "Wasp")):
        found = proposals(data | {"party": side}, "red wins", 0.8)
        assert next(one.path for one in found if "." in one.path).split(".")[0] == theirs


def test_an_entry_named_only_by_its_file_is_searched_too(derby):
    data = Document(DUEL.replace("name: Ox", "from: ox.yaml"), "").data
    found = proposals(data, "red wins", 0.8, opener=lambda _: "name: Ox")
    assert ("vehicles", "2") in (one.steps[:2] for one in found)


def test_a_crowd_is_played_in_a_process_of_its_own(monkeypatch):
    async def first_figures(scene):
        async with aclosing(balance.sharpening(scene)) as steps:
            return await anext(steps)

    for name, value in (("CROWD", 1), ("_SETTLE_SECONDS", 0), ("off_loop", 0), ("_solver", 0)):
        monkeypatch.setattr(balance, name, value)
    scene = load_scene("starfinder-skyway").scene
    seen = finish(first_figures(scene))
    assert (
        seen.endings
        == sampled(
            scene, simulate(scene, 0, range(1, seen.runs + 1)), 0, seen.runs, done=False
        ).endings
    )
