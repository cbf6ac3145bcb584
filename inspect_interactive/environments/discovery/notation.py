"""The grammar of answers, and the arithmetic of their expressions. No text is ever run as code."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, reduce
from itertools import islice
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
_MOST_ARGUMENTS = 3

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
cycle: "(" (NUMBER (("," | "->")? NUMBER)*)? ")"

rows: row? (_END row?)*
row: STATE ":" NAME (","? NAME ("->" | ":" | "=") STATE)+

?expression: disjunction | bit_or
?disjunction: exclusive | disjunction "or" exclusive -> either
?exclusive: conjunction | exclusive "xor" conjunction -> one_of
?conjunction: negation | conjunction "and" negation -> both
?negation: comparison | "not" negation -> denied
?comparison: side | side COMPARE side -> compared
?side: sum | product "mod" NUMBER -> remainder | terms "mod" NUMBER -> sum_mod
?sum: product | terms
terms: sum "+" product -> add | sum "-" product -> subtract
?product: factor | product "*" factor -> multiply | product "%" NUMBER -> remainder
?factor: NUMBER | NAME | "-" factor -> negative | ("!" | "~" | "¬") factor -> bit_not
    | NAME "(" values ")" -> call | "(" expression ")"

// Languages differ on how these signs bind beside the others, so mixing them takes brackets.
?bit_or: bit_xor | (factor | bit_or) "|" (factor | bit_xor)
?bit_xor: bit_and | (factor | bit_xor) "^" (factor | bit_and)
bit_and: (factor | bit_and) "&" factor

COMPARE.2: "==" | "!=" | "<=" | ">=" | "<" | ">"
NAME: /[a-z_][a-z0-9_]*/
STATE: /[\w']+|-/
NUMBER: /[0-9]{1,6}(?![0-9])/
_END: /[;\n]/
%ignore /[ \t\r]+/
"""

_SPELLINGS = str.maketrans({"−": "-", "→": "->", "≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "·": "*"})
_WORDS = {"&&": "and", "∧": "and", "||": "or", "∨": "or", "⊕": "xor", "true": "1", "false": "0"}
_WORD = re.compile(r"&&|\|\||[∧∨⊕]|\b(?:true|false)\b")
_CONDITION = re.compile(r"\bif\b[^;:\n]*?\bthen\b")
_COMMA_BEFORE_LABEL = re.compile(r",(?=\s*[ab]\s*:)")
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
    "bit_or": operator.or_,
    "bit_xor": operator.xor,
    "bit_and": operator.and_,
    "bit_not": np.logical_not,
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


def bare(text: str) -> str:
    """An experiment or a plan, without quotes, the brackets of a list or a full stop."""
    return re.sub("[\"']", "", plain(text)).strip().removesuffix(".").strip("[]() \n")


def _respelled(text: str, form: str) -> str:
    """Other spellings that can mean only one thing, as the grammar has them."""
    text = re.sub(r"\.(?!\S)", ";", plain(text).strip())
    if form == "rows":
        return text
    text = _COMMA_BEFORE_LABEL.sub(";", text)
    if form == "moves":
        return re.sub(r"(?<=\))\s*,|,(?=\s*\()", ";", text)
    text = _CONDITION.sub(lambda found: re.sub(r"(?<![=!<>])=(?![=<>])", "==", found[0]), text)
    return _WORD.sub(lambda found: f" {_WORDS[found[0]]} ", text)


def parse(text: str, form: str) -> list[Any]:
    """The items of a text of the form `steps`, `moves` or `rows`. Raises `Rejected`."""
    text = _respelled(text, form)
    try:
        return list(_parser().parse(text, start=form).children)
    except UnexpectedInput as error:
        rest = text[error.pos_in_stream or 0 :]
        raise Rejected(f"The model does not follow the notation at: {clip(rest, 40)!r}.") from None


def stored_modulo(node: Syntax | Token, modulus: int) -> Syntax | Token:
    """Both readings of `x + y mod 7` agree where the result is kept below 7, so there it needs no brackets."""
    if isinstance(node, Tree) and node.data == "sum_mod" and int(str(node.children[1])) == modulus:
        return Tree("remainder", node.children)
    return node


def evaluate(node: Syntax | Token, variables: Mapping[str, Values], functions: Functions, depth: int = 0) -> Values:
    """An expression's value on many cases at once. Raises `Rejected`."""
    if isinstance(node, Token):
        if node.type == "NUMBER":
            return np.array(int(node))
        if node not in variables:
            raise Rejected(f"{clip(node, 20)} has no value here. These have: {clip(', '.join(variables), 200)}.")
        return variables[node].astype(np.int64, copy=False)
    if depth > DEEPEST:
        raise Rejected(f"An expression is more than {DEEPEST} operations deep.")

    def value_of(child: Any) -> Values:
        return evaluate(child, variables, functions, depth + 1)

    if node.data == "call":
        name, arguments = node.children
        result = _call(str(name), map(value_of, arguments.children), functions)
    elif node.data == "compared":
        left, sign, right = node.children
        result = _COMPARISONS[str(sign)](value_of(left), value_of(right))
    elif node.data == "remainder" and not value_of(node.children[1]):
        raise Rejected("There is no remainder by 0.")
    elif node.data == "sum_mod":
        raise Rejected("Show with brackets what mod applies to, as in (x + y) % 2.")
    else:
        operands = [value_of(child) for child in node.children]
        # On other numbers, x^2 may be a power and x & 1 a mask.
        if node.data.startswith("bit_") and not all(map(is_binary, operands)):
            raise Rejected("The signs & | ^ ! ~ apply to 0 and 1 only. Write and, or, xor, not, or x*x for a square.")
        result = _OPERATIONS[node.data](*operands)
    whole = np.asarray(result, dtype=np.int64)
    # Two such values multiply without overflow, so the arithmetic is exact.
    if np.abs(whole).max() > LARGEST:
        raise Rejected(f"A value on the way passes {LARGEST:,}.")
    return whole


def is_binary(values: Values) -> bool:
    return bool(values.min() >= 0 and values.max() <= 1)


def _call(name: str, values: Iterable[Values], functions: Functions) -> Values:
    """Few values are held at once, since a thousand arguments on all cases would fill the memory."""
    if name in ("min", "max"):
        return reduce(np.minimum if name == "min" else np.maximum, values)
    arguments = list(islice(values, _MOST_ARGUMENTS + 1))
    if len(arguments) > _MOST_ARGUMENTS:
        raise Rejected(f"Only min and max take more than {_MOST_ARGUMENTS} arguments.")
    if name in functions:
        return functions[name](arguments)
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
