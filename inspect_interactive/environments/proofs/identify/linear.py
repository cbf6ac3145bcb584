"""Kinds whose secret is a list of small coefficients, and whose replies are weighted sums of them."""

import math
import random
from abc import abstractmethod
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .kind import ObjectKind, ProbeArguments, ProbeReplies, Secret, SecretRows, all_tuples, weighted_sums

_MOST_STEPS = 20_000


class Linear(ObjectKind):
    """`length` coefficients from `values`. If `terms` is given, that many are from `values` and the rest are 0."""

    def __init__(self, length: int, values: Sequence[int], terms: int | None = None) -> None:
        self.length = length
        self.values = values
        self.terms = length if terms is None else terms
        self.size = math.comb(length, self.terms) * len(values) ** self.terms

    @abstractmethod
    def weights(self, probe: ProbeArguments) -> Sequence[int]:
        """What each coefficient is multiplied by in the reply."""

    @property
    def value_range(self) -> str:
        """The allowed values, in words."""
        low, high = min(self.values), max(self.values)
        return f"from {low} to {high}" + (", never 0" if low < 0 and 0 not in self.values else "")

    def list_secrets(self) -> SecretRows:
        coefficients = all_tuples(self.values, self.terms)
        supports = list(combinations(range(self.length), self.terms))
        table = np.zeros((len(supports), len(coefficients), self.length), np.int8)
        for block, support in zip(table, supports, strict=True):
            block[:, support] = coefficients
        return np.asfortranarray(table.reshape(-1, self.length))

    def replies(self, probe: ProbeArguments, secrets: SecretRows) -> NDArray[Any]:
        return weighted_sums(secrets, self.weights(probe))

    def draw(self, rng: random.Random) -> Secret:
        support = rng.sample(range(self.length), self.terms)
        return tuple(rng.choice(self.values) if index in support else 0 for index in range(self.length))

    def fit(self, evidence: ProbeReplies, rng: random.Random) -> Secret | None:
        return super().fit(evidence, rng) if self.listed else self.search(evidence, rng)

    def search(self, evidence: ProbeReplies, rng: random.Random) -> Secret | None:
        """Fix the heaviest coefficients first, as one reads digits, and back up when a sum is out of reach."""
        rows = [self.weights(probe) for probe, _ in evidence]
        order = _heaviest_first(rows, rng.sample(range(self.length), self.length))
        columns = [[row[index] for row in rows] for index in order]
        reach = self._reach(columns)
        steps = 0

        def extend(depth: int, sums: list[int], terms: int) -> list[int] | None:
            nonlocal steps
            steps += 1
            if steps > _MOST_STEPS or not 0 <= terms <= self.length - depth:
                return None
            if any(not low <= total <= high for total, (low, high) in zip(sums, reach[depth][terms], strict=True)):
                return None
            if depth == self.length:
                return []
            choices = [(value, 1) for value in rng.sample(self.values, len(self.values))]
            choices.insert(0 if rng.random() * (self.length - depth) > terms else len(choices), (0, 0))
            for value, used in choices:
                left = [total - value * weight for total, weight in zip(sums, columns[depth], strict=True)]
                if (rest := extend(depth + 1, left, terms - used)) is not None:
                    return [value, *rest]
            return None

        found = extend(0, [code for _, code in evidence], self.terms)
        return None if found is None else tuple(value for _, value in sorted(zip(order, found, strict=True)))

    def _reach(self, columns: list[list[int]]) -> list[list[list[tuple[int, int]]]]:
        """By depth, number of terms and probe: the least and most that the remaining coefficients can add."""
        extremes = (min(self.values), max(self.values))
        reach = []
        for depth in range(self.length + 1):
            rows = [[column[probe] for column in columns[depth:]] for probe in range(len(columns[0]))]
            lows = [sorted(min(w * value for value in extremes) for w in row) for row in rows]
            highs = [sorted((max(w * value for value in extremes) for w in row), reverse=True) for row in rows]
            reach.append(
                [
                    [(sum(low[:terms]), sum(high[:terms])) for low, high in zip(lows, highs, strict=True)]
                    for terms in range(self.terms + 1)
                ]
            )
        return reach


def _heaviest_first(rows: Sequence[Sequence[int]], waiting: list[int]) -> list[int]:
    """Finish one probe's coefficients before the next one's, always taking the probe with the fewest left."""
    order: list[int] = []
    while touched := [(indices, row) for row in rows if (indices := [i for i in waiting if row[i]])]:
        indices, row = min(touched, key=lambda option: len(option[0]))
        order += sorted(indices, key=[-abs(weight) for weight in row].__getitem__)
        waiting = [index for index in waiting if index not in indices]
    return order + waiting


def nonzero(bound: int) -> list[int]:
    return [value for value in range(-bound, bound + 1) if value]
