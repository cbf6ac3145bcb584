"""Reading a player's text as sympy objects. Call these inside the worker. They raise `Unreadable`."""

import re
from collections.abc import Collection

import sympy
from sympy import Expr

from .arithmetic import blaming_the_text
from .grammar import ParseNode, branches, parse, signs
from .notation import level, without_fonts
from .scalars import Scalars
from .verdict import Unreadable

MAX_SIDE = 30

_LABEL = re.compile(r"(\\?[a-zA-Z]+\d*(?:_(?:\w+|\{\w+\}))?) ?(\( ?[a-zA-Z](?: ?, ?[a-zA-Z])* ?\))? ?=")


def read_expression(text: str, variables: Collection[str] = ()) -> Expr:
    """One finite scalar, after an optional label such as `f(x) =`.

    Each of `variables` is read as `sympy.Symbol(name)`. Besides them only pi, e and i are names.

    >>> read_expression("f(x) = 2x² + ½", ["x"])
    2*x**2 + 1/2
    """
    with blaming_the_text():
        return Scalars().build(parse(_unlabelled(text, variables), variables))


def read_list(text: str, variables: Collection[str] = ()) -> list[Expr]:
    """Expressions between commas, in order, in brackets or not."""
    with blaming_the_text():
        items = parse(_unlabelled(text, variables), variables, thousands=False)
        if len(items.children) == 1 and branches(items)[0].data in ("brackets", "braces", "set"):
            items = branches(branches(items)[0])[0]
        if "or" in signs(items):
            raise Unreadable("Give one list, with commas between its items.")
        return [Scalars().build(item) for item in branches(items)]


def read_matrix(text: str) -> sympy.Matrix:
    """A matrix of numbers, in LaTeX or as [[1, 2], [3, 4]] or [1, 2; 3, 4]."""
    with blaming_the_text():
        text = re.sub(r"^(?:Matrix|(?:np\.)?array)(?=\()", "", _unlabelled(text, ()))
        rows = matrix_rows(parse(text, (), thousands=False))
        if rows is None:
            raise Unreadable("Write the matrix row by row, as [[1, 2], [3, 4]].")
        return sympy.Matrix([[Scalars().build(entry) for entry in row] for row in rows])


def matrix_rows(node: ParseNode) -> list[list[ParseNode]] | None:
    """The entries of a tree that has the shape of a matrix."""
    parts = branches(node)
    if node.data == "matrix":
        rows = [branches(row) for row in parts]
    elif node.data in ("brackets", "braces"):
        return matrix_rows(parts[0])
    elif node.data != "items" or "or" in signs(node):
        return None
    elif len(parts) == 1 and (inner := matrix_rows(parts[0])):
        return inner
    elif all(part.data in ("brackets", "braces") for part in parts):
        rows = [branches(branches(part)[0]) for part in parts]
    elif ";" in signs(node):
        rows = [[]]
        for child in node.children:
            if child == ";":
                rows.append([])
            elif not isinstance(child, str):
                rows[-1].append(child)
    else:
        return None
    if len({len(row) for row in rows}) > 1:
        raise Unreadable("The rows of the matrix differ in length.")
    if max(len(rows), len(rows[0])) > MAX_SIDE:
        raise Unreadable(f"A matrix has at most {MAX_SIDE} rows and columns.")
    return rows


def _unlabelled(text: str, variables: Collection[str]) -> str:
    text = without_fonts(level(text))
    label = _LABEL.match(text)
    if label is None:
        return text
    # With a variable on its left, the text is an equation.
    name = re.sub(r"[\\_{}]", "", label[1])
    names = {variable.replace("_", "") for variable in variables}
    return text if name in names or set(name) <= names else text[label.end() :]
