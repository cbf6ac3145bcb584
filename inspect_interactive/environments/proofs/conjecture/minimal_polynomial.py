"""The minimal polynomial of a number at the top of a hidden tower of fields, seen through norms."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import sympy

from ....services.maths.notation import level
from .algebra import read_polynomial, write
from .kind import (
    ConjectureKind,
    Inputs,
    LevelSetting,
    Numbers,
    SecretNumbers,
    assignments,
    grid,
    nonzero_within,
    polynomial_text,
    within,
)


class PolynomialSize(NamedTuple):
    degree: int
    """Of y."""
    forms: tuple[int, ...]
    """Places in `FORMS`."""
    letter_bound: int


LEVELS = {
    1: LevelSetting(11, PolynomialSize(2, (0,), 0), 4),
    2: LevelSetting(11, PolynomialSize(3, (0,), 0), 4),
    3: LevelSetting(13, PolynomialSize(2, (1,), 3), 5),
    4: LevelSetting(17, PolynomialSize(3, (1,), 4), 6),
    5: LevelSetting(19, PolynomialSize(4, (1,), 9), 8),
    6: LevelSetting(23, PolynomialSize(3, (2, 3), 4), 7),
    7: LevelSetting(31, PolynomialSize(4, (3, 4, 5), 5), 9),
    8: LevelSetting(67, PolynomialSize(3, (1, 2), 3), 20, one_bit_bound=3),
    9: LevelSetting(101, PolynomialSize(3, (3, 4, 5), 3), 23, one_bit_bound=4),
    10: LevelSetting(101, PolynomialSize(4, (4, 5, 6), 5), 25, one_bit_bound=3),
}


class Form(NamedTuple):
    """A way to get y from z."""

    text: str
    fraction: Callable[[Any, Any, Any, Any], tuple[Any, Any]]
    """From z, a, b and c to A(z) and B(z). A is monic, and of higher degree than B."""


FORMS = (
    Form("z", lambda z, a, b, c: (z, 1)),
    Form("z^2 + a*z", lambda z, a, b, c: (z**2 + a * z, 1)),
    Form("(z^2 + a)/(z + b)", lambda z, a, b, c: (z**2 + a, z + b)),
    Form("z^3 + a*z^2 + b*z", lambda z, a, b, c: (z**3 + a * z**2 + b * z, 1)),
    Form("(z^3 + a*z^2 + b)/(z + c)", lambda z, a, b, c: (z**3 + a * z**2 + b, z + c)),
    Form("(z^3 + a)/(z^2 + b*z + c)", lambda z, a, b, c: (z**3 + a, z**2 + b * z + c)),
    Form("z^4 + a*z^3 + b*z^2 + c*z", lambda z, a, b, c: (z**4 + a * z**3 + b * z**2 + c * z, 1)),
)
RING, X = sympy.ring("x", sympy.QQ)
_MOST_DEGREE = 30


class MinimalPolynomial(ConjectureKind[PolynomialSize]):
    """A shape is a form and its a, b and c, with 0 for those that it lacks. The weights are the coefficients of F."""

    name = "minimal_polynomial"
    levels = LEVELS
    quantity = "M({n})"

    def list_shapes(self) -> Numbers:
        values = nonzero_within(self.size.letter_bound)
        return np.hstack(
            [
                grid([form], *(values if letter in FORMS[form].text else [0] for letter in "abc"))
                for form in self.size.forms
            ]
        )

    @property
    def weight_count(self) -> int:
        return self.size.degree

    def well_posed(self, secret: SecretNumbers) -> bool:
        return bool(self._polynomial(secret, X).is_irreducible)

    def rules(self) -> str:
        degree, forms, letter_bound = self.size
        weights = f"Each w is a hidden whole number from {-self.bound} to {self.bound}, and is not 0."
        if forms == (0,):
            number = (
                f"A hidden algebraic number z has the minimal polynomial M(x) = {polynomial_text('x', degree, True)}"
            )
            number += f". {weights}"
        else:
            listed = "".join(f"  y = {FORMS[form].text}\n" for form in forms)
            number = (
                f"A hidden algebraic number z gives a number y by {'one of these rules' if forms[1:] else 'this rule'}:"
                f"\n{listed}The rule's other letters are hidden whole numbers from {-letter_bound} to {letter_bound}, "
                f"and none is 0. That y is a root of F(y) = {polynomial_text('y', degree, True)}. {weights} Write the "
                f"rule as y = A(z)/B(z), with B = 1 if it has no denominator. Then M(x) = B(x)^{degree}*F(A(x)/B(x)) "
                "is irreducible, so it is the minimal polynomial of z."
            )
        return (
            f"{number}\n\nFind the minimal polynomial of z. The certificate is that polynomial in x, or a nonzero "
            "rational multiple of it. It need not be expanded. An example of the form only: `(x^2 + x)^2 - 50*x + 1`."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"n": within(self.half)}

    def _polynomial(self, secret: SecretNumbers, at: Any) -> Any:
        (form, *letters), weights = self.split(secret)
        above, below = FORMS[form].fraction(at, *letters)
        return sum(weight * above**i * below ** (len(weights) - i) for i, weight in enumerate([*weights, 1]))

    def value(self, secret: SecretNumbers, inputs: Inputs) -> int:
        return int(self._polynomial(secret, inputs[0]))

    def equation(self, shapes: Numbers, inputs: Inputs, residue: int) -> Numbers:
        above, below = np.zeros((2, shapes.shape[1]), np.int64)
        for form in self.size.forms:
            chosen = shapes[0] == form
            above[chosen], below[chosen] = FORMS[form].fraction(inputs[0], *shapes[1:, chosen])
        above, below, degree = above % self.modulus, below % self.modulus, self.size.degree
        return np.array([*(above**i * below ** (degree - i) for i in range(degree)), above**degree - residue])

    def describe(self, secret: SecretNumbers) -> str:
        (form, *letters), weights = self.split(secret)
        return f"y = {FORMS[form].text} with {assignments('abc', letters)}, and F has {list(weights)}"

    def read(self, certificate: str) -> Any:
        return read_polynomial(re.sub(r"= ?0$", "", level(certificate)), RING, _MOST_DEGREE)

    def proves(self, law: Any, secret: SecretNumbers) -> bool:
        return bool(law.monic() == self._polynomial(secret, X))

    def find_certificate(self, secret: SecretNumbers) -> str:
        return write(self._polynomial(secret, X))
