"""The secrets that fit some replies: Gaussian elimination on the weights, for all shapes at once."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .kind import ConjectureKind, Inputs, Numbers

_MOST_LISTED = 20_000
_DRAWN_AT_ONCE = 2000


class Reply(NamedTuple):
    """An experiment and the residue that it gave."""

    inputs: Inputs
    residue: int


@dataclass(frozen=True)
class Space:
    """The shapes whose equations have a solution, and those equations in echelon form."""

    kind: ConjectureKind[Any]
    shapes: Numbers
    rows: Numbers
    """`rows[j, :, i]` is shape i's equation that starts with 1 at weight j. It is all 0 while that weight is free."""

    @classmethod
    def whole(cls, kind: ConjectureKind[Any]) -> "Space":
        count = kind.weight_count
        return cls(kind, kind.shapes, np.zeros((count, count + 1, kind.shapes.shape[1]), np.int16))

    def given(self, replies: Iterable[Reply]) -> "Space":
        modulus, shapes, rows = self.kind.modulus, self.shapes, self.rows.copy()
        inverses = np.array([0, *(pow(number, -1, modulus) for number in range(1, modulus))], np.int16)
        for reply in replies:
            equation = _reduced(self.kind.equation(shapes, *reply), modulus).astype(np.int16)
            for j, row in enumerate(rows):
                leading = _reduced(equation[j], modulus)
                starts_here = (row[j] == 0) & (leading != 0)
                if starts_here.any():
                    row[j:] += _reduced(_reduced(equation[j:], modulus) * (inverses[leading] * starts_here), modulus)
                equation[j:] -= leading * row[j:]
            solvable = _reduced(equation[-1], modulus) == 0
            if not solvable.all():
                shapes, rows = shapes.compress(solvable, axis=-1), rows.compress(solvable, axis=-1)
        return Space(self.kind, shapes, rows)

    @property
    def _solution_counts(self) -> Numbers:
        return np.asarray(float(self.kind.modulus) ** (self.rows.diagonal() == 0).sum(axis=1))

    def listed(self) -> Numbers | None:
        """Every secret that fits and that the rules allow, or None if there are too many solutions to look at."""
        if self._solution_counts.sum() > _MOST_LISTED:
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
        state, counts = _random_state(rng), self._solution_counts
        chosen = state.choice(len(counts), count, p=counts / counts.sum())
        return self._solved(chosen, state.randint(self.kind.modulus, size=(self.kind.weight_count, count)))

    def _solved(self, chosen: Numbers, free_values: Numbers) -> Numbers:
        kind, rows = self.kind, self.rows[:, :, chosen]
        weights = np.ones(rows.shape[1:], np.int64)
        for j in reversed(range(kind.weight_count)):
            forced = -(rows[j, j + 1 :] * weights[j + 1 :]).sum(axis=0)
            weights[j] = (np.where(rows[j, j], forced, free_values[j]) + kind.bound) % kind.modulus - kind.bound
        return np.vstack([self.shapes[:, chosen], weights[:-1]])


@lru_cache(maxsize=8)
def fitting(kind: ConjectureKind[Any], turns: tuple[tuple[Reply, ...], ...]) -> Space:
    """What is left after the replies of these turns."""
    return fitting(kind, turns[:-1]).given(turns[-1]) if turns else Space.whole(kind)


def reply_of(kind: ConjectureKind[Any], secret: list[int], inputs: Inputs) -> Reply:
    return Reply(inputs, kind.value(secret, inputs) % kind.modulus)


def allowed_among(kind: ConjectureKind[Any], count: int, rng: random.Random) -> Numbers:
    """Those of `count` random shapes with random weights that the rules allow."""
    state = _random_state(rng)
    shapes = kind.shapes[:, state.randint(kind.shapes.shape[1], size=count)]
    secrets = np.vstack([shapes, state.randint(-kind.bound, kind.bound + 1, (kind.weight_count, count))])
    return secrets[:, kind.allows(secrets)]


def any_secret(kind: ConjectureKind[Any], rng: random.Random) -> list[int]:
    while True:
        secrets: list[list[int]] = allowed_among(kind, _DRAWN_AT_ONCE, rng).T.tolist()
        for secret in secrets:
            if kind.well_posed(secret):
                return secret


def draw(kind: ConjectureKind[Any], rng: random.Random) -> list[int]:
    """A secret that the legal experiments can tell from every other."""
    while True:
        secret = any_secret(kind, rng)
        if _stands_alone(kind, secret, rng.sample(kind.legal_inputs, len(kind.legal_inputs))):
            return secret


def _stands_alone(kind: ConjectureKind[Any], secret: list[int], experiments: list[Inputs]) -> bool:
    space, step = Space.whole(kind), kind.weight_count + 3
    for start in range(0, len(experiments), step):
        space = space.given(reply_of(kind, secret, inputs) for inputs in experiments[start : start + step])
        rivals = space.listed()
        if rivals is not None and rivals.shape[1] <= 1:
            assert rivals.T.tolist() == [secret], "The equations disagree with the judge's replies."
            return True
    return False


def _reduced(numbers: Numbers, modulus: int) -> Numbers:
    # NumPy divides by a constant many times faster than it takes a remainder.
    return np.asarray(numbers - numbers // modulus * modulus)


def _random_state(rng: random.Random) -> np.random.RandomState:
    # Unlike a Generator's, its stream is the same in every version of NumPy.
    return np.random.RandomState(rng.getrandbits(32))
