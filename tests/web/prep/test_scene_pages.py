import re

import pytest
from playwright.sync_api import expect

from motorpool.analysis.forecast import forecast
from motorpool.engine.scenes import load_scene
from tests.web.prep.pointing import (
    add,
    check_usable,
    choose,
    error_beside,
    fill,
    holds,
    key,
    new_scene,
    pick,
    press,
    ready,
    section,
    stroke,
    the_file,
    tool,
)
from tests.web.tapping import tap

SKIMMER = """\
Reed Skimmer
Item Level 3; Price 1,900
Large land vehicle (5 ft. wide, 10 ft. long, 4 ft. high)
Speed 25 ft., full 450 ft., 50 mph
EAC 13; KAC 15; Cover partial cover
HP 31 (15); Hardness 5
Attack (Collision) 5d4 (DC 12)
Modifiers +1 Piloting, –1 attack (–3 at full speed)
Passengers 1 plus 1 prisoner(s)
"""
BY_HAND = """\
# For Friday
ruleset: derby
title: By hand
line: 4  # a short one
vehicles:
  # ours
  - {name: Wasp, side: red, hull: 8, engine: 2}
  # theirs
  - from: ../derby/vehicles/ox.yaml
    name: Ox
    side: blue
"""


def write(server, file, text):
    path = server.home / "garage" / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def saved(page, server):
    press(page, "Save")
    state = page.get_by_text("Saved as")
    expect(state).to_be_visible()
    return load_scene(server.home / "garage" / state.inner_text().split()[-1]).scene


def test_from_an_empty_garage_to_a_balanced_printed_running_chase(server, visit):
    page = ready(visit(server.url("/garage")))
    expect(page.get_by_text("Nothing of your own yet")).to_be_visible()
    page.get_by_role("link", name="Import").click()
    ready(page, "/import")
    fill(page, "Paste a stat block or a sheet", SKIMMER)
    expect(page.get_by_text("'plus 1 prisoner(s)' is not counted")).to_be_visible()
    assert not list(server.home.glob("garage/starfinder/**/*.yaml"))
    press(page, "Keep 1")
    ready(page, "/garage$")

    section(page, "Scenes", "/scenes")
    new_scene(page, "Starfinder", "Chase")
    add(page, "skimmer")
    pick(page, "Change pilot", "Ana")
    page.locator("summary", has_text=re.compile("^Ana")).click()
    fill(page, "Piloting", "6")
    holds(page, "piloting: 6")
    add(page, "3 × bike")
    fill(page, "Title", "Marsh run")
    holds(page, "Marsh run")
    tool(page, "Hazard")
    page.locator('[data-stop="2"]').click(force=True)
    holds(page, "hazard")

    balance = page.get_by_role("region", name="Balance")
    expect(balance.locator(".endings")).to_contain_text("Caught")
    key(balance, "Find a change")
    expect(balance.locator(".proposal").first).to_be_visible(timeout=300_000)
    expect(balance.get_by_role("button", name="Find a change")).to_be_visible(timeout=300_000)
    expect(balance.locator(".proposal").first).not_to_contain_text("Ana")
    key(balance, "Apply")
    expect(balance.get_by_role("columnheader", name="Before the change")).to_be_visible()
    check_usable(page)

    key(balance, "Watch a typical run")
    press(page, "To the end")
    expect(page.get_by_role("log")).to_contain_text("The scene ends")
    press(page, "Close")

    with page.expect_popup() as opened:
        page.get_by_role("link", name="Print").click()
    expect(opened.value.get_by_role("heading", name="Ana").first).to_be_visible()
    assert opened.value.pdf().startswith(b"%PDF")

    press(page, "Play")
    page.wait_for_url(re.compile("/game/"))
    expect(page.locator('.token[data-name="Dune bike 3"]')).to_be_visible()
    scene = load_scene(server.home / "garage/scenes/marsh-run.yaml").scene
    assert forecast(scene, runs=1500, seed=9).chance("escaped").p == pytest.approx(0.6, abs=0.1)

    tap(page, "More")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Print").click()
    expect(opened.value.get_by_role("heading", name="Reed Skimmer").first).to_be_visible()
    page.get_by_role("link", name="Keep for next time").click()
    ready(page, "/garage/keep")
    expect(page.get_by_text("Updates its sheet in the garage")).to_be_visible()
    check_usable(page)
    press(page, "Keep in the garage")
    expect(page.get_by_role("link", name=re.compile("Reed Skimmer"))).to_contain_text("With Ana")


