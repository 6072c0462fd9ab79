"""The table names no game, so every bundled scene must work on it as it is."""

import pytest

from motorpool.engine import registry
from motorpool.engine.commands import command
from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import load_scene
from motorpool.engine.secrets import named_in
from motorpool.web import dialogs, forms, games, reinforcements
from motorpool.web.drafts import Draft
from motorpool.web.network import Network
from motorpool.web.screen import Screen, Tap
from motorpool.web.table import Table

SCENES = [name for rules in registry.rulesets() for name in rules.bundled("scenes")]


@pytest.fixture(params=SCENES)
def table(request, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("MOTORPOOL_HOME", str(tmp_path))
    games.keys.cache_clear()
    shared = Table(games.start_game(load_scene(request.param).scene, seed=2).split("/")[-1])
    yield shared
    shared.encounter.close()
    games.keys.cache_clear()
    assert not [record.exc_text for record in caplog.get_records("call")]


def screen_of(table, seat):
    screen = Screen(table, seat, "/home", Network(None, 1, list))
    screen.changes()
    return screen


def tap(screen, do, text="", **rest):
    screen.handle(Tap(do, screen.drawing, text, **rest))
    return "".join(screen.changes().values())


def test_each_legal_action_comes_back_unchanged_from_its_form(table):
    encounter = table.encounter
    for _ in range(6):
        for option in encounter.options():
            for action in option.legal[:3]:
                draft, form = Draft.of(action), {}
                for one in draft.controls(encounter.game):
                    if one.switch:
                        form[one.field.name] = ["on"] * (one.values == ["True"])
                    else:
                        form[one.field.name] = one.values if one.choices else [" ".join(one.values)]
                draft.fill(form)
                assert draft.action(encounter.game) == action
        if not encounter.ending:
            encounter.play_turn()


def test_a_seat_draws_every_action_and_piece_without_naming_the_unseen(table):
    encounter = table.encounter
    for _ in range(3):
        game = encounter.game
        seat = game.rules.operator(game, game.state.turns.now)
        screen, drawn = screen_of(table, seat), []
        for option in filter(lambda one: one.legal, encounter.options(seat=seat)):
            drawn.append(tap(screen, "choose", command(option.legal[0])))
            assert f'data-mode="draft {option.kind.verb}"' in drawn[-1]
            drawn.append(tap(screen, "tap", place=(3, 1)))
        tap(screen, "back")
        drawn += [tap(screen, "open", f"piece {name}") for name in game.scene.piece]
        assert not named_in("".join(drawn), game.scene.piece) & encounter.sight(seat).unseen
        if not encounter.ending:
            encounter.play_turn()


def test_the_gm_can_open_each_dialog_and_set_each_value_as_it_is_shown(table):
    gm, game = screen_of(table, "gm"), table.encounter.game
    pieces = [next(iter(game.scene.vehicle)), *list(game.scene.person)[:1]]
    about = {"rule": next(iter(game.rules.catalogue)), "piece": pieces[0], "invite": pieces[-1]}
    for name in dialogs.FOR_GM:
        assert "dialog-title" in tap(gm, "open", f"{name} {about.get(name, '')}")
    states = game.state.vehicles | game.state.people
    shown = [({"whole": "settings"}, forms.values(game.scene.settings))]
    shown += [({"who": name}, forms.values(states[name])) for name in pieces]
    shown += [({"who": name}, forms.values(game.scene.piece[name], "sheet.")) for name in pieces]
    trial = table.encounter.fork()
    for target, values in shown:
        for one in values:
            trial.apply(forms.GM_FORMS["set"](game, target | {"path": one.path, "value": one.text}))
    assert (trial.game.scene, trial.game.state) == (game.scene, game.state)


def test_whatever_is_offered_as_reinforcements_can_join(table):
    game = table.encounter.game
    for group, offers in reinforcements.offers(game).items():
        for name in list(offers)[:3]:
            trial = table.encounter.fork()
            trial.apply(reinforcements.command(game, {"source": f"{group}/{name}", "count": "1"}))
            assert trial.game.scene.piece.keys() > game.scene.piece.keys()


@pytest.mark.parametrize("table", SCENES[:1], indirect=True)
def test_a_game_that_cannot_be_drawn_can_still_be_undone(table, monkeypatch, caplog):
    rules = table.encounter.game.rules
    board = rules.board
    monkeypatch.setattr(rules, "board", lambda game: game.state.turns.round < 9 and board(game))
    table.encounter.apply("gm set state turns.round 9")
    monkeypatch.setattr(caplog.handler, "emit", lambda record: None)
    gm = Screen(table, "gm", "/home", Network(None, 1, list))
    assert "Undo the last command" in gm.changes()["act"]
    assert "Round 1" in tap(gm, "command", "gm undo")


@pytest.mark.parametrize(
    ("scene", "name", "figure"),
    [
        ("lurasko-dogfight", "Kestrel 1", "aircraft"),
        ("infinite-robot-duel", "青鸾", "robot"),
        ("sails-narrows", "Moray", "boat"),
    ],
)
def test_a_token_looks_like_its_vehicle(scene, name, figure):
    tokens = Encounter.new(load_scene(scene).scene, 1).view().board.tokens
    assert {token.name: token.figure for token in tokens}[name] == figure
