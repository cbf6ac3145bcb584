"""An identity for a hidden Dirichlet convolution of arithmetic functions, stated at all prime powers at once."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import sympy

from ....services.maths import Unreadable
from .algebra import check_size, read_quotient, write
from .kind import ConjectureKind, Inputs, LevelSetting, Numbers, SecretNumbers, grid, polynomial_text, within


class ConvolutionSize(NamedTuple):
    functions: int
    """How many of `FUNCTIONS` are on offer."""
    weights: int
    mixed_only: bool
    """Otherwise f(p), then f(p^2), then f(p^3) can be read, and they give the secret a few parts at a time."""


LEVELS = {
    1: LevelSetting(7, ConvolutionSize(2, 1, False), 5),
    2: LevelSetting(7, ConvolutionSize(3, 1, False), 6),
    3: LevelSetting(7, ConvolutionSize(4, 2, False), 8),
    4: LevelSetting(11, ConvolutionSize(3, 2, False), 7),
    5: LevelSetting(11, ConvolutionSize(5, 2, False), 8),
    6: LevelSetting(13, ConvolutionSize(7, 4, False), 11),
    7: LevelSetting(13, ConvolutionSize(9, 6, True), 13),
    8: LevelSetting(13, ConvolutionSize(5, 2, False), 21, one_bit_bound=4),
    9: LevelSetting(23, ConvolutionSize(7, 3, True), 25, one_bit_bound=3),
    10: LevelSetting(29, ConvolutionSize(9, 3, True), 26, one_bit_bound=3),
}

FIELD, P, X = sympy.field("p x", sympy.QQ)
_MOST_DEGREE = 60
_LAST_N = 400
_MIXED_INPUTS = "n must be neither squarefree nor a prime power: 12, 18, 20, 24, 28 and so on."


class Factor(NamedTuple):
    """(1 - sign*p^weight*x^step)^-power, a factor of the series of a function's values at 1, p, p^2, ..."""

    sign: int
    weight: int
    step: int
    power: int


# Their series are multiplicatively independent, so different exponents give different functions.
FUNCTIONS = {
    "1": [Factor(1, 0, 1, 1)],
    "Euler's totient of n": [Factor(1, 1, 1, 1), Factor(1, 0, 1, -1)],
    "(-1)^(the number of prime factors of n, counted with repeats)": [Factor(-1, 0, 1, 1)],
    "n if n is squarefree, else 0": [Factor(-1, 1, 1, -1)],
    "r if n = r^2 for a positive integer r, else 0": [Factor(1, 1, 2, 1)],
    "the sum of the squares of the divisors of n": [Factor(1, 0, 1, 1), Factor(1, 2, 1, 1)],
    "1 if n is a cube, else 0": [Factor(1, 0, 3, 1)],
    "n^2 if n is squarefree, else 0": [Factor(-1, 2, 1, -1)],
    "r if n = r^3 for a positive integer r, else 0": [Factor(1, 1, 3, 1)],
}


