"""Turns YAML text into a tree of nodes that know their lines."""

import re
from contextlib import suppress
from typing import Any

import yaml

MAX_DEPTH = 20

# YAML 1.1, which libyaml reads, takes these for line ends; 1.2 does not.
_OLD_BREAKS = re.compile("[\x85\u2028\u2029]")


class NotYamlError(Exception):
    def __init__(self, problem: str, line: int | None) -> None:
        self.problem, self.line = problem, line


class TooDeepError(Exception):
    pass


class _Libyaml(yaml.CSafeLoader):
    depth = 0

    def descend_resolver(self, current_node: Any, current_index: Any) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooDeepError

    def ascend_resolver(self) -> None:
        self.depth -= 1


def compose(text: str) -> Any:
    """The root node, or None. libyaml is fifteen times as fast as ruamel.yaml, but lacks corners
    of YAML 1.2 such as the anchor `&坦克`, so only ruamel.yaml may refuse a text."""
    if not _OLD_BREAKS.search(text):
        with suppress(yaml.YAMLError, ValueError):
            return yaml.compose(text, _Libyaml)
    return compose_in_full(text)


def compose_in_full(text: str) -> Any:
    from ruamel.yaml import YAML
    from ruamel.yaml.composer import MaxDepthExceededError
    from ruamel.yaml.error import YAMLError

    parser = YAML(typ="safe", pure=True)
    parser.max_depth = MAX_DEPTH
    try:
        return parser.compose(text)
    except MaxDepthExceededError:
        raise TooDeepError from None
    except (YAMLError, ValueError, AssertionError) as error:  # The last two: bad escapes, %YAML.
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise NotYamlError(problem.strip(), mark.line + 1 if mark else None) from None
