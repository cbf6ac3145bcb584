"""A linear recurrence, run from starting terms of the player's choice. Well-spaced ones spell out its coefficients."""

import re
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

from ....core import Param
from ....services.maths.notation import level as levelled
from ....services.maths.notation import without_fonts
from ....services.maths.reader import read_expression
from .answers import integers, read_integers, write_list
from .kind import ObjectKind, ProbeArguments, Secret, SecretRows, all_tuples, unit

# By level: the order, the coefficients, how many steps are run, the largest starting term, the plan.
_LEVELS: dict[int, tuple[int, range, int, int, list[tuple[int, ...]]]] = {
    1: (4, range(1, 10), 1, 100, [(1, 10, 0, 0), (0, 0, 1, 10)]),
    2: (5, range(-4, 5), 1, 100, [(1, 10, 100, 0, 0), (0, 0, 0, 1, 10)]),
    3: (3, range(1, 10), 2, 10_000, [(1, 100, 10_000)]),
    4: (4, range(1, 10), 2, 100, [(1, 100, 0, 0), (0, 0, 1, 100)]),
    5: (4, range(1, 10), 3, 10**9, [(1, 10**3, 10**6, 10**9)]),
}
_TERM = re.compile(r"a ?(?:[(\[] ?n ?- ?(\d) ?[)\]]|_ ?[{(] ?n ?- ?(\d) ?[})])")
_LEFT_SIDE = re.compile(r"^a ?(?:[(\[]n[)\]]|_\{?n\}?) ?=")


class Recurrence(ObjectKind):
    def __init__(self, level: int) -> None:
        self._order, self._values, self._steps, limit, plan = _LEVELS[level]
        order = self._order
        self.size = len(self._values) ** order
        self.plan = [{"start": list(start)} for start in plan]
        self.lengths = {"start": order}
        self.probe_help = f"Choose a(1) to a({order}), and get the single term a({order + self._steps})."
        self.probe_params = (
            Param("start", f"The terms a(1) to a({order}), in order.", "integers", minimum=-limit, maximum=limit),
        )
        self.answer_help = f"The list c1, c2, ..., c{order}."
        right = " + ".join(f"c{lag}*a(n-{lag})" for lag in range(1, order + 1))
        self.rules = (
            f"A linear recurrence is hidden. It has the form\na(n) = {right}\n"
            f"where each of c1 to c{order} is an integer from {self._values[0]} to {self._values[-1]}."
        )

    def list_secrets(self) -> SecretRows:
        return all_tuples(self._values, self._order)

    def replies(self, probe: ProbeArguments, secrets: SecretRows) -> NDArray[Any]:
        coefficients = secrets.T.astype(np.int64)
        terms = list(probe["start"])
        for _ in range(self._steps):
            terms.append(sum(column * terms[-lag] for lag, column in enumerate(coefficients, 1)))
        return np.asarray(terms[-1])

    def obvious_probe(self, index: int) -> ProbeArguments:
        return {"start": unit(self._order, index)}

    def write(self, secret: Secret) -> str:
        return write_list(secret)

    def read(self, text: str) -> Secret | None:
        """The list of coefficients, or the recurrence itself."""
        text = without_fonts(levelled(text))
        if not _TERM.search(text):
            return read_integers(text, "c", self._order)
        names = [f"a{lag}" for lag in range(1, self._order + 1)]
        right = _TERM.sub(lambda term: f" a{term[1] or term[2]} ", _LEFT_SIDE.sub("", text))
        rule, terms = read_expression(right, names), sympy.symbols(names)
        coefficients = [rule.diff(term) for term in terms]
        is_linear = not any(c.free_symbols for c in coefficients) and rule.subs(dict.fromkeys(terms, 0)) == 0
        return integers(coefficients) if is_linear else None
