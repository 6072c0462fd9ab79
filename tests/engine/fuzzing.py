"""Mangles the bundled scenes, sheets and commands. Each case may raise only our own errors."""

import json
from contextlib import closing, suppress
from functools import cache

import msgspec

from motorpool.cli.prompt import panels
from motorpool.cli.prompt.screen import Size
from motorpool.engine import registry
from motorpool.engine.actions import legal_actions
from motorpool.engine.commands import command, usage
from motorpool.engine.convert import describe, fields_of
from motorpool.engine.encounter import GM_HELP, Encounter
from motorpool.engine.files import Document
from motorpool.engine.scenes import build_scene, load_scene, read_sheet
from motorpool.engine.scripts import run_script
from motorpool.engine.secrets import SPECTATOR
from motorpool.engine.words import quote, split
from motorpool.errors import MotorpoolError

NUMBERS = ["0", "-1", "1", "2", "0.5", "1e-9", "99", "1000", "99999", "1e9", "-1e9", "1e999"]
ODD = ["", "none", "true", "nan", "x", "郑", "²", "{0}", "1d6", "999d9999", "1/0", "9" * 5000]
SHAPES = [None, [], {}, [[]], ["1e9", "-1e9"], ["0", "0"], [None], {"name": "x"}, {"1": "1"}]


@cache
def bundled(game, folder):
    files = registry.ruleset(game).bundled(folder).items()
    return {name: json.dumps(Document(f.read_text("utf-8"), name).data) for name, f in files}


@cache
def scene_called(name):
    return load_scene(name).scene


def inner_keys(model):
    """Each key of a model, as a path, with those of the models inside it."""
    for key, field in fields_of(model).items():
        yield (key,)
        inner = describe(getattr(field.type, "item_type", field.type)).type
        if hasattr(inner, "cls") and key not in ("vehicles", "people"):
            yield from ((key, other) for other in fields_of(inner.cls))


def mangle(data, rules, random):
    """Change, drop or add one key somewhere in a file's data."""
    places = [data]
    for place in places:
        inside = place.values() if isinstance(place, dict) else place
        places += [one for one in inside if isinstance(one, dict | list) and one]
    place = random.choice(places)
    value = json.loads(json.dumps(random.choice(random.choice([NUMBERS] * 4 + [ODD, SHAPES]))))
    key = random.choice(list(place) if isinstance(place, dict) else range(len(place)))
    if isinstance(place, list) or random.random() < 0.4:
        place[key] = value
    elif random.random() < 0.15:
        del place[key]
    else:
        models = (rules.scene_type, rules.vehicle_type, rules.person_type)
        model = max(models, key=lambda one: len(place.keys() & fields_of(one)) + random.random())
        key, *rest = random.choice(list(inner_keys(model)))
        place[key] = {rest[0]: value} if rest else value


def look_and_play(encounter, turns):
    """A game that was accepted can be shown to anyone, and tactics can play it."""
    encounter.view(SPECTATOR)
    panels.summary(encounter.view(), Size(100, 50))
    with suppress(MotorpoolError):
        encounter.options()
        for _ in range(turns):
            encounter.play_turn()


def scene_case(game, random, note):
    data = json.loads(random.choice(list(bundled(game, "scenes").values())))
    for _ in range(random.randint(1, 2)):
        mangle(data, registry.ruleset(game), random)
    note(json.dumps(data))
    try:
        encounter = Encounter.new(build_scene(data).scene, 1)
    except MotorpoolError:
        return False
    with closing(encounter):
        look_and_play(encounter, 12)
    return True


def sheet_case(game, random, note):
    data = json.loads(random.choice(list(bundled(game, "stock").values())))
    mangle(data, registry.ruleset(game), random)
    note(text := json.dumps(data))
    try:
        rules, sheet, _ = read_sheet(text, "sheet.yaml")
    except MotorpoolError:
        return False
    return bool(msgspec.json.encode(rules.sheet_json(sheet)))


def settable(game, name):
    """Each field that `gm set` reaches on a piece, or on `scene` or `state`."""
    if name in ("scene", "state"):
        return [".".join(path) for path in inner_keys(type(getattr(game, name)))]
    state = game.state.vehicles.get(name) or game.state.people[name]
    paths = [("sheet", *path) for path in inner_keys(type(game.scene.piece[name]))]
    return [".".join(path) for path in (*inner_keys(type(state)), *paths)]


def odd_command(game, random):
    names = [quote(name) for name in game.scene.piece] or ["x"]
    pairs = [f"{random.choice(NUMBERS)},{random.choice(NUMBERS)}" for _ in range(3)]

    def word():
        shapes = [json.dumps(shape) for shape in SHAPES]
        return random.choice(random.choice([NUMBERS, NUMBERS, ODD, names, pairs, shapes])) or '""'

    now, kind = game.state.turns.now, random.random()
    if kind < 0.45:
        name = random.choice([*list(game.scene.piece)[:8], now or "state", "scene", "state"])
        return f"gm set {quote(name)} {random.choice(settable(game, name))} {word()}"
    if kind < 0.55:
        return f"gm {random.choice(list(GM_HELP))} {random.choice(names)} {word()}"
    legal = legal_actions(game, now) if now else []
    if kind < 0.75 and legal:
        words = [one.typed for one in split(command(random.choice(legal))).words]
        if words[2:] and random.random() < 0.7:
            words[random.randrange(2, len(words))] = word()
        return " ".join([*words, *(f"@ {word()}" for _ in range(random.randint(0, 1)))])
    action = random.choice(game.rules.actions)
    words = ["gm" if action.by == "gm" else f"gm force {random.choice([quote(now), *names])}"]
    for part in usage(action).split(" [")[0].split():
        words.append(word() if part.isupper() else random.choice(part.split("|")))
    for key, field in random.sample(list(fields_of(action).items()), 1):
        words += [] if field.required else [f"{key}={word()}"]
    return " ".join(words)


def commands_case(game, random, note):
    name = random.choice(list(bundled(game, "scenes")))
    note(name)
    accepted = False
    with closing(Encounter.new(scene_called(name), 1)) as encounter:
        for _ in range(25):
            before = encounter.game.key(), encounter.revision
            note(text := odd_command(encounter.game, random))
            try:
                list(run_script(encounter, text))
            except MotorpoolError:
                assert (encounter.game.key(), encounter.revision) == before
            else:
                accepted = True
                look_and_play(encounter, 2)
    return accepted


CASES = {"scenes": scene_case, "sheets": sheet_case, "commands": commands_case}