def built(server, visit, game, mode, ours, theirs):
    page = ready(visit(server.url("/scenes")))
    new_scene(page, game, mode)
    add(page, ours)
    add(page, theirs)
    expect(page.locator(".endings")).to_be_visible()
    return page


def plays(page):
    press(page, "Play")
    page.wait_for_url(re.compile("/game/"))
    expect(page.locator(".token").first).to_be_visible()


def test_a_sails_chase_with_a_range_and_a_house_rule(server, visit):
    page = built(server, visit, "Sails", "Chase", "stagecoach", "2 coursers")
    page.locator('.token[data-name="Courser 1"]').drag_to(
        page.locator('[data-stop="3"]'), force=True
    )
    holds(page, "range: far")
    press(page, "House rules")
    expect(page.get_by_text("Our default").first).to_be_visible()
    fill(page, "Success min", "5")
    holds(page, "success_min: 5")
    scene = saved(page, server)
    assert (scene.settings.success_min, scene.ranges[0].range) == (5, "far")
    plays(page)


def test_an_infinite_horror_fight_with_an_obstacle_and_an_ambush(server, visit):
    page = built(server, visit, "Infinite Horror", "Fight", "van", "2 x courier")
    page.get_by_role("checkbox", name="Hidden").click()
    holds(page, "hidden: true")
    choose(page, "Tactic", "Rammer")
    holds(page, "tactic: rammer")
    tool(page, "Obstacle")
    stroke(page, (0.4, 0.1), (0.5, 0.2))
    holds(page, "obstacles")
    scene = saved(page, server)
    assert len(scene.obstacles) == 1
    assert {one.tactic for one in scene.vehicles if one.hidden} == {"rammer"}
    plays(page)


def test_a_lur_asko_battle_with_ground_painted_and_erased(server, visit):
    page = built(server, visit, "Lur-Asko", "Scene", "lancer", "assault gun")
    for brush, written in (("Barrier", "barriers"), ("Road", "terrain")):
        tool(page, brush)
        page.locator('[data-stop="4"]').click(force=True)
        holds(page, written)
    tool(page, "Erase")
    page.locator('[data-stop="4"]').click(force=True)
    holds(page, r"terrain: \[\]")
    press(page, "Undo")
    holds(page, "road: true")
    scene = saved(page, server)
    assert (scene.ground(1).road, scene.barriers[0].step) == (True, 4)
    plays(page)


def test_a_file_written_by_hand_keeps_its_comments_and_outlives_a_restart(server, visit, derby):
    write(server, "derby/vehicles/ox.yaml", "name: Ox\nhull: 14\n")
    file = write(server, "scenes/friday.yaml", BY_HAND)
    page = ready(visit(server.url("/scenes/edit?file=scenes/friday.yaml")))
    expect(page.get_by_text("Exact odds")).to_be_visible()
    page.locator("summary", has_text="Ox").click()
    page.get_by_text("Statistics", exact=True).click()
    expect(page.get_by_label("Hull")).to_have_attribute("placeholder", "14")
    fill(page, "Engine", "12")
    expect(error_beside(page, "Engine")).to_have_text("Must be at most 9, not 12.")
    page.close()

    server.kill()
    server.start()
    page = ready(visit(server.url("/scenes")))
    page.get_by_role("link", name="Unsaved changes").click()
    ready(page, "/edit")
    press(page, "Show me")
    expect(page.get_by_label("Engine")).to_have_value("12")
    assert file.read_text(encoding="utf-8") == BY_HAND
    fill(page, "Engine", "3")
    holds(page, "engine: 3")
    expect(page.get_by_text("Exact odds")).to_be_visible()
    choose(page, "Compare with", "The saved file")
    expect(page.get_by_role("columnheader", name="The saved file")).to_be_visible()
    key(page, "Stop comparing")
    expect(page.locator(".endings")).to_be_visible()
    saved(page, server)
    assert file.read_text(encoding="utf-8") == BY_HAND + "    engine: 3\n"

    press(page, "More")
    page.get_by_role("menuitem", name="Earlier versions").click()
    page.get_by_text("Version 1").click()
    press(page, "Go back to this")
    expect(the_file(page)).to_have_value(BY_HAND)


