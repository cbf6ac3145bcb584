"""Writing answers, and turning a player's into coordinates. The reading runs in the worker only."""

import random
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
import sympy

from ....services.maths import Unreadable
from ....services.maths.equivalence import equal
from ....services.maths.notation import level, without_fonts
from ....services.maths.reader import read_expression, read_list
from .kind import Secret

_LARGEST = 10**12


def write_sum(coefficients: Secret, terms: Sequence[str]) -> str:
    """A linear combination. A term is a product, or a quotient that starts with `1/`."""
    parts = []
    for coefficient, term in zip(coefficients, terms, strict=True):
        if coefficient:
            size = abs(coefficient)
            scaled = f"{size}{term[1:]}" if term == "1" or term.startswith("1/") else f"{size}*{term}"
            parts.append(f"{'-' if coefficient < 0 else '+'} {scaled.removeprefix('1*')}")
    text = " ".join(parts)
    return f"-{text[2:]}" if text.startswith("-") else text[2:] or "0"


def write_list(numbers: Iterable[int]) -> str:
    return f"[{', '.join(map(str, numbers))}]"


def integers(expressions: Iterable[Any]) -> Secret | None:
    """The values of the expressions, if each is exactly an integer."""
    found = []
    for expression in expressions:
        value = _number(expression)
        if value is None or not equal(expression, sympy.Integer(round(value))):
            return None
        found.append(round(value))
    return tuple(found)


def read_integers(text: str, letter: str, count: int) -> Secret | None:
    """A list, whose items may all be labelled, as in c2 = 5, c1 = 3."""
    text = without_fonts(level(text))
    label = re.compile(rf"\b{letter}(?:_?(\d)|_\{{(\d)\}}) ?[=:]")
    places = [int(plain or braced) for plain, braced in label.findall(text)]
    if places and sorted(places) != list(range(1, count + 1)):
        raise Unreadable(f"Label each of {letter}1 to {letter}{count} once, or none of them.")
    text = label.sub("", text)
    items = read_list(re.sub(r"(?<=\d)\s+(?=-?\d)", ", ", text) if "," not in text else text, [])
    if len(items) != count:
        raise Unreadable(f"Give a list of exactly {count} numbers.")
    return integers(items[places.index(place)] for place in sorted(places)) if places else integers(items)


def read_sum(text: str, terms: tuple[str, ...], variables: tuple[str, ...]) -> Secret | None:
    """The integer coefficients that make an expression from the terms, if there are any."""
    answer = read_expression(text, variables)
    points, inverse = _interpolation(terms, variables)
    values = [_number(answer, {s: point[s.name] for s in answer.free_symbols}) for point in points]
    if None in values:
        return None
    # Floating point only proposes the coefficients. The comparison decides.
    coefficients = tuple(round(value) for value in (inverse @ np.array(values)).tolist())
    return coefficients if equal(answer, read_expression(write_sum(coefficients, terms), variables)) else None


@cache
def _interpolation(terms: tuple[str, ...], variables: tuple[str, ...]) -> tuple[list[dict[str, float]], Any]:
    rng = random.Random(0)
    span = 4 if terms[0].startswith("1/") else 1.5
    points = [{name: rng.uniform(-span, span) for name in variables} for _ in range(len(terms) + 12)]
    columns = []
    for term in (read_expression(text, variables) for text in terms):
        symbols = list(term.free_symbols)
        function = sympy.lambdify(symbols, term, "math")
        columns.append([function(*(point[symbol.name] for symbol in symbols)) for point in points])
    return points, np.linalg.pinv(np.array(columns, float).T)


def _number(expression: Any, point: dict[Any, float] | None = None) -> float | None:
    try:
        value = complex(expression.evalf(30, subs=point or {})).real
    except (TypeError, ArithmeticError):
        return None
    return value if abs(value) < _LARGEST else None
