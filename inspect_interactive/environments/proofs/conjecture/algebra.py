"""Reading and writing the polynomials of certificates."""

import re
from typing import Any

from ....services.maths import Unreadable
from ....services.maths.notation import level, without_fonts
from ....services.maths.reader import read_expression, read_list
from ..certify.exact import in_field

MOST_DIGITS = 40
_LABEL = re.compile(r"\b([a-z](?:\(\d+\))?) ?[=:]")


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
    """The named numbers in order. If each has its name before it, they may come in any order."""
    form = f"Give {len(names)} whole numbers with commas between them, in this order: {', '.join(names)}."
    text = without_fonts(level(re.sub(r"(?<=\d)\s*\n\s*(?=[-\w])", ", ", text))).lower()
    text = re.sub("[\"']", "", text)
    wanted = [name.lower() for name in names]
    heading, _, rest = text.partition("=")
    if heading.replace(" ", "") in (",".join(wanted), f"({','.join(wanted)})"):
        text = rest
    # The values of a function may come as one inner list, as in L = [0, 1, 2].
    text = re.sub(r"(?<=[,;]) ?(?:l ?[=:] ?)?[\[(]([^][()]*,[^][()]*)[\])](?=[ \])}]*$)", r" \1", text)
    labels = _LABEL.findall(text)
    order = labels if sorted(labels) == sorted(wanted) else wanted
    first_are_labelled = all(map(_LABEL.search, re.split("[,;]", text)[: len(labels)]))
    if labels == order[: len(labels)] and first_are_labelled:
        text = _LABEL.sub("", text)
    if "=" in text or ":" in text:
        raise Unreadable(form)
    items = read_list(text if "," in text else re.sub(r"(?<=\d) (?=-?\d)", ", ", text))
    if len(items) != len(names) or not all(item.is_Integer for item in items):
        raise Unreadable(form)
    for item in items:
        check_digits(item)
    return [int(items[order.index(name)]) for name in wanted]


def write(value: Any) -> str:
    return str(value.as_expr()).replace("**", "^")
