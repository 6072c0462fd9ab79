from random import Random

import pytest

from motorpool.engine import registry
from tests.engine.fuzzing import CASES


@pytest.mark.parametrize("game", registry.ruleset_ids())
@pytest.mark.parametrize(("kind", "tries"), [("scenes", 40), ("sheets", 40), ("commands", 6)])
def test_mangled_input_gives_a_result_or_our_own_error(game, kind, tries):
    """A failure's captured output ends with the input that caused it."""
    assert any([CASES[kind](game, Random(seed), print) for seed in range(tries)])  # noqa: C419
