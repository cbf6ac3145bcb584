"""A sum over hidden pairs, seen through the most pairs that are open at once along a chosen order."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core import Param
from .arrangement import Arrangement
from .kind import ComparisonKind, Experiments, Secrets


class Pairing(Arrangement):
    """Its size is the number of cards. Places 0 and 1 hold a pair, so do 2 and 3, and so on."""

    track = "derive"
    quantity = "The greatest number of cards on the table"
    sizes = range(6, 33, 2)
    changes = ("swap",)

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.count = math.prod(range(1, size, 2))
        self.rules = (
            f"Cards numbered 1 to {size} form {size // 2} hidden pairs. All such pairings are equally likely. "
            "Find the sum of a*a*b over all the pairs, where a is a pair's smaller number and b its larger.\n\n"
            f"An experiment is a list of all {size} cards, in any order, such as "
            f'"{self.write_experiment(range(size))}". The judge deals them in that order. A card whose partner '
            "has not yet been dealt is laid on the table. A card whose partner is on the table is not laid down, and "
            "takes its partner away. The judge finds the greatest number of cards that are ever on the table at once."
        )
        self.answer_params = (Param("answer", "The sum.", "integer"),)

    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        pairs = np.uint16(1) << (secrets >> 1).astype(np.uint16)
        table = np.zeros((len(experiments), secrets.shape[1]), np.uint16)
        laid, most = np.zeros((2, *table.shape), np.int8)
        for dealt, cards in enumerate(experiments.T, 1):
            before, table = table, table ^ pairs[cards]
            laid += (table > before).view(np.int8)
            np.maximum(most, laid + laid - dealt, out=most)
        return np.asarray(most)

    def suggest(self, secrets: Secrets, rng: RandomState) -> Experiments:
        # Along a secret's own order the table never holds two cards, so the search starts at random.
        return ComparisonKind.suggest(self, secrets, rng)

    def normal_form(self, secrets: Secrets) -> Secrets:
        """The partner of each card."""
        return np.take_along_axis(np.argsort(secrets, axis=0, kind="stable"), secrets ^ 1, axis=0)

    def wins(self, args: Mapping[str, Any], secret: Secrets) -> bool:
        return bool(args["answer"] == self.solution(secret)["answer"])

    def solution(self, secret: Secrets) -> dict[str, Any]:
        return {"answer": sum(a * a * b for a, b in self._pairs(secret))}

    def describe(self, secret: Secrets) -> str:
        return f"The pairs are {', '.join(f'{a}-{b}' for a, b in self._pairs(secret))}"

    def _pairs(self, secret: Secrets) -> list[tuple[int, int]]:
        partners = (self.normal_form(secret) + 1).tolist()
        return [(card, partner) for card, partner in enumerate(partners, 1) if card < partner]
