"""Steps that change a few small variables: how they are drawn, and what they do to every state."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core import Rejected
from .chains import Effect, named_effect
from .notation import EXPRESSIONS, Syntax, evaluate, parse, stored_modulo

NAMES = "xyzuvwt"

# p, q and r stand for different variables, k for a value that is not 0, and j for any value.
_FORMS = (
    "{p} = {p} + {q}",
    "{p} = {p} + {q} + {k}",
    "{p} = {q} - {p} + {k}",
    "{p} = 2*{p} + {q}",
    "{p} = {p} - {q} + {r}",
    "{p} = {p} + {q}*{r}",
    "{p} = {p} + {q}*{q} + {k}",
    "{p} = {p} + max({q}, {r})",
    "{p} = {p} - min({q}, {r}) + {k}",
    "{p} = {p} + abs({q} - {r})",
    "{p}, {q} = {q}, {p} + {k}",
    "{p}, {q} = {q}, {p} + {q}",
    "{p}, {q}, {r} = {q}, {r}, {p} + {k}",
    "if {q} > {r} then {p} = {p} + {k}",
    "if {q} <= {r} then {p} = {k} - {p}",
    "if {q} != {j} then {p} = {p} + {r}",
    "if {q} % 2 == 0 then {p} = {p} + {k}",
    "if {r} != {j} then {p}, {q} = {q}, {p}",
    "if {r} % 2 == 1 then {p}, {q} = {q} + {k}, {p}",
    "if {p} > {q} then {p}, {q} = {q}, {p}",
    "if {p} < {q} then {p} = {r}",
)


@dataclass(frozen=True)
class Variables:
    """A few variables that each hold 0 to `base` - 1. A state is their values, read as one number."""

    count: int
    base: int

    @property
    def names(self) -> str:
        return NAMES[: self.count]

    @property
    def size(self) -> int:
        return int(self.base**self.count)

    @cached_property
    def values(self) -> dict[str, NDArray[Any]]:
        """Each variable's value in every state."""
        return dict(zip(self.names, np.unravel_index(np.arange(self.size), (self.base,) * self.count), strict=True))

    @property
    def notation(self) -> str:
        return (
            'A step is an assignment, which may follow "if ... then". One with several variables sets them all at '
            f"once. Expressions are worked out in ordinary integers, and each result is stored modulo {self.base}, "
            f"so -1 is stored as {self.base - 1}. {EXPRESSIONS}"
        )

    def draw_steps(self, count: int, rng: random.Random) -> tuple[str, ...]:
        """Steps that all have different effects."""
        steps: dict[bytes, str] = {}
        for _ in range(20 * count):
            p, q, r = rng.sample(self.names, 3)
            step = rng.choice(_FORMS).format(p=p, q=q, r=r, k=rng.randrange(1, self.base), j=rng.randrange(self.base))
            steps.setdefault(self.effect(parse(step, "steps"), ()).tobytes(), step)
            if len(steps) == count:
                break
        return tuple(steps.values())

    def effect(self, steps: Sequence[Syntax], vocabulary: Sequence[Effect]) -> Effect:
        """The state that the steps lead to from each state. Raises `Rejected`."""
        effect = np.arange(self.size, dtype=np.int16)
        for step in steps:
            if step.data == "label":
                raise Rejected("This model takes no labels, only steps.")
            if step.data == "names":
                for name in step.children:
                    effect = named_effect(str(name), vocabulary)[effect]
            else:
                effect = self._assigned(step)[effect]
        return effect

    def _assigned(self, step: Syntax) -> Effect:
        condition, assignment = step.children if step.data == "conditional" else (None, step)
        left, right = assignment.children
        targets, expressions = [str(name) for name in left.children], right.children
        if len(targets) != len(expressions) or len(set(targets)) < len(targets):
            raise Rejected("An assignment needs different variables on its left, and as many values on its right.")
        if not set(targets) <= set(self.names):
            raise Rejected(f"Only these can be set: {', '.join(self.names)}.")
        applies = True if condition is None else evaluate(condition, self.values, {}) != 0
        after = dict(self.values)
        for target, expression in zip(targets, expressions, strict=True):
            value = evaluate(stored_modulo(expression, self.base), self.values, {})
            after[target] = np.where(applies, value % self.base, self.values[target])
        return np.asarray(np.ravel_multi_index(tuple(after.values()), (self.base,) * self.count), dtype=np.int16)
