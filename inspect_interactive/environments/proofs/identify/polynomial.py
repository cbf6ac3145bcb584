"""A sparse polynomial. At a power of ten its value spells out its coefficients."""

import math
from collections.abc import Sequence
from itertools import product

from ....core import Param
from .answers import read_sum, write_sum
from .kind import ProbeArguments, Secret
from .linear import Linear, nonzero

# By level: the variables, the degree, the terms, their coefficients, the largest argument, the plan.
_LEVELS: dict[int, tuple[str, int, int, Sequence[int], int, list[tuple[int, ...]]]] = {
    1: ("x", 7, 4, range(1, 10), 100, [(10,)]),
    2: ("x", 9, 4, nonzero(4), 100, [(10,)]),
    3: ("xy", 3, 5, nonzero(4), 10_000, [(10, 10_000)]),
    4: ("xyz", 2, 7, nonzero(4), 1000, [(10, 1000, 0), (10, 1000, 1), (10, 1000, -1)]),
    5: ("xyz", 3, 10, nonzero(4), 100_000, [(10, 10_000, 100_000), (10, 10_000, -100_000)]),
}


class Polynomial(Linear):
    probe_help = "Get the value of f at a point."
    answer_help = "The polynomial."

    def __init__(self, level: int) -> None:
        variables, degree, terms, values, limit, plan = _LEVELS[level]
        self._variables = tuple(variables)
        measure, measured = (sum, "no term has a total degree") if level == 5 else (max, "no exponent is")
        self._exponents = [e for e in product(range(degree, -1, -1), repeat=len(variables)) if measure(e) <= degree]
        self._monomials = tuple(
            "*".join(v if e == 1 else f"{v}^{e}" for v, e in zip(variables, exponents, strict=True) if e) or "1"
            for exponents in self._exponents
        )
        super().__init__(len(self._exponents), values, terms)
        self.plan = [dict(zip(variables, point, strict=True)) for point in plan]
        self.spare = int(level == 1)
        self.probe_params = tuple(
            Param(v, f"The value of {v}.", "integer", minimum=-limit, maximum=limit) for v in variables
        )
        self.rules = (
            f"A polynomial f({', '.join(variables)}) is hidden. When expanded it has exactly {terms} terms, "
            f"{measured} above {degree}, and the coefficient of each term is an integer {self.value_range}. "
            "One of the terms may be a constant."
        )

    def weights(self, probe: ProbeArguments) -> list[int]:
        point = [probe[variable] for variable in self._variables]
        return [math.prod(map(pow, point, exponents)) for exponents in self._exponents]

    def obvious_probe(self, index: int) -> ProbeArguments:
        # Counting 0, 1, 2, ... in the first variable, with the others at 1.
        return dict.fromkeys(self._variables, 1) | {"x": index % 100}

    def write(self, secret: Secret) -> str:
        return write_sum(secret, self._monomials)

    def read(self, text: str) -> Secret | None:
        return read_sum(text, self._monomials, self._variables)
