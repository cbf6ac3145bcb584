"""The minimal polynomial of a number that can only be compared with fractions."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import sympy

from ..certify.linear import combination
from .algebra import read_polynomial, write
from .kind import ConjectureKind, Inputs, LevelSetting, Numbers, SecretNumbers, assignments, grid, within

# The size is the degree (2 to 5), how many radicands there are, and the bound of the coefficients.
LEVELS = {
    1: LevelSetting((2, 1, 3), 3),
    2: LevelSetting((2, 4, 5), 3),
    3: LevelSetting((3, 1, 3), 3),
    4: LevelSetting((3, 3, 4), 3),
    5: LevelSetting((4, 2, 3), 3),
    6: LevelSetting((2, 5, 6), 18),
    7: LevelSetting((3, 4, 5), 19),
    8: LevelSetting((4, 3, 4), 20),
    9: LevelSetting((4, 4, 6), 20),
    10: LevelSetting((4, 5, 9), 21),
}

RING, X = sympy.ring("x", sympy.QQ)
_RADICANDS = (2, 3, 5, 6, 7)
_LETTERS = "abcde"
_TOO_CLOSE_FOR_FLOATS = 1e-7


class MinimalPolynomial(ConjectureKind[tuple[int, int, int]]):
    name = "minimal_polynomial"
    levels = LEVELS
    quantity = "n*z"
    shown = "between which two consecutive whole numbers n*z lies"

    def list_secrets(self) -> Numbers:
        degree, radicands, bound = self.size
        # With b nonzero, z lies in no smaller field, so its degree is the root's.
        return grid(
            _RADICANDS[:radicands], within(bound), [b for b in within(bound) if b], *[within(bound)] * (degree - 2)
        )

    def rules(self) -> str:
        degree, radicands, bound = self.size
        terms = ["a", "b*w", "c*w^2", "d*w^3", "e*w^4"][:degree]
        return (
            f"A hidden real number is z = {' + '.join(terms)}, where w is the positive number with w^{degree} = m. "
            f"Here m is {' or '.join(map(str, _RADICANDS[:radicands]))}, and {', '.join(_LETTERS[:degree])} are "
            f"hidden whole numbers from {-bound} to {bound}, with b not 0.\n\n"
            f"Find the minimal polynomial of z. The certificate is a polynomial in x of degree {degree}, with rational "
            f"coefficients, that is exactly 0 at z. An example of the form only: `x^{degree} - 11*x + 1`."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"n": range(1, 10_000)}

    def results(self, secrets: Numbers, inputs: Inputs) -> list[Numbers]:
        """n*z, rounded up."""
        (n,), degree = inputs, self.size[0]
        root = secrets[0] ** (1 / degree)
        values = n * np.polynomial.polynomial.polyval(root, secrets[1:], tensor=False)
        ceilings = np.ceil(values).astype(np.int64)
        for column in np.flatnonzero(abs(values - values.round()) < _TOO_CLOSE_FOR_FLOATS):
            radicand, *coefficients = secrets[:, column].tolist()
            exact = sum(c * sympy.root(radicand, degree) ** power for power, c in enumerate(coefficients))
            ceilings[column] = int(sympy.ceiling(n * exact))
        return [ceilings]

    def report(self, inputs: Inputs, result: Sequence[int]) -> str:
        return f"{result[0] - 1} < {inputs[0]}*z < {result[0]}."

    def describe(self, secret: SecretNumbers) -> str:
        return assignments("m" + _LETTERS[: self.size[0]], secret)

    def read(self, certificate: str) -> Any:
        return read_polynomial(re.sub(r"=\s*0(?=[\s$]*$)", "", certificate), RING, self.size[0])

    def proves(self, law: Any, secret: SecretNumbers) -> bool:
        number, modulus = self._in_terms_of_the_root(secret)
        return not law.compose(X, number) % modulus

    def find_certificate(self, secret: SecretNumbers) -> str:
        number, modulus = self._in_terms_of_the_root(secret)
        degree = self.size[0]
        *lower, highest = (number**power % modulus for power in range(degree + 1))
        weights = combination(lower, highest)
        assert weights is not None
        return write(X**degree - sum(X**power * weight for power, weight in enumerate(weights)))

    def _in_terms_of_the_root(self, secret: SecretNumbers) -> tuple[Any, Any]:
        """z as a polynomial in w, and the minimal polynomial of w, which is irreducible by Eisenstein's criterion."""
        radicand, *coefficients = secret
        return sum(c * X**power for power, c in enumerate(coefficients)), X ** self.size[0] - radicand
