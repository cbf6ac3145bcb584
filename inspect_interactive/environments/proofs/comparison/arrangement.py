"""What the kinds that hide an arrangement share."""

from typing import Any, ClassVar

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from .kind import ComparisonKind, Experiments, Secrets
from .orders import small_changes


class Arrangement(ComparisonKind):
    """A secret puts each item in a place of its own. Row i holds the place of item i, and both count from 0."""

    changes: ClassVar[tuple[str, ...]]
    """Those of `small_changes` that move the quantity least."""

    def draw(self, count: int, rng: RandomState) -> Secrets:
        return np.argsort(rng.random_sample((self.size, count)), axis=0).astype(np.int8)

    def changed(self, secrets: Secrets, rng: RandomState) -> Secrets:
        changes = small_changes(self.size, self.changes)
        return changes.take(rng.randint(len(changes), size=secrets.shape[1]) * self.size + secrets)

    def suggest(self, secrets: Secrets, rng: RandomState) -> Experiments:
        return np.argsort(secrets[: self.size].T, axis=1)

    def places_chosen(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        """As bits, the places of the items that each experiment lists."""
        bits = np.left_shift(1, secrets[: self.size].astype(np.uint16 if self.size <= 16 else np.uint32))
        places = bits[experiments[:, 0]]
        for items in experiments.T[1 : self.listed]:
            places |= bits[items]
        return np.asarray(places)
