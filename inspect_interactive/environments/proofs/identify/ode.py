"""A solution of a differential equation. The right operator cancels some of its parts and spreads out the rest."""

from collections.abc import Callable

from ....core import Param
from .answers import read_sum, write_sum
from .kind import ProbeArguments, Secret, unit
from .linear import Linear

# The k-th derivative at 0 of each basic solution.
_DERIVATIVES: dict[str, Callable[[int], int]] = {
    "1": lambda k: int(k == 0),
    "x": lambda k: int(k == 1),
    "exp(x)": lambda k: 1,
    "exp(-x)": lambda k: (-1) ** k,
    "x*exp(x)": lambda k: k,
    "cos(x)": lambda k: (1, 0, -1, 0)[k % 4],
    "sin(x)": lambda k: (0, 1, 0, -1)[k % 4],
}
# By level: the equation, its basic solutions, their coefficients, the largest weight, the plan.
_LEVELS: dict[int, tuple[str, tuple[str, ...], range, int, list[tuple[int, ...]]]] = {
    1: ("y''' + y' = 0", ("1", "sin(x)", "cos(x)"), range(10), 100, [(1, 0, 1), (0, 10, -1)]),
    2: ("y'''' + y'' = 0", ("1", "x", "sin(x)", "cos(x)"), range(-4, 5), 10, [(10, 1, 10, 1), (0, 0, 10, 1)]),
    3: (
        "y'''' - y = 0",
        ("exp(x)", "exp(-x)", "sin(x)", "cos(x)"),
        range(-4, 5),
        10,
        [(10, 1, 10, 1), (10, 1, -10, -1)],
    ),
    4: (
        "y^(5) - y' = 0",
        ("1", "exp(x)", "exp(-x)", "sin(x)", "cos(x)"),
        range(-4, 5),
        100,
        [(0, 10, -1, -10, 1), (2, 45, 55, 45, 53)],
    ),
    5: (
        "y^(6) - 2y^(5) + 2y'''' - 2y''' + y'' = 0",
        ("1", "x", "exp(x)", "x*exp(x)", "sin(x)", "cos(x)"),
        range(-4, 5),
        100,
        [(0, 0, -99, 88, -79, 90), (1, 10, 89, 0, 0, 0)],
    ),
}


class Ode(Linear):
    answer_help = "The function y, in terms of x."

    def __init__(self, level: int) -> None:
        equation, self._solutions, values, limit, plan = _LEVELS[level]
        super().__init__(order := len(self._solutions), values)
        self.plan = [{"weights": list(weights)} for weights in plan]
        self.lengths = {"weights": order}
        self.probe_help = f"Get w0*y(0) + w1*y'(0) + w2*y''(0) + ..., up to the derivative of order {order - 1}."
        self.probe_params = (
            Param("weights", f"The {order} numbers w0 to w{order - 1}.", "integers", minimum=-limit, maximum=limit),
        )
        shape = " + ".join(f"c{i}*{term}".removesuffix("*1") for i, term in enumerate(self._solutions, 1))
        self.rules = (
            f"A solution y(x) of the differential equation {equation} is hidden. It has the form\ny = {shape}\n"
            f"where each of c1 to c{order} is an integer {self.value_range}."
        )

    def weights(self, probe: ProbeArguments) -> list[int]:
        return [sum(w * _DERIVATIVES[y](k) for k, w in enumerate(probe["weights"])) for y in self._solutions]

    def obvious_probe(self, index: int) -> ProbeArguments:
        return {"weights": unit(self.length, index)}

    def write(self, secret: Secret) -> str:
        return write_sum(secret, self._solutions)

    def read(self, text: str) -> Secret | None:
        return read_sum(text, self._solutions, ("x",))
