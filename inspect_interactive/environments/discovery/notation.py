"""The grammar of answers, and the arithmetic of their expressions. No text is ever run as code."""

import operator
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Any

import numpy as np
from lark import Lark, Token, Tree, UnexpectedInput
from numpy.typing import NDArray

from ...core import Rejected
from ...core.text import clip

Syntax = Tree[Any]
Values = NDArray[Any]
Functions = Mapping[str, Callable[[list[Values]], Values]]

DEEPEST = 60
LARGEST = 10**9

EXPRESSIONS = (
    "Expressions may use whole numbers, + - *, % by a number, min, max, abs, comparisons (== != < <= > >=), "
    "not, and, xor, or (binding in that order) and brackets. True is 1 and false is 0."
)

_GRAMMAR = r"""
steps: (label | step | _END)*
label: NAME ":"
?step: names | assignment | "if" expression ("then" | ":") assignment -> conditional
assignment: names "=" values
names: NAME ("," NAME)*
values: expression ("," expression)*

moves: (label | names | cycle | _END)*
cycle: "(" NUMBER (","? NUMBER)* ")"

rows: row? (_END row?)*
row: _state ":" NAME (","? NAME "->" _state)+
_state: NAME | NUMBER

?expression: exclusive | expression "or" exclusive -> either
?exclusive: conjunction | exclusive "xor" conjunction -> one_of
?conjunction: negation | conjunction "and" negation -> both
?negation: comparison | "not" negation -> denied
?comparison: sum | sum COMPARE sum -> compared
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: factor | product "*" factor -> multiply | product ("%" | "mod") NUMBER -> remainder
?factor: NUMBER | NAME | "-" factor -> negative | NAME "(" values ")" -> call | "(" expression ")"

COMPARE.2: "==" | "!=" | "<=" | ">=" | "<" | ">"
NAME: /[a-z_][a-z0-9_]*/
NUMBER: /[0-9]{1,6}(?![0-9])/
_END: /[;\n]/
%ignore /[ \t\r]+/
"""

_SPELLINGS = str.maketrans({"−": "-", "→": "->", "≤": "<=", "≥": ">=", "≠": "!=", "×": "*"})
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "either": np.logical_or,
    "one_of": np.logical_xor,
    "both": np.logical_and,
    "denied": np.logical_not,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "remainder": operator.mod,
    "negative": operator.neg,
}


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", start=["steps", "moves", "rows"])


def plain(text: str) -> str:
    """Lower case, with the usual signs in ASCII."""
    return unicodedata.normalize("NFKC", text).translate(_SPELLINGS).lower()


def parse(text: str, form: str) -> list[Any]:
    """The items of a text of the form `steps`, `moves` or `rows`. Raises `Rejected`."""
    text = plain(text).strip().removesuffix(".")
    try:
        return list(_parser().parse(text, start=form).children)
    except UnexpectedInput as error:
        rest = text[error.pos_in_stream or 0 :]
        raise Rejected(f"The model does not follow the notation at: {clip(rest, 40)!r}.") from None


def evaluate(node: Syntax | Token, variables: Mapping[str, Values], functions: Functions, depth: int = 0) -> Values:
    """An expression's value on many cases at once. Raises `Rejected`."""
    if isinstance(node, Token):
        if node.type == "NUMBER":
            return np.array(int(node))
        if node not in variables:
            raise Rejected(f"{clip(node, 20)} has no value here. These have: {clip(', '.join(variables), 200)}.")
        return variables[node]
    if depth > DEEPEST:
        raise Rejected(f"An expression is more than {DEEPEST} operations deep.")

    def value_of(child: Any) -> Values:
        return evaluate(child, variables, functions, depth + 1)

    if node.data == "call":
        name, arguments = node.children
        result = _call(str(name), [value_of(child) for child in arguments.children], functions)
    elif node.data == "compared":
        left, sign, right = node.children
        result = _COMPARISONS[str(sign)](value_of(left), value_of(right))
    elif node.data == "remainder" and not value_of(node.children[1]):
        raise Rejected("There is no remainder by 0.")
    else:
        result = _OPERATIONS[node.data](*map(value_of, node.children))
    whole = np.asarray(result, dtype=np.int64)
    # Two such values multiply without overflow, so the arithmetic is exact.
    if np.abs(whole).max() > LARGEST:
        raise Rejected(f"A value on the way passes {LARGEST:,}.")
    return whole


def _call(name: str, arguments: list[Values], functions: Functions) -> Values:
    if name in functions:
        return functions[name](arguments)
    if name in ("min", "max"):
        return reduce(np.minimum if name == "min" else np.maximum, arguments)
    if name == "abs" and len(arguments) == 1:
        return abs(arguments[0])
    raise Rejected(f"There is no function {clip(name, 20)} of {len(arguments)} arguments.")


def sections(items: list[Syntax], labels: str) -> list[list[Syntax]]:
    """The items that follow each of the one-letter labels. Raises `Rejected`."""
    found: list[tuple[str, list[Syntax]]] = []
    for item in items:
        if item.data == "label":
            found.append((str(item.children[0]), []))
        elif not found:
            raise Rejected(f'The model must begin with a label, such as "{labels[0]}:".')
        else:
            found[-1][1].append(item)
    if sorted(label for label, _ in found) != list(labels):
        raise Rejected(f"The model needs each of these labels once, and no other: {', '.join(labels)}.")
    return [dict(found)[label] for label in labels]