class Convolution(ConjectureKind[ConvolutionSize]):
    """A shape says how often each function is taken, with -1 for its inverse. The weights are the coefficients of W."""

    name = "convolution"
    levels = LEVELS
    quantity = "f({n})"

    def list_shapes(self) -> Numbers:
        return grid(*[within(1)] * self.size.functions)

    @property
    def weight_count(self) -> int:
        return self.size.weights

    def rules(self) -> str:
        count, weights, mixed_only = self.size
        listed = "\n".join(f"  g{index}(n) = {text}" for index, text in enumerate(list(FUNCTIONS)[:count], 1))
        limit = f" In an experiment, {_MIXED_INPUTS}" if mixed_only else ""
        return (
            "The Dirichlet convolution of g and h takes n to the sum of g(d)*h(n/d) over the divisors d of n. A hidden "
            f"function f is the convolution of W(n) = {polynomial_text('n', weights)} with some of these functions:\n"
            f"{listed}\nEach of them is taken once, or its inverse under convolution is taken once, or it is left out. "
            f"Each w is a hidden whole number from {-self.bound} to {self.bound}, and is not 0.{limit}\n\n"
            "Find the identity that gives f at every prime power. The certificate is a rational function R(p, x) "
            "whose power series in x is f(1) + f(p)*x + f(p^2)*x^2 + ... for every prime p. It need not be simplified. "
            "An example of the form only: `(2/(1 - x^4) + 1/(1 - p*x))*(1 + p^3*x)^2`."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"n": range(1, _LAST_N + 1)}

    def refusal(self, inputs: Inputs) -> str | None:
        powers = sympy.factorint(inputs[0]).values()
        return _MIXED_INPUTS if self.size.mixed_only and (len(powers) <= 1 or max(powers) == 1) else None

    def value(self, secret: SecretNumbers, inputs: Inputs) -> int:
        shape, weights = self.split(secret)
        parts = _convolved_powers(np.array([shape], object).T, inputs[0], len(weights))
        return int(np.dot(weights, parts[:, 0]))

    def equation(self, shapes: Numbers, inputs: Inputs, residue: int) -> Numbers:
        parts = _convolved_powers(shapes, inputs[0], self.weight_count, self.modulus)
        return np.vstack([parts, np.full(shapes.shape[1], -residue)])

    def describe(self, secret: SecretNumbers) -> str:
        shape, weights = self.split(secret)
        return f"The functions are taken {list(shape)} times, and W has the coefficients {list(weights)}"

    def read(self, certificate: str) -> Any:
        refusal = "Use a quotient of polynomials in p and x, with rational coefficients."
        series = read_quotient(certificate, FIELD, refusal)
        if series.numer.is_ground and series.denom.is_ground:
            raise Unreadable("A constant is no certificate.")
        check_size(series.numer, _MOST_DEGREE)
        check_size(series.denom, _MOST_DEGREE)
        return series

    def well_posed(self, secret: SecretNumbers) -> bool:
        """A constant is no certificate, so the series must not be one."""
        above, below = self._series(secret)
        return bool(above.monic() != below.monic())

    def proves(self, law: Any, secret: SecretNumbers) -> bool:
        above, below = self._series(secret)
        return bool(law.numer * below == law.denom * above)

    def _series(self, secret: SecretNumbers) -> tuple[Any, Any]:
        """Its numerator and denominator. The series of a convolution is the product of its functions' series."""
        shape, weights = self.split(secret)
        p, x = FIELD.ring.gens
        above, below = FIELD.ring.zero, FIELD.ring.one
        for power, weight in enumerate(weights):
            above, below = above * (1 - p**power * x) + weight * below, below * (1 - p**power * x)
        factors = _factors(shape)
        above *= math.prod(factor**power for factor, power in factors if power > 0)
        below *= math.prod(factor**-power for factor, power in factors if power < 0)
        return above, below

    def find_certificate(self, secret: SecretNumbers) -> str:
        shape, weights = self.split(secret)
        polynomial = " + ".join(f"({weight})/(1 - p^{power}*x)" for power, weight in enumerate(weights))
        factors = [f"({write(factor)})^({power})" for factor, power in _factors(shape) if power]
        return " * ".join([f"({polynomial})", *factors])


def _factors(shape: SecretNumbers) -> list[tuple[Any, int]]:
    """The polynomials, with their powers, whose product is the series of the functions taken."""
    p, x = FIELD.ring.gens
    return [
        (1 - factor.sign * p**factor.weight * x**factor.step, -factor.power * times)
        for times, factors in zip(shape, FUNCTIONS.values(), strict=False)
        for factor in factors
    ]


def _convolved_powers(shapes: Numbers, n: int, count: int, modulus: int | None = None) -> Numbers:
    """At n, the convolution of each shape's functions with 1, with n, with n^2 and so on. Each is multiplicative."""
    result = np.ones((count, shapes.shape[1]), shapes.dtype)
    for prime, exponent in sympy.factorint(n).items():
        values = np.array(_at_powers_of(prime, shapes, exponent))
        powers = [[pow(prime, i * (exponent - k), modulus) for k in range(exponent + 1)] for i in range(count)]
        result *= np.array(powers, shapes.dtype) @ (values % modulus if modulus else values)
    return result


def _at_powers_of(prime: int, shapes: Numbers, exponent: int) -> list[Numbers]:
    """At 1, p, ..., p^exponent. By Newton's identities, from the coefficients of the series' logarithmic derivative."""
    functions = list(FUNCTIONS.values())[: len(shapes)]
    values: list[Numbers] = [np.ones_like(shapes[0])]
    sums: list[Numbers] = []
    for k in range(1, exponent + 1):
        weights = [
            sum(f.power * f.step * (f.sign * prime**f.weight) ** (k // f.step) for f in factors if k % f.step == 0)
            for factors in functions
        ]
        sums.append(np.array(weights) @ shapes)
        products = [total * value for total, value in zip(sums, reversed(values), strict=True)]
        values.append(np.sum(products, axis=0) // k)
    return values
