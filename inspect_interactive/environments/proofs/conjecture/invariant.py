"""A polynomial that a hidden map of the plane preserves. The maps are those of Quispel, Roberts and Thompson."""

import itertools
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from ..certify.linear import matrix_of, weighted
from .algebra import read_polynomial, write
from .kind import (
    LARGEST_THRESHOLD,
    ConjectureKind,
    Inputs,
    LevelSetting,
    Numbers,
    SecretNumbers,
    assignments,
    grid,
    within,
)

# The size is the letters that are hidden, and their bound.
LEVELS = {
    1: LevelSetting(("egh", 3), 5),
    2: LevelSetting(("begh", 3), 5),
    3: LevelSetting(("bcegh", 3), 5),
    4: LevelSetting(("bcdefgh", 2), 5),
    5: LevelSetting(("bcdefgh", 3), 4),
    6: LevelSetting(("begh", 2), 20),
    7: LevelSetting(("bcegh", 2), 20),
    8: LevelSetting(("bcegh", 3), 21),
    9: LevelSetting(("bcdefgh", 2), 22),
    10: LevelSetting(("bcdefgh", 3), 23),
}

RING, X, Y = sympy.ring("x y", sympy.QQ)
_LETTERS = "abcdefgh"
_MOST_DEGREE = 6


class Invariant(ConjectureKind[tuple[str, int]]):
    name = "invariant"
    levels = LEVELS
    quantity = "y'"
    shown = "the point (x', y')"

    @property
    def _given(self) -> dict[str, int]:
        hidden, _ = self.size
        # One denominator's coefficient is always 1, or multiples of a secret would be the same map.
        ones = "a" if "d" in hidden else "df"
        return {letter: int(letter in ones) for letter in _LETTERS if letter not in hidden}

    def list_secrets(self) -> Numbers:
        given = self._given
        secrets = grid(*([given[letter]] if letter in given else within(self.size[1]) for letter in _LETTERS))
        a, b, c, d, e, f, g, h = secrets.astype(np.int16)
        return secrets[:, _varies((b, e, g), (a, c, d)) & _varies((c, e, h), (a, b, f))]

    def rules(self) -> str:
        hidden, bound = self.size
        undefined = " An experiment there is answered no." if self.narrow else ""
        return (
            "A hidden map takes the point (x, y) to (x', y'), where\n"
            "  x' = -x - (b*y^2 + e*y + g)/(a*y^2 + c*y + d)\n"
            "  y' = -y - (c*x'^2 + e*x' + h)/(a*x'^2 + b*x' + f)\n"
            f"Here {assignments(list(self._given), list(self._given.values()))}, and {', '.join(hidden)} are hidden "
            f"whole numbers from {-bound} to {bound}. Neither fraction is a constant function. The map is undefined "
            f"where a denominator is 0.{undefined}\n\n"
            "Find a quantity that the map conserves. The certificate is a polynomial I(x, y) that is not constant and "
            f"satisfies I(x', y') = I(x, y) identically. It has rational coefficients, and degree at most "
            f"{_MOST_DEGREE} in each variable. An example of the form only: `x^3*y - 2*y`."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"x": within(6), "y": within(6)}

    def results(self, secrets: Numbers, inputs: Inputs) -> list[Numbers]:
        """Both coordinates as fractions in lowest terms, or four zeros."""
        first, second = _image(secrets, inputs)
        defined = (first[1] != 0) & (second[1] != 0)
        return [
            defined * np.sign(below) * part // np.maximum(np.gcd(above, below), 1)
            for above, below in (first, second)
            for part in (above, below)
        ]

    def compared(self, secrets: Numbers, inputs: Inputs) -> Numbers:
        (_, first_below), (above, below) = _image(secrets, inputs)
        defined = (first_below != 0) & (below != 0)
        return np.where(defined, -(-above // np.where(defined, below, 1)), -LARGEST_THRESHOLD)

    def report(self, inputs: Inputs, result: Sequence[int]) -> str:
        if not any(result):
            return f"The map is undefined at {inputs}."
        return f"{inputs} goes to ({Fraction(*result[:2])}, {Fraction(*result[2:])})."

    def describe(self, secret: SecretNumbers) -> str:
        return assignments(_LETTERS, secret)

    def read(self, certificate: str) -> Any:
        return read_polynomial(certificate, RING, _MOST_DEGREE)

    def proves(self, law: Any, secret: SecretNumbers) -> bool:
        return not _change(law, secret, max(law.degrees()))

    def find_certificate(self, secret: SecretNumbers) -> str:
        terms = [X**i * Y**j for i, j in itertools.product(range(3), repeat=2) if i or j]
        weights = matrix_of([_change(term, secret, 2) for term in terms]).nullspace().to_list()[0]
        return write(weighted(weights, terms).primitive()[1])


def _varies(above: Sequence[Numbers], below: Sequence[Numbers]) -> Numbers:
    """Whether two polynomials, given by their coefficients, are not proportional."""
    pairs = itertools.combinations(range(3), 2)
    return np.asarray(np.any([above[i] * below[j] != above[j] * below[i] for i, j in pairs], axis=0))


def _image(secrets: Numbers, inputs: Inputs) -> tuple[tuple[Numbers, Numbers], tuple[Numbers, Numbers]]:
    """The numerator and the denominator of x' and of y'."""
    a, b, c, d, e, f, g, h = secrets
    x, y = inputs
    q = a * y**2 + c * y + d
    p = -x * q - (b * y**2 + e * y + g)
    below = (a * p + b * q) * p + f * q**2
    return (p, q), (-y * below - (c * p + e * q) * p - h * q**2, below)


def _change(polynomial: Any, secret: SecretNumbers, degree: int) -> Any:
    """Zero just when the map preserves a polynomial of at most that degree in each variable.

    Each half of the map is its own inverse, so the whole preserves I just when both halves change I alike.
    """
    a, b, c, d, e, f, g, h = secret
    x_below, y_below = a * Y**2 + c * Y + d, a * X**2 + b * X + f
    x_above, y_above = -X * x_below - (b * Y**2 + e * Y + g), -Y * y_below - (c * X**2 + e * X + h)
    new_x = [x_above**i * x_below ** (degree - i) for i in range(degree + 1)]
    new_y = [y_above**j * y_below ** (degree - j) for j in range(degree + 1)]
    after_x = sum(new_x[i] * Y**j * weight for (i, j), weight in polynomial.items())
    after_y = sum(new_y[j] * X**i * weight for (i, j), weight in polynomial.items())
    return after_x * y_below**degree - after_y * x_below**degree