def test_inherited_crew_and_carried_damage_show_under_any_name(server, visit):
    ours, theirs, pilot = "郑吒的摩托", 'Niccolò "Drift" <3', "<script>throw 1</script>"
    write(server, "starfinder/vehicles/moto.yaml", f"name: {ours}\nhp: 30\ncurrent_hp: 7\n")
    write(server, "starfinder/vehicles/drift.yaml", f"name: {theirs}\npilot: {pilot}\n")
    scene = f"""\
ruleset: starfinder
mode: chase
vehicles:
  - {{name: {ours}, side: us, role: quarry, zone: 1, hp: 30, pilot: Bo}}
  - {{from: ../starfinder/vehicles/drift.yaml, side: them, role: pursuer}}
"""
    write(server, "scenes/names.yaml", scene)
    page = ready(visit(server.url("/scenes/edit?file=scenes/names.yaml")))
    expect(page.get_by_text(f"Damage here differs from the garage's: {ours}.")).to_be_visible()
    press(page, "Use the garage's")
    holds(page, "current_hp: 7")
    expect(page.get_by_text("Damage here differs")).to_have_count(0)
    page.locator("summary", has_text=theirs).click()
    expect(page.get_by_role("group", name="Aboard")).to_contain_text(pilot)
    press(page, "Edit them in this scene")
    holds(page, "throw 1")
    printed = page.request.get(page.url.replace("/scenes/edit", "/print/scene")).text()
    assert ("&lt;script&gt;throw 1" in printed, pilot in printed) == (True, False)


def test_a_dropped_scene_reads_nothing_outside_the_garage(server, visit):
    (server.home / "ox.yaml").write_text("name: Private\n", encoding="utf-8")
    text = BY_HAND.replace("../derby/vehicles/", "../../")
    page = ready(visit(server.url("/scenes")))
    dropped = {"name": "a.yaml", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(dropped)
    ready(page, "/edit")
    expect(page.get_by_role("alert")).to_contain_text("outside the garage")
    expect(page.get_by_role("button", name="Play")).to_be_disabled()
    printed = page.request.get(page.url.replace("/scenes/edit", "/print/scene"))
    assert (printed.status, "outside the garage" in printed.text()) == (400, True)

    press(page, "Text")
    fill(page, "The file", "title: [")
    expect(error_beside(page, "The file")).to_contain_text("not valid YAML")
    page.reload()
    expect(the_file(page)).to_have_value("title: [")


def test_a_long_forecast_can_be_stopped_and_fits_a_phone(server, visit):
    page = ready(visit(server.url("/scenes"), phone=True, dark=True))
    check_usable(page)
    new_scene(page, "Starfinder", "Ambush at Cinder Gap")
    expect(page.get_by_text("Sharpening")).to_be_visible()
    key(page, "Stop")
    expect(page.get_by_text(re.compile(r"Stopped: [\d,]+ runs"))).to_be_visible()
    page.locator("summary", has_text="Transport").click()
    expect(page.get_by_label("Side")).to_have_value("crew")
    check_usable(page)


def test_a_crowd_waits_in_folds_and_a_new_piece_is_still_shown(server, visit):
    cars = "".join(f"  - {{name: Car {n}, side: red, hull: 8, engine: 2}}\n" for n in range(1, 36))
    write(server, "scenes/crowd.yaml", f"ruleset: derby\nvehicles:\n{cars}")
    page = ready(visit(server.url("/scenes/edit?file=scenes/crowd.yaml")))
    expect(page.locator(".cast .card")).to_have_count(30)
    expect(page.get_by_text("5 more: Car 31 to Car 35")).to_be_visible()
    press(page, "Add a vehicle or person")
    press(page, "New vehicle")
    expect(page.locator(".cast").get_by_label("Name", exact=True)).to_have_value("New vehicle")
    expect(page.locator(".cast .card")).to_have_count(36)
