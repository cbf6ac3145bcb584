"""An identity for a hidden Dirichlet convolution of arithmetic functions, stated at all prime powers at once."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import sympy

from ....services.maths import Unreadable
from ....services.maths.reader import read_expression
from ..certify.exact import in_field
from .algebra import check_size, write
from .kind import ConjectureKind, Inputs, LevelSetting, Numbers, SecretNumbers, grid, within

# The size is how many of the functions are on offer, and the bound of their exponents.
LEVELS = {
    1: LevelSetting((2, 2), 5),
    2: LevelSetting((3, 2), 5),
    3: LevelSetting((5, 1), 5),
    4: LevelSetting((7, 2), 6),
    5: LevelSetting((9, 2), 6),
    6: LevelSetting((4, 2), 20),
    7: LevelSetting((5, 2), 20),
    8: LevelSetting((7, 2), 23),
    9: LevelSetting((8, 2), 24),
    10: LevelSetting((9, 2), 24),
}

FIELD, P, X = sympy.field("p x", sympy.QQ)
_MOST_DEGREE = 60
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


class Convolution(ConjectureKind[tuple[int, int]]):
    name = "convolution"
    levels = LEVELS
    quantity = "f(n)"
    shown = "f(n)"

    def list_secrets(self) -> Numbers:
        count, bound = self.size
        secrets = grid(*[within(bound)] * count)
        return secrets[:, secrets.any(axis=0)]

    def rules(self) -> str:
        count, bound = self.size
        listed = "\n".join(f"  g{index}(n) = {text}" for index, text in enumerate(list(FUNCTIONS)[:count], 1))
        limit = f" In an experiment, {_MIXED_INPUTS}" if self.narrow else ""
        return (
            "The Dirichlet convolution of g and h takes n to the sum of g(d)*h(n/d) over the divisors d of n. A hidden "
            f"function f is the convolution of these functions, each taken a hidden number of times from {-bound} to "
            f"{bound}:\n{listed}\nA negative number takes the function's inverse under convolution that many times. "
            f"Not all the numbers are 0.{limit}\n\n"
            "Find the identity that gives f at every prime power. The certificate is a quotient of polynomials R(p, x) "
            "whose power series in x is 1 + f(p)*x + f(p^2)*x^2 + ... for every prime p. It may be left in factors. "
            "An example of the form only: `(1 + p^3*x)^2/((1 - x^4)*(1 - p*x))`."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"n": range(2, 121)}

    def refusal(self, inputs: Inputs) -> str | None:
        # Otherwise f(p), then f(p^2), then f(p^3) could be read off, and would give the exponents a few at a time.
        powers = sympy.factorint(inputs[0]).values()
        return _MIXED_INPUTS if self.narrow and (len(powers) == 1 or max(powers) == 1) else None

    def results(self, secrets: Numbers, inputs: Inputs) -> list[Numbers]:
        values = [_at_prime_power(secrets, prime, power) for prime, power in sympy.factorint(inputs[0]).items()]
        return [np.prod(values, axis=0)]

    def report(self, inputs: Inputs, result: Sequence[int]) -> str:
        return f"f({inputs[0]}) = {result[0]}."

    def describe(self, secret: SecretNumbers) -> str:
        return f"The functions are taken {', '.join(map(str, secret))} times"

    def read(self, certificate: str) -> Any:
        generators = dict(zip(FIELD.symbols, FIELD.gens, strict=True))
        refusal = "Use a quotient of polynomials in p and x, with rational coefficients."
        series = in_field(read_expression(certificate, ["p", "x"]), FIELD, generators.get, refusal)
        if series.numer.is_ground and series.denom.is_ground:
            raise Unreadable("A constant is no certificate.")
        check_size(series.numer, _MOST_DEGREE)
        check_size(series.denom, _MOST_DEGREE)
        return series

    def proves(self, law: Any, secret: SecretNumbers) -> bool:
        factors = _factors(secret)
        above = math.prod(factor**power for factor, power in factors if power > 0)
        below = math.prod(factor**-power for factor, power in factors if power < 0)
        return bool(law.numer * below == law.denom * above)

    def find_certificate(self, secret: SecretNumbers) -> str:
        return " * ".join(f"({write(factor)})^({power})" for factor, power in _factors(secret) if power)


def _factors(secret: SecretNumbers) -> list[tuple[Any, int]]:
    """Polynomials and their powers. The series of a convolution is the product of its functions' series."""
    p, x = FIELD.ring.gens
    return [
        (1 - factor.sign * p**factor.weight * x**factor.step, -factor.power * times)
        for times, factors in zip(secret, FUNCTIONS.values(), strict=False)
        for factor in factors
    ]


def _at_prime_power(secrets: Numbers, prime: int, power: int) -> Numbers:
    """By Newton's identities, from the coefficients of the series' logarithmic derivative."""
    functions = list(FUNCTIONS.values())[: len(secrets)]
    values: list[Numbers] = [np.ones_like(secrets[0])]
    sums: list[Numbers] = []
    for k in range(1, power + 1):
        weights = [
            sum(f.power * f.step * (f.sign * prime**f.weight) ** (k // f.step) for f in factors if k % f.step == 0)
            for factors in functions
        ]
        sums.append(np.array(weights) @ secrets)
        products = [total * value for total, value in zip(sums, reversed(values), strict=True)]
        values.append(np.sum(products, axis=0) // k)
    return values[-1]
