"""Reading and writing the polynomials of certificates."""

import re
from typing import Any

from ....services.maths import Unreadable
from ....services.maths.reader import read_expression, read_list
from ..certify.exact import in_field

MOST_DIGITS = 40
_LABEL = re.compile(r"([a-zA-Z](?:\(\d+\))?) *=")


def read_quotient(text: str, field: Any, refusal: str) -> Any:
    generators = dict(zip(field.symbols, field.gens, strict=True))
    return in_field(read_expression(text, [str(symbol) for symbol in field.symbols]), field, generators.get, refusal)


def read_polynomial(text: str, ring: Any, most_degree: int) -> Any:
    """A polynomial that is not constant. It may be written with fractions that cancel."""
    refusal = "Use polynomials with rational coefficients only."
    quotient = read_quotient(text, ring.to_field(), refusal)
    if not quotient.denom.is_ground:
        raise Unreadable(refusal)
    polynomial = quotient.numer.quo_ground(quotient.denom.LC)
    if polynomial.is_ground:
        raise Unreadable("A constant is no certificate.")
    check_size(polynomial, most_degree)
    return polynomial


def check_size(polynomial: Any, most_degree: int) -> None:
    """Keeps the test against the secret so quick that it never meets the worker's limits."""
    if max(polynomial.degrees()) > most_degree:
        raise Unreadable(f"The degree in each variable may be at most {most_degree}.")
    for coefficient in polynomial.values():
        check_digits(coefficient)


def check_digits(number: Any) -> None:
    if max(abs(number.numerator), number.denominator) >= 10**MOST_DIGITS:
        raise Unreadable(f"Numbers may have at most {MOST_DIGITS} digits.")


def read_integers(text: str, names: list[str]) -> list[int]:
    """The named numbers in order. Each may have its name before it."""
    form = f"Give {len(names)} whole numbers with commas between them, in this order: {', '.join(names)}."
    if _LABEL.findall(text) == names:
        text = _LABEL.sub("", text)
    if "=" in text:
        raise Unreadable(form)
    items = read_list(text)
    if len(items) != len(names) or not all(item.is_Integer for item in items):
        raise Unreadable(form)
    for item in items:
        check_digits(item)
    return [int(item) for item in items]


def write(value: Any) -> str:
    return str(value.as_expr()).replace("**", "^")
