"""Checks that a ruleset explains itself, and holds up under tactics, random play and edits."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from msgspec import inspect as mi

from motorpool.engine.actions import Action, menu, summary
from motorpool.engine.commands import command, parse
from motorpool.engine.convert import fields_of
from motorpool.engine.encounter import GM_HELP, Encounter
from motorpool.engine.ruleset import AnyRuleset
from motorpool.engine.secrets import SPECTATOR, named_in
from motorpool.engine.sheets import GM, AnyScene
from motorpool.engine.words import quote
from motorpool.errors import InputError, RefusedError


def check_ruleset(rules: AnyRuleset) -> None:
    """Every action, tactic and setting explains itself and cites the catalogue."""
    for kind in rules.actions:
        assert kind.__doc__ and kind.rule in rules.catalogue, f"{kind.verb} needs help and a rule"
    assert len({kind.verb for kind in rules.actions}) == len(rules.actions), "A verb is shared"
    for verb, kind in rules.verbs.items():
        taken = verb in GM_HELP if kind.by == GM else verb in ("dice", "always", "auto")
        assert not taken, f"'{verb}' is one of the engine's commands"
    assert rules.default_tactic in rules.tactics
    assert all(summary(type(tactic)) for tactic in rules.tactics.values())
    settings = fields_of(rules.scene_type)["settings"].type
    assert isinstance(settings, mi.StructType)
    for setting in fields_of(settings.cls).values():
        assert setting.description and setting.hints.rule in rules.catalogue, setting.name
    assert "SetType" not in repr(mi.type_info(rules.state_type)), "A state holds no sets"


def check_tactics(scene: AnyScene, seed: int, commands: int = 150) -> None:
    """Tactics choose legal actions and leave the state alone, and a seed gives one game."""
    logs = []
    for _ in range(2):
        with closing(Encounter.new(scene, seed)) as encounter:
            for _ in range(commands):
                if encounter.ending:
                    break
                before = encounter.game.key()
                assert encounter.game.choose() == encounter.game.choose()
                assert encounter.game.key() == before, "A tactic changed the state"
                encounter.play_turn()
            _check_state(encounter)
            logs.append(encounter.log())
    assert logs[0] == logs[1]


def check_random_play(
    scene: AnyScene, seed: int, commands: int = 60, *, edits: float = 0.1, thorough: bool = True
) -> int:
    """Play random legal commands with GM edits among them, and give how many were played.

    Offered actions are accepted and refused ones change nothing. If `thorough`, also: undo,
    redo and reopening restore the state, and no player's view holds a secret.
    """
    random = Random(seed)
    with closing(Encounter.new(scene, seed)) as encounter:
        for played in range(commands):
            if encounter.ending and random.random() < 0.5 and played > commands // 2:
                break
            before = encounter.game.key()
            text = _play_one(encounter, random, edits)
            if text is None:
                break
            _check_state(encounter, text)
            if thorough and text:
                _check_undo(encounter, before)
                _check_secrets(encounter, random)
        if thorough:
            _check_reopening(encounter)
    return played + 1


def _play_one(encounter: Encounter, random: Random, edits: float) -> str | None:
    """The command that was applied; blank if one was refused, None if play is over."""
    game = encounter.game
    if not game.scene.piece or not game.state.turns.now:
        assert encounter.ending or encounter.game.rules.ending(game), "Nobody can act"
        return None
    if encounter.ending:
        return _must(encounter, "gm play-on")
    if random.random() < edits:
        return _may(encounter, random.choice(list(_edits(encounter, random))))
    before = game.key()
    options = menu(game, game.state.turns.now)
    assert any(option.legal for option in options), f"{game.state.turns.now} has no action"
    if random.random() < 0.15:
        options += menu(game, random.choice([GM, *game.scene.piece]))
    assert game.key() == before, "Offering actions changed the state"
    if refused := [pair for option in options for pair in option.refused]:
        action, refusal = random.choice(refused)
        assert refusal.rule in ("", *game.rules.catalogue), refusal
        assert not _may(encounter, _text(encounter, action)), f"{action} was refused, yet played"
        if random.random() < edits and not action.refusal(game, forced=True):
            return _must(encounter, f"gm force {command(action)}")
    if random.random() < 0.3:
        return _must(encounter, _text(encounter, game.choose()))
    action = random.choice(random.choice([option for option in options if option.legal]).legal)
    text = _text(encounter, action)
    encounter.apply(text, pause=True)
    while question := encounter.question:
        assert game.key() == before, "A paused action changed the state"
        encounter.apply(f"@ {quote(random.choice(question.options or ('default',)))}", pause=True)
    return text


def _text(encounter: Encounter, action: Action) -> str:
    text = command(action)
    assert parse(encounter.game, text) == action, f"'{text}' does not read back as {action}"
    return text


def _must(encounter: Encounter, text: str) -> str:
    encounter.apply(text)
    return text


def _may(encounter: Encounter, text: str) -> str:
    before = (encounter.revision, encounter.game.key())
    try:
        return _must(encounter, text)
    except (InputError, RefusedError):
        assert (encounter.revision, encounter.game.key()) == before, f"'{text}' changed the game"
        return ""


def _edits(encounter: Encounter, random: Random) -> Iterator[str]:
    game = encounter.game
    name = random.choice(list(game.scene.piece))
    who, is_vehicle = quote(name), name in game.scene.vehicle
    yield from (f"gm {verb} {who}" for verb in ("remove", "turn", "hide", "reveal", "open"))
    yield f"gm modifier {who} {random.randint(-4, 4)} luck"
    yield f"gm check {who} 2d6 dc 7"
    yield f"gm move {who} {random.randint(0, 6)},{random.randint(0, 1)}"
    sheet = msgspec.to_builtins(game.scene.piece[name]) | {"name": f"Extra {encounter.revision}"}
    sheet |= {"pilot": f"Hand {encounter.revision}"} if is_vehicle else {"pilots": False}
    yield f"gm add {'vehicle' if is_vehicle else 'person'} {msgspec.json.encode(sheet).decode()}"
    state = (game.state.vehicles if is_vehicle else game.state.people)[name]
    for key, value in random.choices(list(msgspec.structs.asdict(state).items()), k=3):
        yield f"gm set {who} {key} {_another(value, encounter, random)}"
    yield f"gm set {who} {'pilot' if is_vehicle else 'aboard'} {_another('', encounter, random)}"


def _another(value: Any, encounter: Encounter, random: Random) -> str:
    if isinstance(value, bool):
        return str(not value)
    if isinstance(value, int | float):
        return str(random.choice([-1, 0, 1, value // 2, value + 3]))
    return quote(random.choice(["", *encounter.game.scene.piece]))


def _check_state(encounter: Encounter, text: str = "") -> None:
    game = encounter.game
    assert not (faults := list(game.rules.faults(game))), f"After '{text}': {faults}"
    assert game.state.vehicles.keys() == game.scene.vehicle.keys()
    assert game.state.people.keys() == game.scene.person.keys()
    assert game.copy().state == game.state, f"After '{text}', the state does not fit its types"
    for line in encounter.log(last=1 if text else None):
        assert {line.rule, *line.also} <= {"", *game.rules.catalogue}, f"Not a rule: {line}"


def _check_undo(encounter: Encounter, before: bytes) -> None:
    after, scene = encounter.game.state, encounter.game.scene
    encounter.apply("gm undo")
    assert encounter.game.state == encounter.game.with_key(before).state
    encounter.apply("gm redo")
    assert (encounter.game.state, encounter.game.scene) == (after, scene)


def _check_secrets(encounter: Encounter, random: Random) -> None:
    encounter.view()
    seat = random.choice([SPECTATOR, *encounter.game.scene.person])
    sight, view = encounter.sight(seat), encounter.view(seat)
    options = encounter.options(seat=seat)
    offered = [[*option.legal, *option.refused] for option in options]
    sent = msgspec.json.encode([msgspec.structs.replace(view, title=""), offered]).decode()
    leaked = named_in(sent, encounter.game.scene.piece) & sight.unseen - {*sight.game.scene.sides}
    assert not leaked, f"{seat or 'A spectator'} is shown {leaked}"
    for card in view.cards:
        if not sight.knows(card.name):
            assert card.health is None and not any(fact.secret for fact in card.facts)


def _check_reopening(encounter: Encounter) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(encounter.fork()) as twin:
        twin.save_as(path := Path(folder) / "game.motorpool")
        with closing(Encounter.open(path)) as again:
            assert again.game.state == encounter.game.state
            assert (again.view(), again.log()) == (encounter.view(), encounter.log())
