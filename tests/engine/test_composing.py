"""The fast parser must agree with the YAML 1.2 one on whatever both read."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from motorpool.engine.composing import NotYamlError, TooDeepError, compose, compose_in_full
from motorpool.engine.files import Document
from motorpool.engine.scenes import examples

BITS = [*"ab1 ~?:-,[]{}#'\"|>.\\车\u2028", "null", ": ", "- ", "\n", "\n  ", "\r\n", "&x ", "*x "]


def plain(node):
    if node is None or node.id == "scalar":
        return None if node is None or str(node.tag).endswith(":null") else node.value
    if node.id == "sequence":
        return [plain(item) for item in node.value]
    return [(plain(key), plain(item)) for key, item in node.value]


@pytest.mark.filterwarnings("ignore::ruamel.yaml.error.ReusedAnchorWarning")
@settings(max_examples=500)
@given(st.lists(st.sampled_from(BITS), max_size=12).map("".join))
@example("[12:30, who?, no, ~]")
def test_both_parsers_read_alike(value):
    text = f"key: {value}\n"
    with suppress(NotYamlError, RecursionError):
        expected = plain(compose_in_full(text))
        assert plain(compose(text)) == expected


def test_both_parsers_read_the_bundled_scenes_alike():
    for file in examples().values():
        text = file.read_text(encoding="utf-8")
        assert plain(compose(text)) == plain(compose_in_full(text))


def test_an_anchor_may_be_chinese():
    assert Document("a: &坦克 1\nb: *坦克", "x").data == {"a": "1", "b": "1"}


@pytest.mark.parametrize("read", [compose, compose_in_full])
def test_both_parsers_stop_at_20_levels(read):
    assert read("[" * 20 + "]" * 20)
    for depth in (21, 5000):
        with pytest.raises(TooDeepError):
            read("[" * depth + "]" * depth)
