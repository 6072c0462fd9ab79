import pytest

from tests.cli.running import motorpool

pytestmark = pytest.mark.usefixtures("derby")

RAM = "gm start @ 6 @ 1  # Wasp first\nWasp ram Ox @ 4 @ swerve @ 6 3\n"


def hulls(report):
    return {name: car["hull"] for name, car in report["state"]["vehicles"].items()}


def test_a_script_stops_where_it_ends(write, home):
    report = motorpool("play", "derby-heat", "--script", write("s", RAM), "--json").json
    assert hulls(report) == {"Wasp": 7, "Ox": 10}
    assert (report["ending"], report["rounds"], report["turn"]) == (None, 1, "Ox")
    assert report["events"][-1]["rule"] == "DB-06"
    assert not home.exists()


def test_auto_goes_on_from_a_script_and_repeats_by_seed(write):
    script = write("s", RAM)
    scripted = motorpool("play", "derby-heat", "--script", script, "--json").json["events"]
    one, same, other = (
        motorpool("play", "derby-heat", "--script", script, "--auto", "--seed", seed, "--json").json
        for seed in (1, 1, 2)
    )
    assert one == same
    assert one["events"] != other["events"]
    assert one["events"][: len(scripted)] == scripted
    assert one["ending"] in ("red wins", "blue wins")


def test_show_gives_what_play_gave(tmp_path):
    save = tmp_path / "game.motorpool"
    played = motorpool("play", "derby-heat", "--auto", "--save", save, "--json").json
    before = save.read_bytes()
    assert motorpool("show", save, "--json").json == played
    text = motorpool("show", save).out
    assert all(event["text"] in text for event in played["events"])
    assert played["ending"] in text.splitlines()[-1]
    assert save.read_bytes() == before


def test_a_bad_script_changes_no_file(write, tmp_path):
    save, bad = tmp_path / "game.motorpool", write("bad.txt", "gm set Ox hull 1\nOx fly\n")
    assert (
        "bad.txt, line 2" in motorpool("play", "derby-heat", "--script", bad, "--save", save).error
    )
    assert not save.exists()
    motorpool("play", "derby-heat", "--script", write("s", RAM), "--save", save)
    before = save.read_bytes()
    assert "line 2" in motorpool("play", save, "--script", bad).error
    assert save.read_bytes() == before


def test_a_scene_and_a_save_are_told_apart(write, tmp_path):
    save = tmp_path / "game"
    motorpool("play", "derby-heat", "--save", save)
    assert "is a save" in motorpool("print", save, "--out", tmp_path / "x.html").error
    assert "is not a save" in motorpool("show", write("s.yaml", "ruleset: derby")).error


def test_save_never_overwrites(write):
    notes = write("notes.txt", "mine")
    assert "already exists" in motorpool("play", "derby-heat", "--auto", "--save", notes).error
    assert notes.read_text() == "mine"


def test_a_save_can_branch_into_a_new_file(write, tmp_path):
    old, new = tmp_path / "old.motorpool", tmp_path / "new.motorpool"
    motorpool("play", "derby-heat", "--script", write("s", RAM), "--save", old)
    motorpool("play", old, "--auto", "--save", new)
    assert motorpool("show", old, "--json").json["ending"] is None
    assert motorpool("show", new, "--json").json["ending"]


def test_a_save_keeps_its_seed(tmp_path):
    save = tmp_path / "game.motorpool"
    motorpool("play", "derby-heat", "--seed", 1, "--save", save)
    assert "--seed" in motorpool("play", save, "--seed", 2).error


def test_a_save_reopens_mid_roll(tmp_path):
    save = tmp_path / "game.motorpool"
    motorpool("play", "derby-heat", "--real-dice", "--save", save, typed="6\n1\nram Ox\n4\n\n")
    assert "ram damage" in motorpool("show", save, "--json").json["waiting"]
    assert hulls(motorpool("play", save, "--json", typed="6 3\n").json) == {"Wasp": 7, "Ox": 5}


def test_play_at_the_prompt_is_kept_and_says_where(home):
    outs = [motorpool("play", "derby-heat", typed=f"gm set Ox hull {n}\n").out for n in (3, 4)]
    saves = sorted((home / "saves").iterdir(), key=lambda path: len(path.name))
    assert [hulls(motorpool("show", save, "--json").json)["Ox"] for save in saves] == [3, 4]
    assert all(str(save) in out for save, out in zip(saves, outs, strict=True))


def test_the_opening_rolls_are_saved_before_any_command(home):
    out = motorpool("play", "derby-heat", typed="look\nquit\ngm say late\n").out
    (save,) = (home / "saves").iterdir()
    events = motorpool("show", save, "--json").json["events"]
    assert events and all(event["text"] in out for event in events)
    assert "late" not in out


def test_a_bad_piped_line_fails_the_run_and_loses_nothing(tmp_path):
    save = tmp_path / "game.motorpool"
    ran = motorpool("play", "derby-heat", "--save", save, typed="Ox fly\ngm set Ox hull 3\n")
    assert ran.status == 1 and "'fly' is not an action" in ran.err
    assert hulls(motorpool("show", save, "--json").json)["Ox"] == 3


def test_a_seed_past_the_limit_is_refused():
    assert "A seed is at most" in motorpool("play", "derby-heat", "--seed", 10**30).error


def test_a_data_folder_that_cannot_be_written_is_said_once(home, tmp_path):
    home.write_text("a file in the way")
    ran = motorpool("play", "derby-heat", typed=f"drive\ndrive\nsave '{tmp_path / 'here'}'\n")
    assert ran.err.count("NOT being saved") == 1
    assert motorpool("show", tmp_path / "here", "--json").json["rounds"] == 2


def test_reinforcements_come_from_files_beside_the_scene(write):
    write("van.yaml", "name: Van\nhull: 21\n")
    scene = write("s.yaml", "ruleset: derby\nvehicles: [A, B]\n")
    report = motorpool("play", scene, "--json", typed="gm add vehicle {from: van.yaml}\n").json
    assert hulls(report)["Van"] == 21


def test_piped_commands_as_windows_writes_them():
    typed = "\ufeffgm set Ox hull 3\r\n\r\n# note\r\nGM SET wasp HULL 2\r\n"
    assert hulls(motorpool("play", "derby-heat", "--json", typed=typed).json) == {
        "Wasp": 2,
        "Ox": 3,
    }
    assert "not UTF-8" in motorpool("play", "derby-heat", typed=b"gm say \xff\n").err
