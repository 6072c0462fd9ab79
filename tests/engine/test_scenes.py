from contextlib import suppress
from random import Random

import pytest

from motorpool.engine.scenes import load_scene, read_scene, read_sheet
from motorpool.errors import InputError
from tests.engine.heat import SCENE

CLEAN = """\
ruleset: derby
settings: {recoil: 2}
vehicles:
  - name: Wasp
    side: red
    hull: 12
    pilot: {name: Ana}
"""


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "# My scene\n\n---\n" + CLEAN + "\n\n",
        CLEAN.replace("ruleset: derby", "RuleSet: Derby").replace("hull", "HULL"),
        CLEAN.replace(": ", ":\u00a0").replace("  -", "  –"),
        CLEAN.replace("12", '"１２"').replace("{name: Ana}", "Ana").replace("pilot", "Driver"),
        CLEAN.replace("12", "12.0") + "    notes:\npeople:\n",
        CLEAN.replace(
            "    pilot: {name: Ana}\n", "people: [{name: Ana, aboard: wasp, pilots: yes}]"
        ),
    ],
)
def test_a_file_as_people_save_it(tmp_path, text):
    (tmp_path / "a.yaml").write_bytes(text.encode())
    assert load_scene(tmp_path / "a.yaml").scene == read_scene(CLEAN).scene


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hull", "hul", r"line 6: vehicles.hul: unknown key. Did you mean 'hull'\?"),
        ("12", "twelve", "line 6: vehicles.hull: expected a whole number, not 'twelve'"),
        ("12", "0", "line 6: vehicles.hull: must be at least 1"),
        ("side: red", "Hull: 3", "line 6: vehicles.hull: is given twice"),
        ("side: red", "hull: 3", "line 6: vehicles.hull: is given twice"),
        ("side: red", "tactic: wreckr", "line 5: .* Did you mean 'wrecker'"),
        ("side: red", "count: 501", "line 5: vehicles.count: must be at most 500"),
        ("side: red", "crew: 4", "line 5: vehicles.crew: expected people"),
        ("side: red", "from: gone.yaml", "line 5: vehicles.from: .*gone.yaml"),
        ("Ana}", "wasp}", "line 7: .*two pieces are called 'wasp'"),
        ("Ana}", "GM}", "line 7: .*'GM' is taken"),
        ("Ana}", '"A\\e[31m"}', "line 7: .*control character"),
        ("recoil", "recoyl", "line 2: settings.recoyl: unknown key"),
        ("derby", "darby", "line 1: ruleset: .* Did you mean 'derby'"),
        ("ruleset: derby", "", "needs a line 'ruleset:'"),
        ("    side", "\tside", "line 5: not valid YAML"),
        ("ruleset", "Part 3: The heat\nruleset", "line 1: Part 3: unknown key"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        read_scene(CLEAN.replace(old, new))


def test_names_stay_what_was_typed():
    scene = read_scene("{ruleset: derby, vehicles: [007, no, 1e3, 2027-01-02]}").scene
    assert list(scene.vehicle) == ["007", "no", "1e3", "2027-01-02"]


def test_from_reads_a_sheet_beside_the_scene_and_keys_override_it(tmp_path):
    (tmp_path / "ox.yaml").write_text("ruleset: derby\nname: Ox\nHull: 14\narmor: 6\n")
    (tmp_path / "a.yaml").write_text(
        "ruleset: derby\nvehicles:\n- {from: ox.yaml, hull: 3, count: 2}"
    )
    cars = load_scene(tmp_path / "a.yaml").scene.vehicles
    assert [(c.name, c.side, c.hull, c.armor) for c in cars] == [
        ("Ox 1", "Ox", 3, 6),
        ("Ox 2", "Ox", 3, 6),
    ]


def test_a_sheet_that_reads_from_itself_is_an_error(tmp_path):
    (tmp_path / "a.yaml").write_text("ruleset: derby\nvehicles: [{from: b.yaml}]")
    (tmp_path / "b.yaml").write_text("from: b.yaml")
    with pytest.raises(InputError, match="cannot be read here"):
        load_scene(tmp_path / "a.yaml")


def test_a_lone_sheet_must_be_unambiguous(derby):
    assert read_sheet("name: Ox\nhull: 3", "ox.yaml", derby).sheet.hull == 3
    with pytest.raises(InputError, match="Add 'ruleset:' and 'kind:'"):
        read_sheet("name: Ox", "ox.yaml", derby)


def test_anchors_and_merges_work():
    text = "ruleset: derby\nvehicles:\n- &car {name: A, hull: 3}\n- {<<: *car, name: B}"
    assert read_scene(text).scene.vehicle["B"].hull == 3


@pytest.mark.parametrize(
    "text",
    [
        "a: " + "[" * 5000 + "]" * 5000,
        "a: &a [*a]",
        "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(12)),
        SCENE + "#" * 500_000,
        "ruleset: derby\nvehicles: [{name: A, count: 500, crew: [{name: B, count: 500}]}]",
    ],
    ids=["deep", "circular", "aliases", "long", "crowded"],
)
def test_limits(text):
    with pytest.raises(InputError, match=r"limit|at most"):
        read_scene(text)


def test_files_that_are_not_text(tmp_path):
    (tmp_path / "a.yaml").write_bytes("name: Niccolò".encode("cp1252"))
    with pytest.raises(InputError, match="not UTF-8"):
        load_scene(tmp_path / "a.yaml")


def test_any_damage_to_a_scene_gives_a_scene_or_our_own_error():
    random, read = Random(1), 0
    junk = [
        *"{}[]:,-#&*!|>'\"%@`?\n\t\0 ",
        "~",
        "<<",
        "!!python/object",
        "1e999",
        ".nan",
        "%YAML 9.9\n",
        "\\U99999999",
        "null",
    ]
    for _ in range(600):
        text = random.choice([SCENE, CLEAN])
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(junk) + text[at + random.randrange(6) :]
        with suppress(InputError):
            read += bool(read_scene(text))
    assert 0 < read < 600


def test_json_that_is_no_sheet_is_called_that():
    with pytest.raises(InputError, match="is not a stat block"):
        read_sheet('{"a": 1}', "notes.json")
