"""The secrets that fit some residues: Gaussian elimination on the weights, for all shapes at once."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .kind import MOST_LISTED, ConjectureKind, Numbers, Reply, random_state, reduced


@dataclass(frozen=True)
class LinearSystems:
    """The shapes whose equations have a solution, and those equations in echelon form."""

    kind: ConjectureKind[Any]
    shapes: Numbers
    rows: Numbers
    """`rows[j, :, i]` is shape i's equation that starts with 1 at weight j. It is all 0 while that weight is free."""

    @classmethod
    def whole(cls, kind: ConjectureKind[Any]) -> "LinearSystems":
        count = kind.weight_count
        return cls(kind, kind.shapes, np.zeros((count, count + 1, kind.shapes.shape[1]), np.int16))

    def given(self, replies: Iterable[Reply]) -> "LinearSystems":
        modulus, shapes, rows = self.kind.modulus, self.shapes, self.rows.copy()
        inverses = np.array([0, *(pow(number, -1, modulus) for number in range(1, modulus))], np.int16)
        for reply in replies:
            equation = reduced(self.kind.equation(shapes, *reply), modulus).astype(np.int16)
            for j, row in enumerate(rows):
                leading = reduced(equation[j], modulus)
                starts_here = (row[j] == 0) & (leading != 0)
                if starts_here.any():
                    row[j:] += reduced(reduced(equation[j:], modulus) * (inverses[leading] * starts_here), modulus)
                equation[j:] -= leading * row[j:]
            solvable = reduced(equation[-1], modulus) == 0
            if not solvable.all():
                shapes, rows = shapes.compress(solvable, axis=-1), rows.compress(solvable, axis=-1)
        return LinearSystems(self.kind, shapes, rows)

    @property
    def _solution_counts(self) -> Numbers:
        return np.asarray(float(self.kind.modulus) ** (self.rows.diagonal() == 0).sum(axis=1))

    def listed(self) -> Numbers | None:
        """Every secret that fits and that the rules allow, or None if there are too many solutions to look at."""
        if self._solution_counts.sum() > MOST_LISTED:
            return None
        counts = self._solution_counts.astype(np.int64)
        chosen = np.repeat(np.arange(len(counts)), counts)
        # The digits of a solution's number among those of its shape are the values of the free weights.
        numbers = np.arange(len(chosen)) - (counts.cumsum() - counts)[chosen]
        free = self.rows.diagonal()[chosen].T == 0
        secrets = self._solved(chosen, numbers // self.kind.modulus ** (free.cumsum(axis=0) - free))
        return secrets[:, self.kind.allows(secrets)]

    def sample(self, count: int, rng: random.Random) -> Numbers:
        """Uniform among the solutions, whether or not the rules allow them."""
        state, counts = random_state(rng), self._solution_counts
        chosen = state.choice(len(counts), count, p=counts / counts.sum())
        return self._solved(chosen, state.randint(self.kind.modulus, size=(self.kind.weight_count, count)))

    def _solved(self, chosen: Numbers, free_values: Numbers) -> Numbers:
        kind, rows = self.kind, self.rows[:, :, chosen]
        weights = np.ones(rows.shape[1:], np.int64)
        for j in reversed(range(kind.weight_count)):
            forced = -(rows[j, j + 1 :] * weights[j + 1 :]).sum(axis=0)
            weights[j] = (np.where(rows[j, j], forced, free_values[j]) + kind.bound) % kind.modulus - kind.bound
        return np.vstack([self.shapes[:, chosen], weights[:-1]])
