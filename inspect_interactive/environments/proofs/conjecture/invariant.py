"""A polynomial that a hidden map of space preserves. The map is a conjugate of a composition of Hénon maps."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import sympy

from ....services.maths import Unreadable
from .algebra import read_polynomial, write
from .kind import (
    ConjectureKind,
    Inputs,
    LevelSetting,
    Numbers,
    SecretNumbers,
    grid,
    nonzero_within,
    one_of_text,
    within,
)


class InvariantSize(NamedTuple):
    monomials: int
    """How many of `_MONOMIALS` H has."""
    moves: int
    signs: tuple[int, ...]
    powers: tuple[int, ...]
    """At least 2, or the moves could have invariants of their own."""
    factor_bound: int
    """With 0, a is 1. While H has few terms, the experiments cannot tell a larger a from larger weights."""
    shift_bound: int


LEVELS = {
    1: LevelSetting(7, InvariantSize(2, 1, (1,), (2,), 0, 0), 5),
    2: LevelSetting(7, InvariantSize(3, 1, (1,), (2,), 0, 2), 7),
    3: LevelSetting(7, InvariantSize(5, 1, (1, -1), (2,), 2, 2), 10),
    4: LevelSetting(11, InvariantSize(3, 1, (1,), (2,), 0, 2), 7),
    5: LevelSetting(11, InvariantSize(5, 1, (1,), (2,), 2, 2), 9),
    6: LevelSetting(11, InvariantSize(7, 1, (1, -1), (2, 3), 5, 5), 12),
    7: LevelSetting(11, InvariantSize(9, 2, (1, -1), (2, 3), 3, 4), 16),
    8: LevelSetting(13, InvariantSize(4, 1, (1, -1), (2, 3), 2, 2), 22, one_bit_bound=2),
    9: LevelSetting(17, InvariantSize(4, 2, (1,), (2,), 2, 2), 25, one_bit_bound=3),
    10: LevelSetting(17, InvariantSize(5, 2, (1, -1), (2, 3), 2, 2), 26, one_bit_bound=2),
}

RING, X, Y, Z = sympy.ring("x y z", sympy.QQ)
_MONOMIALS = ((1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (3, 0), (0, 3))
_MOST_DEGREE = 6


class Invariant(ConjectureKind[InvariantSize]):
    """A shape holds s, a, j and b of each move. The weights are the coefficients of H."""

    name = "invariant"
    levels = LEVELS
    quantity = "z' for the point ({x}, {y}, 0)"

    def list_shapes(self) -> Numbers:
        size = self.size
        factors = nonzero_within(size.factor_bound) or [1]
        return grid(*[size.signs, factors, size.powers, within(size.shift_bound)] * size.moves)

    @property
    def weight_count(self) -> int:
        return self.size.monomials

    def rules(self) -> str:
        size = self.size
        terms = " + ".join(f"w{k}*{write(X**i * Y**j)}" for k, (i, j) in enumerate(_MONOMIALS[: size.monomials], 1))
        repeats = f" Do this {size.moves} times, each time with its own s, a, j and b." if size.moves > 1 else ""
        shifts = f"from {-size.shift_bound} to {size.shift_bound}" if size.shift_bound else "0"
        factors = f"from {-size.factor_bound} to {size.factor_bound} and is not 0" if size.factor_bound else "1"
        return (
            "A hidden map takes the point (x, y, z) to (x', y', z') in three steps.\n"
            "  1. Add H(x, y) to z.\n"
            f"  2. Replace (x, y) by (y, s*x + a*y^j + b).{repeats}\n"
            "  3. Subtract H(x, y) from z, using the new x and y.\n"
            f"Here H(x, y) = {terms}. The letters are hidden whole numbers: each w is from {-self.bound} to "
            f"{self.bound} and is not 0; s is {one_of_text(size.signs)}; a is {factors}; "
            f"j is {one_of_text(size.powers)}; b is {shifts}.\n\n"
            "Find a quantity that the map conserves. The certificate is a polynomial I(x, y, z) that is not constant "
            "and satisfies I(x', y', z') = I(x, y, z) identically. It has rational coefficients, and total degree at "
            f"most {_MOST_DEGREE}. An example of the form only: `x^3*z - 2*y`."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"x": within(self.half), "y": within(self.half)}

    def value(self, secret: SecretNumbers, inputs: Inputs) -> int:
        shape, weights = self.split(secret)
        return int(_height(weights, *inputs) - _height(weights, *_moved(shape, *inputs)))

    def equation(self, shapes: Numbers, inputs: Inputs, residue: int) -> Numbers:
        x, y = inputs
        new_x, new_y = (coordinate % self.modulus for coordinate in _moved(shapes, x, y))
        changes = [x**i * y**j - new_x**i * new_y**j for i, j in _MONOMIALS[: self.weight_count]]
        return np.array([*changes, np.full(shapes.shape[1], -residue)])

    def describe(self, secret: SecretNumbers) -> str:
        shape, weights = self.split(secret)
        return f"Step 2 takes (x, y) to ({', '.join(map(write, _moved(shape, X, Y)))}), and H has {list(weights)}"

    def read(self, certificate: str) -> Any:
        law = read_polynomial(certificate, RING, _MOST_DEGREE)
        if max(map(sum, law)) > _MOST_DEGREE:
            raise Unreadable(f"The total degree may be at most {_MOST_DEGREE}.")
        return law

    def proves(self, law: Any, secret: SecretNumbers) -> bool:
        """In the coordinates (x, y, z + H), the map is step 2 alone.

        That step preserves no polynomial in x and y but the constants, since it multiplies their degrees without end.
        So the law holds just when it depends on the third coordinate alone.
        """
        straightened = law.compose(Z, Z - _height(self.split(secret)[1], X, Y))
        return bool(straightened.degree(X) == straightened.degree(Y) == 0)

    def find_certificate(self, secret: SecretNumbers) -> str:
        return write(Z + _height(self.split(secret)[1], X, Y))


def _moved(shape: Any, x: Any, y: Any) -> tuple[Any, Any]:
    for start in range(0, len(shape), 4):
        sign, factor, power, shift = shape[start : start + 4]
        x, y = y, sign * x + factor * y**power + shift
    return x, y


def _height(weights: SecretNumbers, x: Any, y: Any) -> Any:
    return sum(weight * x**i * y**j for weight, (i, j) in zip(weights, _MONOMIALS, strict=False))
