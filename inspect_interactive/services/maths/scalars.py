"""From a tree to one sympy expression."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

import sympy
from lark import Tree
from sympy import Expr

from .arithmetic import FUNCTIONS, apply, checked, power, product
from .grammar import ParseNode, branches, signs
from .verdict import Unreadable

MAX_TERMS = 1000

_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I}
_PLAIN_FUNCTIONS = {"absolute": "abs", "floor": "floor", "ceiling": "ceiling", "binomial": "binomial"}
_ONE_EXPRESSION = "Give one expression, not a list, a set or a relation."
_NO_REMAINDERS = "% means per cent after a number, and never a remainder."


@dataclass(frozen=True)
class Scalars:
    """Builds expressions. Decimals are exact: 0.1 is 1/10."""

    plus_minus: int = 0
    """The sign that ± stands for; 0 forbids it."""
    terms: int = 0
    """How many terms a Σ or Π may have."""
    bound: dict[str, Expr] = field(default_factory=dict)

    def build(self, node: ParseNode) -> Expr:
        parts, tokens = branches(node), signs(node)
        match node.data:
            case "number":
                return checked(sympy.Rational(Fraction(tokens[0].value)))
            case "name" | "constant" if tokens[0] in self.bound:
                return self.bound[tokens[0]]
            case "name":
                return sympy.Symbol(tokens[0].value)
            case "constant":
                return _CONSTANTS[tokens[0]]
            case "items" | "braces" | "brackets" if len(parts) == 1 and "".join(tokens) in ("", "()", "[]"):
                return self.build(parts[0])
            case "signed":
                return self._sign(tokens[0]) * self.build(parts[0])
            case "sum":
                terms = zip(["+", *tokens], parts, strict=True)
                return checked(sympy.Add(*(self._sign(sign) * self.build(term) for sign, term in terms)))
            case "product":
                return self._product(parts, ["*", *tokens])
            case "row_of_factors":
                return self._row(parts)
            case "fraction":
                return product([self.build(parts[0]), power(self.build(parts[1]), -sympy.S.One)])
            case "power":
                if parts[0].data == "root" and branches(parts[0])[-1].data in ("name", "number"):
                    raise Unreadable("Put brackets around what is under the root.")
                return power(self.build(parts[0]), self.build(parts[1]))
            case "root":
                degree = self.build(parts[0]) if len(parts) == 2 else sympy.Integer(2)
                return power(self.build(parts[-1]), power(degree, -sympy.S.One))
            case "suffixed":
                return self._suffixed(self.build(parts[0]), tokens[0])
            case "call":
                return self._call(parts[0], [self.build(argument) for argument in branches(parts[1])])
            case "series":
                return self._series(node)
            case kind if kind in _PLAIN_FUNCTIONS:
                return apply(_PLAIN_FUNCTIONS[kind], *map(self.build, parts))
            case "head":
                raise Unreadable(f"{tokens[0]} needs an argument in brackets.")
            case "infinity":
                raise Unreadable("Infinity is not a number to calculate with.")
        raise Unreadable(_ONE_EXPRESSION)

    def _sign(self, sign: str) -> int:
        value = {"+": 1, "-": -1, "±": self.plus_minus, "∓": -self.plus_minus}[sign]
        if not value:
            raise Unreadable(_ONE_EXPRESSION)
        return value

    def _product(self, parts: list[ParseNode], operators: list[str]) -> Expr:
        factors = []
        for index, (operator, part) in enumerate(zip(operators, parts, strict=True)):
            if operator == "*":
                factors.append(self.build(part))
                continue
            divisor, dividend = _unsigned(part), _unsigned(parts[index - 1])
            row = branches(divisor) if divisor.data == "row_of_factors" else [divisor]
            if _has_bare_function(dividend) and row[0].data not in ("head", "call"):
                raise Unreadable("Put brackets around the function's argument.")
            if len(row) == 1 or (len(row) == 2 and row[0].data == "head"):
                factors.append(power(self.build(part), -sympy.S.One))
            elif part is divisor and dividend.data == "number" and _stands_apart(row[0], row[1]):
                factors += [power(self.build(row[0]), -sympy.S.One), self._row(row[1:])]  # 1/2 x
            else:
                raise Unreadable("A form like a/bc is ambiguous: write a/(b*c) or (a/b)*c.")
        return product(factors)

    def _row(self, row: list[ParseNode]) -> Expr:
        """Factors side by side. A function without brackets takes those up to the next function."""
        if not row:
            raise Unreadable("A function needs an argument.")
        for left, right in pairwise(row):
            if _ends_in_percent(left):
                raise Unreadable(_NO_REMAINDERS)
            runs_on = _bare(left).data == "number" and _leading(right).data == "number"
            if runs_on or (_bare(right).data == "number" and left.data in ("name", "constant", "fraction")):
                raise Unreadable("An operator is missing before a number.")
        factors, at = [], 0
        while at < len(row):
            end = at + 1
            if row[at].data == "head":
                end = next((i for i in range(at + 2, len(row)) if _is_function(row[i])), len(row))
                factors.append(self._call(row[at], [self._row(row[at + 1 : end])]))
            elif (mixed := _mixed_number(row[at : at + 2])) is not None:
                factors.append(mixed)
                end += 1
            else:
                factors.append(self.build(row[at]))
            at = end
        return product(factors)

    def _suffixed(self, value: Expr, suffix: str) -> Expr:
        if suffix in ("!", "!!"):
            return apply("factorial" if suffix == "!" else "factorial2", value)
        return value / 100 if suffix == "%" else value * sympy.pi / 180

    def _call(self, head: ParseNode, arguments: list[Expr]) -> Expr:
        name = str(head.children[0])
        base, exponent = (self.build(part) if isinstance(part, Tree) else None for part in head.children[1:])
        if base is not None:
            if name != "log":
                raise Unreadable(f"{name} takes no subscript.")
            arguments = [*arguments, base]
        if exponent == -1 and f"arc{name}" in FUNCTIONS:
            return apply(f"arc{name}", *arguments)
        if exponent is not None and exponent.is_negative:
            raise Unreadable(f"A negative power of {name} is ambiguous.")
        value = apply(name, *arguments)
        return value if exponent is None else power(value, exponent)

    def _series(self, node: ParseNode) -> Expr:
        kind, index, relation = signs(node)
        *limits, body = branches(node)
        if not self.terms:
            raise Unreadable("Work the sum or product out: Σ and Π are not accepted.")
        first, last = map(self.build, limits)
        if relation != "=" or not (first.is_Integer and last.is_Integer and 0 <= last - first < self.terms):
            raise Unreadable(f"A sum or product needs whole limits and at most {MAX_TERMS} terms.")
        values = range(int(first), int(last) + 1)
        inner = replace(self, terms=self.terms // len(values))
        terms = [replace(inner, bound={**self.bound, index: sympy.Integer(k)}).build(body) for k in values]
        return checked(sympy.Add(*terms)) if kind == "sum" else product(terms)


def _bare(node: ParseNode) -> ParseNode:
    """What braces hold, since they do not show."""
    while node.data in ("braces", "items") and len(node.children) == 1:
        node = branches(node)[0]
    return node


def _leading(node: ParseNode) -> ParseNode:
    node = _bare(node)
    return _leading(branches(node)[0]) if node.data in ("power", "suffixed") else node


def _ends_in_percent(node: ParseNode) -> bool:
    if node.data in ("power", "signed", "root"):
        return _ends_in_percent(branches(node)[-1])
    return node.data == "suffixed" and signs(node)[0] == "%"


def _unsigned(node: ParseNode) -> ParseNode:
    return _unsigned(branches(node)[0]) if node.data == "signed" else node


def _is_function(node: ParseNode) -> bool:
    return _leading(node).data in ("head", "call")


def _has_bare_function(node: ParseNode) -> bool:
    return node.data == "row_of_factors" and any(part.data == "head" for part in branches(node))


def _stands_apart(number: ParseNode, following: ParseNode) -> bool:
    """Whether a space follows a number."""
    return number.data == "number" and following.meta.start_pos > number.meta.end_pos


def _mixed_number(pair: list[ParseNode]) -> Expr | None:
    if [node.data for node in pair] != ["number", "fraction"]:
        return None
    numbers = [pair[0], *map(_bare, branches(pair[1]))]
    if not all(number.data == "number" and signs(number)[0].isdigit() for number in numbers):
        return None
    whole, above, below = (int(signs(number)[0]) for number in numbers)
    if above >= below:
        raise Unreadable("A whole number before a fraction is ambiguous: write * or + between them.")
    return whole + sympy.Rational(above, below)
