"""Answers that are more than one expression: tuples, sets, intervals, relations and matrices."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import sympy
from sympy import Expr

from .equivalence import equal
from .grammar import ParseNode, branches, signs
from .reader import matrix_rows
from .scalars import MAX_TERMS, Scalars
from .verdict import Unreadable

MAX_ITEMS = 200


@dataclass(frozen=True)
class Bracketed:
    """A tuple or, with two items, perhaps an interval."""

    items: tuple["Value", ...]
    brackets: str


@dataclass(frozen=True)
class Several:
    """Items in no order. `kind` is "set", "or", or "list" for commas and "and"."""

    items: tuple["Value", ...]
    kind: str


@dataclass(frozen=True)
class Union:
    items: tuple["Value", ...]


@dataclass(frozen=True)
class Relation:
    """`left sign right`, where the sign is one of = ≠ < ≤ ∈."""

    left: "Value"
    sign: str
    right: "Value"


@dataclass(frozen=True)
class Array:
    rows: tuple[tuple[Expr, ...], ...]


Value: TypeAlias = Expr | Bracketed | Several | Union | Relation | Array


def build(items: ParseNode) -> Value:
    """The value of a whole text."""
    values = _items(items)
    return values[0] if len(values) == 1 else Several(values, _kind(items))


def _kind(items: ParseNode) -> str:
    if {"and", "or"} <= set(signs(items)):
        raise Unreadable('A mix of "and" and "or" is ambiguous.')
    return "or" if "or" in signs(items) else "list"


def _items(items: ParseNode) -> tuple[Value, ...]:
    """Each item, twice where it holds a ±."""
    if len(branches(items)) > MAX_ITEMS:
        raise Unreadable(f"A list has at most {MAX_ITEMS} items.")
    values: list[Value] = []
    for item in branches(items):
        while item.data == "braces" and len(branches(item)[0].children) == 1:
            item = branches(branches(item)[0])[0]
        choices = 0 if item.data in ("set", "braces") else len(list(item.scan_values(lambda token: token == "±")))
        if choices > 1:
            raise Unreadable("More than one ± is ambiguous.")
        values += [_value(item, Scalars(sign, MAX_TERMS)) for sign in ((1, -1) if choices else (0,))]
    return tuple(values)


def _value(node: ParseNode, scalars: Scalars) -> Value:
    parts, tokens = branches(node), signs(node)
    match node.data:
        case "infinity":
            return sympy.oo
        case "signed" if parts[0].data == "infinity" and tokens[0] in "+-":
            return sympy.oo if tokens[0] == "+" else -sympy.oo
        case "reals":
            return Bracketed((-sympy.oo, sympy.oo), "()")
        case "empty":
            return Several((), "set")
        case "braces" if len(parts[0].children) == 1:
            return _value(branches(parts[0])[0], scalars)
        case "set" | "braces":
            return Several(_items(parts[0]), "set")
        case "brackets" if set(signs(parts[0])) == {",", ";"} and (rows := matrix_rows(node)):
            return Array(tuple(tuple(map(scalars.build, row)) for row in rows))
        case "brackets":
            items, brackets = tuple(_value(item, scalars) for item in branches(parts[0])), "".join(tokens)
            if set(signs(parts[0])) - {",", ";"} or (len(items) != 2 and brackets not in ("()", "[]")):
                raise Unreadable("Those brackets hold neither a tuple nor an interval.")
            return items[0] if len(items) == 1 else Bracketed(items, brackets)
        case "union":
            return Union(tuple(_value(part, scalars) for part in parts))
        case "matrix":
            return Array(tuple(tuple(map(scalars.build, branches(row))) for row in parts))
        case "relation":
            return _chain([_value(part, scalars) for part in parts], [token.value for token in tokens])
    return scalars.build(node)


def _chain(sides: list[Value], operators: list[str]) -> Value:
    # The working in "x = 6/8 = 3/4" is dropped only where it is right.
    while operators[-1:] == ["="] and _same_number(*sides[-2:]):
        sides, operators = sides[:-1], operators[:-1]
    links: list[Value] = [
        Relation(right, {">": "<", "≥": "≤"}[sign], left) if sign in ">≥" else Relation(left, sign, right)
        for (left, right), sign in zip(pairwise(sides), operators, strict=True)
    ]
    return sides[0] if not links else links[0] if len(links) == 1 else Several(tuple(links), "list")


def _same_number(a: Value, b: Value) -> bool:
    return isinstance(a, Expr) and isinstance(b, Expr) and a.is_number and b.is_number and equal(a, b)
