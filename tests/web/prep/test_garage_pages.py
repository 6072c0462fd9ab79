import json

from playwright.sync_api import expect

from tests.rulesets.starfinder.importers import samples
from tests.web.prep.pointing import check_usable, choose, error_beside, fill, press, ready, section

NAME = 'Niccolò "Drift" <b>3 郑吒'


def test_a_sheet_is_typed_deleted_and_restored(server, visit):
    page = ready(visit(server.url("/garage")))
    press(page, "New sheet")
    press(page, "Vehicle for Starfinder")
    ready(page, "/garage/edit")
    for label, typed in (("Name", NAME), ("HP", "lots"), ("Hardness", "-2")):
        fill(page, label, typed)
    expect(error_beside(page, "HP")).to_have_text("Expected a whole number, not 'lots'.")
    expect(error_beside(page, "Hardness")).to_have_text("Must be at least 0, not -2.")
    page.reload()
    ready(page)
    expect(page.get_by_label("HP", exact=True)).to_have_value("lots")
    check_usable(page)
    fill(page, "HP", "44")
    fill(page, "Hardness", "")
    derived = page.get_by_role("region", name="In play")
    expect(derived).to_contain_text("44, broken at 22")
    press(page, "Add weapon")
    fill(page, "Damage", "2d8")
    expect(derived).to_contain_text("2d8")
    press(page, "Save")
    expect(page.get_by_text("Saved as")).to_be_visible()

    section(page, "Garage", "/garage")
    fill(page, "Search", "drift 郑")
    expect(page.get_by_role("listitem")).to_have_count(1)
    check_usable(page)
    press(page, f"Delete {NAME}")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    press(page, "Trash")
    press(page, "Restore")
    expect(page.get_by_role("listitem")).to_contain_text(NAME)


def test_a_failed_import_loses_nothing_and_spoils_no_other(server, visit):
    page = ready(visit(server.url("/garage/import"), phone=True, dark=True))
    fill(page, "Paste a stat block or a sheet", "my notes so far")
    expect(page.get_by_role("heading", name="Not read: The pasted text")).to_be_visible()
    files = {
        "skiff.json": json.dumps(samples.skiff()).encode(),
        "smuggler.json": json.dumps(samples.smuggler()).encode(),
        "mole.txt": samples.MOLE.encode("utf-8-sig"),
        "photo.json": b"\xff\xd8\xff",
    }
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_text("photo.json is not UTF-8 text")).to_be_visible()
    check_usable(page)
    page.get_by_role("checkbox", name="Marsh Mole").click()
    press(page, "Keep 2")
    ready(page, "/garage$")
    for actor in (samples.skiff(), samples.smuggler()):
        expect(page.get_by_role("link", name=actor["name"])).to_be_visible()
    expect(page.get_by_role("link", name="Marsh Mole")).to_have_count(0)
    page.goto(server.url("/garage/import"))
    expect(page.get_by_label("Paste a stat block")).to_have_value("my notes so far")


def test_rolls_are_explained_and_compared(server, visit):
    page = ready(visit(server.url("/dice")))
    fill(page, "Roll 1", "2d6")
    expect(page.get_by_text("the sum of 2 six-sided dice")).to_be_visible()
    expect(page.get_by_title("7: 2d6 16.67%")).to_be_visible()
    press(page, "Compare another")
    fill(page, "Roll 2", "7d10>8")
    expect(error_beside(page, "Roll 2")).to_contain_text(">=9")
    fill(page, "Roll 2", "d20")
    fill(page, "Result needed", "10")
    expect(page.get_by_role("row", name="2d6")).to_contain_text("16.7%")
    expect(page.get_by_role("row", name="d20")).to_contain_text("55.0%")
    choose(page, "The chance of", "Each result or more")
    expect(page.get_by_title("12 or more: 2d6 2.78%, d20 45.00%")).to_be_visible()
    check_usable(page)
    page.reload()
    expect(page.get_by_label("Roll 2", exact=True)).to_have_value("d20")
