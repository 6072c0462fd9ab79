"""Works out Foundry's arithmetic. A formula is parsed and walked, never run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

MAX_LENGTH = 500


def _lookup_range(value: float, result: float, *steps: float) -> float:
    for least, then in zip(steps[::2], steps[1::2], strict=True):
        if value >= least:
            result = then
    return result


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + 0.5),
    "abs": abs,
    "min": min,
    "max": max,
    "eq": operator.eq,
    "ne": operator.ne,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
    "ternary": lambda test, then, otherwise: then if test else otherwise,
    "lookupRange": _lookup_range,
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def work_out(formula: str, known: Mapping[str, float]) -> int | None:
    """The formula's value rounded down, or None if it needs dice or an `@name` not in `known`."""
    if len(formula) > MAX_LENGTH:
        return None
    try:
        text = re.sub(r"@([\w.]+)", lambda name: f"({known[name[1]]})", formula)
        text = re.sub(r"\[[^][]*\]|\bMath\.", "", text).strip()
        if re.search(r"[^\w\s.,()*/+-]|[\d.][^\W\d]", text):
            return None
        return math.floor(_walk(ast.parse(text, mode="eval").body))
    except (ArithmeticError, LookupError, RecursionError, SyntaxError, TypeError, ValueError):
        return None


def _walk(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.UnaryOp(op, operand):
            return float(_OPERATORS[type(op)](_walk(operand)))
        case ast.BinOp(left, op, right):
            return float(_OPERATORS[type(op)](_walk(left), _walk(right)))
        case ast.Call(ast.Name(name), arguments, []):
            return float(_FUNCTIONS[name](*map(_walk, arguments)))
    raise ValueError("not arithmetic")
