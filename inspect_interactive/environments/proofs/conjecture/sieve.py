"""The secrets that fit some replies of one bit: every shape is tried with every choice of weights."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from .kind import MOST_LISTED, ConjectureKind, Numbers, Reply, random_state, reduced

_SIFTED_AT_ONCE = 2**16


@dataclass(frozen=True)
class Sieve:
    """A secret's number is its shape's place times the number of choices of weights, plus its choice's place."""

    kind: ConjectureKind[Any]
    numbers: Numbers | range

    @classmethod
    def whole(cls, kind: ConjectureKind[Any]) -> "Sieve":
        return cls(kind, range(kind.shapes.shape[1] * kind.weights.shape[1]))

    def given(self, replies: Iterable[Reply]) -> "Sieve":
        kind = self.kind
        weights, shown_by_total = _tables(kind)
        tests = [
            (reduced(kind.equation(kind.shapes, inputs, 0), kind.modulus).astype(np.int16), shown)
            for inputs, shown in replies
        ]
        kept = [np.zeros(0, np.int64)]
        for start in range(0, len(self.numbers), _SIFTED_AT_ONCE):
            shapes, choices = self._places(self.numbers[start : start + _SIFTED_AT_ONCE])
            for equation, shown in tests:
                totals = equation[-1].take(shapes)
                for factors, values in zip(equation[:-1], weights, strict=True):
                    totals += factors.take(shapes) * values.take(choices)
                fit = np.flatnonzero(shown_by_total[reduced(totals, kind.modulus), choices] == shown)
                shapes, choices = shapes.take(fit), choices.take(fit)
            kept.append(shapes * weights.shape[1] + choices)
        return Sieve(kind, np.concatenate(kept))

    def listed(self) -> Numbers | None:
        """Every secret that fits and that the rules allow, or None if there are too many to look at."""
        if len(self.numbers) > MOST_LISTED:
            return None
        secrets = self._secrets(self.numbers)
        return secrets[:, self.kind.allows(secrets)]

    def sample(self, count: int, rng: random.Random) -> Numbers:
        """Uniform among those that fit, whether or not the rules allow them."""
        places = random_state(rng).randint(len(self.numbers), size=count)
        return self._secrets(np.array([self.numbers[place] for place in places]))

    def _places(self, numbers: Numbers | range) -> tuple[Numbers, Numbers]:
        listed = np.arange(numbers.start, numbers.stop) if isinstance(numbers, range) else numbers
        count = self.kind.weights.shape[1]
        return listed // count, reduced(listed, count)

    def _secrets(self, numbers: Numbers | range) -> Numbers:
        shapes, choices = self._places(numbers)
        return np.vstack([self.kind.shapes[:, shapes], self.kind.weights[:, choices]])


@cache
def _tables(kind: ConjectureKind[Any]) -> tuple[Numbers, Numbers]:
    """The weights in 16 bits, and what is shown for each total of an equation and each choice of weights."""
    assert kind.modulus * (kind.bound * kind.weight_count + 2) < 2**15
    totals = np.repeat(np.arange(kind.modulus)[:, None], kind.weights.shape[1], axis=1)
    return kind.weights.astype(np.int16), kind.narrowed(kind.residues(totals, kind.weights)).astype(np.int8)
