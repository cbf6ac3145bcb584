"""What every kind of problem provides."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

Exact = int | Fraction
Givens = dict[str, Any]
"""The numbers and words that a statement shows, as JSON."""

NAMES = ("U", "V", "W")


@dataclass(frozen=True)
class Problem:
    """A problem with its solution. Every value is rational, so every ruling is exact."""

    setting: str
    steps: Sequence[tuple[str, Exact]]
    """The definition and the value of each intermediate quantity."""
    goal: str
    answer: Exact
    method: str

    @cached_property
    def values(self) -> dict[str, Fraction]:
        return {name: Fraction(value) for name, (_, value) in zip(NAMES, self.steps, strict=False)}

    @property
    def definitions(self) -> dict[str, str]:
        return {name: definition for name, (definition, _) in zip(NAMES, self.steps, strict=False)}

    @property
    def statement(self) -> str:
        """All that a player is shown."""
        named = "\n".join(f"- {name} is {definition}." for name, definition in self.definitions.items())
        return f"{self.setting} Find {self.goal}.\n\nIntermediate quantities:\n{named}"

    @property
    def derivation(self) -> str:
        """The hidden reference derivation."""
        values = ", ".join(f"{name} = {value}" for name, value in self.values.items())
        return f"{self.method} This gives {values}. The answer is {self.answer}."


@dataclass(frozen=True)
class ProblemKind:
    """A family of problems. `pose` takes the level and, by name, the givens that `draw` chose."""

    draw: Callable[[random.Random, int], Givens]
    pose: Callable[..., Problem]


def signed(rng: random.Random, largest: int, least: int = 1) -> int:
    return rng.choice((-1, 1)) * rng.randint(least, largest)


def polynomial(coefficients: Sequence[int], variable: str) -> str:
    """A polynomial as text, from its coefficients with the constant first."""
    terms = []
    for power, coefficient in reversed(list(enumerate(coefficients))):
        if coefficient:
            monomial = "" if power == 0 else variable if power == 1 else f"{variable}^{power}"
            size = "" if abs(coefficient) == 1 and monomial else str(abs(coefficient))
            terms.append(f"{'-' if coefficient < 0 else '+'} {size}{monomial}")
    text = " ".join(terms).removeprefix("+ ")
    return f"-{text[2:]}" if text.startswith("- ") else text or "0"


def evaluate(coefficients: Sequence[int], point: int) -> int:
    value = 0
    for coefficient in reversed(coefficients):
        value = value * point + coefficient
    return value
