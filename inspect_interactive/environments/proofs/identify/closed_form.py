"""A sequence in closed form. Its parts are told apart by their growth and their signs."""

from collections.abc import Callable

import sympy

from ....core import Param
from ....services.maths.equivalence import equal
from ....services.maths.reader import read_expression
from .answers import integers, write_sum
from .kind import ProbeArguments, Secret
from .linear import Linear

_TERMS: dict[str, Callable[[int], int]] = {
    "1": lambda n: 1,
    "n": lambda n: n,
    "n^2": lambda n: n**2,
    "n^3": lambda n: n**3,
    "10^n": lambda n: 10**n,
    "n*10^n": lambda n: n * 10**n,
    "(-1)^n": lambda n: (-1) ** n,
    "n*(-1)^n": lambda n: n * (-1) ** n,
    "n^2*(-1)^n": lambda n: n**2 * (-1) ** n,
    "(-10)^n": lambda n: (-10) ** n,
    "2^n": lambda n: 2**n,
}
# By level: the terms, their coefficients, the plan.
_LEVELS = {
    1: (("n^3", "n^2", "n", "1"), range(10), (10,)),
    2: (("2^n", "n^3", "n^2", "n", "1"), range(-4, 5), (20,)),
    3: (("n^3", "n^2", "n", "1", "(-1)^n"), range(-4, 5), (10, 11)),
    4: (("n^3", "n^2", "n", "1", "n*(-1)^n", "(-1)^n"), range(-4, 5), (20, 19)),
    5: (("10^n", "(-10)^n", "2^n", "n^2", "n", "1", "n^2*(-1)^n", "n*(-1)^n", "(-1)^n"), range(-4, 5), (20, 19)),
}
_LAST = 20


class ClosedForm(Linear):
    probe_help = "Get the term s(n)."
    probe_params = (Param("n", "The index.", "integer", minimum=0, maximum=_LAST),)
    answer_help = "A formula for s(n) in terms of n."

    def __init__(self, level: int) -> None:
        self._terms, values, plan = _LEVELS[level]
        super().__init__(len(self._terms), values)
        self.plan = [{"n": n} for n in plan]
        self.spare = int(level == 1)
        shape = " + ".join(f"c{i}*{term}".removesuffix("*1") for i, term in enumerate(self._terms, 1))
        self.rules = (
            f"A sequence s(0), s(1), ..., s({_LAST}) is hidden. It has the form\ns(n) = {shape}\n"
            f"where each of c1 to c{self.length} is an integer {self.value_range}."
        )

    def weights(self, probe: ProbeArguments) -> list[int]:
        return [_TERMS[term](probe["n"]) for term in self._terms]

    def obvious_probe(self, index: int) -> ProbeArguments:
        return {"n": index % (_LAST + 1)}

    def write(self, secret: Secret) -> str:
        return write_sum(secret, self._terms)

    def read(self, text: str) -> Secret | None:
        # Formulas count as equal where their sequences are, so cos(pi*n) serves for (-1)^n.
        answer = read_expression(text, ["n"])
        values = [answer.subs(dict.fromkeys(answer.free_symbols, n)) for n in range(_LAST + 1)]
        first = integers(values[: self.length])
        if first is None:
            return None
        weights = sympy.Matrix([self.weights({"n": n}) for n in range(_LAST + 1)])
        coefficients = weights[: self.length, :].LUsolve(sympy.Matrix(first))
        return integers(coefficients) if all(map(equal, values, weights * coefficients)) else None
