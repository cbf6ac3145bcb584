"""Ruling on a player's claim or answer, inside the algebra worker.

A rejection costs the player nothing, so whether a claim is rejected must not depend on the hidden values. Every claim
is therefore read and bounded in size before any value is put in.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import pairwise

from sympy import Expr

from ....services.maths import Unreadable
from ....services.maths.equivalence import equal
from ....services.maths.notation import level, without_fonts
from ....services.maths.reader import read_expression

MAX_PARTS = 4

_MAX_BITS = 30_000
_QUANTITY_BITS = 1000
_AND = re.compile(r",? ?(?:\band\b|&&?|∧|\\land\b|\\wedge\b)|[,;] ?(?=[UVW] ?[!=≠<≤>≥])", re.IGNORECASE)
_GOAL = re.compile(r"^[JSx] ?\([^()]*\) ?=")
_RELATION = re.compile(r"(!=|[=≠<≤>≥]|\bdivides\b)")


def _divides(a: Fraction, b: Fraction) -> bool:
    return a.denominator == b.denominator == 1 and (b % a == 0 if a else b == 0)


_TESTS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    "divides": _divides,
}


def rule_on(claim: str, values: Mapping[str, str]) -> str:
    """`yes`, `no`, `both` or `irrelevant`. Raises `Unreadable`."""
    texts = _AND.split(without_fonts(level(claim)))
    if len(texts) > MAX_PARTS:
        raise Unreadable(f'Join at most {MAX_PARTS} claims with "and".')
    parts = [_read(text, list(values)) for text in texts]
    if not all(any(side.free_symbols for side in sides) for sides, _ in parts):
        return "irrelevant"
    exact = {name: Fraction(value) for name, value in values.items()}
    truths = {_holds(sides, signs, exact) for sides, signs in parts}
    return "both" if len(truths) > 1 else "yes" if True in truths else "no"


def is_answer(answer: str, gold: str) -> bool:
    """Whether the answer has exactly the gold's value. Raises `Unreadable`."""
    return equal(read_expression(_GOAL.sub("", level(answer))), read_expression(gold))


def _read(text: str, names: list[str]) -> tuple[list[Expr], list[str]]:
    """The sides of a chain such as 1 < U < 2, and the signs between them."""
    if re.search(r"[\d)]!=", text):
        raise Unreadable('Put a space before "!=", or between a factorial and "=".')
    if re.search(r"%|\bmod\b|\\[bp]?mod|≡", text):
        raise Unreadable('For a remainder, use "divides", as in "7 divides U - 3".')
    if re.search(r"\bor\b", text):
        raise Unreadable('Claims may be joined only by "and".')
    pieces = _RELATION.split(text)
    if len(pieces) == 1:
        raise Unreadable('A claim needs one of =, !=, <, <=, >, >= and "divides".')
    sides = [read_expression(piece, names) for piece in pieces[::2]]
    if sum(map(_bits, sides)) > _MAX_BITS:
        raise Unreadable("The powers or the numbers in that claim are too large.")
    return sides, pieces[1::2]


def _bits(expression: Expr) -> int:
    """Roughly how long the value can be, whatever the quantities are."""
    if expression.is_Symbol:
        return _QUANTITY_BITS
    if expression.is_Rational:
        return int(expression.p.bit_length() + expression.q.bit_length())
    if expression.is_Add or expression.is_Mul:
        return sum(map(_bits, expression.args))
    if expression.is_Pow and expression.exp.is_Integer:
        return abs(int(expression.exp)) * _bits(expression.base)
    raise Unreadable("A claim may hold only rational numbers and the quantities, with + - * / and whole powers.")


def _holds(sides: list[Expr], signs: list[str], values: Mapping[str, Fraction]) -> bool:
    try:
        numbers = [_value(side, values) for side in sides]
    except ZeroDivisionError:
        return False
    return all(_TESTS[sign](*pair) for sign, pair in zip(signs, pairwise(numbers), strict=True))


def _value(expression: Expr, values: Mapping[str, Fraction]) -> Fraction:
    if expression.is_Symbol:
        return values[expression.name]
    if expression.is_Rational:
        return Fraction(expression.p, expression.q)
    if expression.is_Pow:
        return _value(expression.base, values) ** int(expression.exp)
    terms = [_value(term, values) for term in expression.args]
    return Fraction(sum(terms) if expression.is_Add else math.prod(terms))
