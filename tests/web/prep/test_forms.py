"""Every field of every game gets an input, without a browser."""

import pytest
from nicegui import Client, ui
from nicegui.page import page

from motorpool.engine import registry
from motorpool.engine.convert import fields_of
from motorpool.engine.scenes import examples
from motorpool.web.prep.cast import Cast
from motorpool.web.prep.drafts import Draft
from motorpool.web.prep.forms import Form, parsed, title_of
from motorpool.web.prep.garage import model_of, stock
from motorpool.web.prep.yamltext import listed


class EveryFold(set):
    def __contains__(self, key):
        return True


@pytest.fixture
def client():
    with Client(page("/")) as made:
        yield made
    made.delete()


def unfolded(draft):
    form = Form(draft, lambda: None)
    form.opened = EveryFold()
    return form


def inputs(client):
    return [one for one in client.elements.values() if isinstance(one, ui.input | ui.select)]


def labels(client):
    keys = (one.props.get("label") or getattr(one, "text", "") for one in client.elements.values())
    return set(keys)


@pytest.mark.parametrize("kind", ["vehicle", "person"])
@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_a_scene_offers_every_key_of_a_piece(garage, client, game, kind):
    key = "vehicles" if kind == "vehicle" else "people"
    draft = Draft.new(garage.shelf, "scenes", f"ruleset: {game}\n{key}: [Nameless]\n")
    Cast(garage, unfolded(draft)).scene_list()
    fields = fields_of(model_of(registry.ruleset(game), kind)).values()
    assert {title_of(field) for field in fields} <= labels(client)


@pytest.mark.parametrize("name", examples())
def test_an_example_shows_no_error_and_is_not_changed_by_showing(garage, client, name):
    text = examples()[name].read_text(encoding="utf-8")
    form = unfolded(Draft.new(garage.shelf, "scenes", text))
    fields = fields_of(form.draft.now.rules.scene_type)
    form.fields((), [one for key, one in fields.items() if key not in ("vehicles", "people")])
    assert inputs(client)
    assert [one.props["label"] for one in inputs(client) if one.props["error"]] == []
    assert form.draft.now.text == text


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_what_a_form_shows_reads_back_the_same(garage, client, game):
    for item in stock(game):
        form = unfolded(Draft.new(garage.shelf, game, garage.text(item.file)))
        Cast(garage, form).sheet_form((), item.kind)
        for path, (element, field) in form._inputs.items():
            if isinstance(element, ui.input) and (given := form.value(path)):
                assert listed(parsed(element.value, field)) == listed(given)
                assert not element.props["error"]
