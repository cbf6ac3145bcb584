"""The amounts that hidden coins cannot pay, seen through the fewest coins that pay an amount.

Large amounts show the largest coin, and how far the others fall short of it. Small ones show sums of two or three.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import RandomState

from ....core import Param
from ....core.belief import Codes
from ....core.services import Services
from .kind import ComparisonKind, Experiments
from .rational import ANSWER, read_rational

_SMALLEST, _LARGEST = 11, 40
_ALWAYS_PAYABLE = 160
_MOST_PAID = _ALWAYS_PAYABLE + _LARGEST
_UNPAYABLE = 100
"""Stands for the number of coins where there is no way to pay. It is above every threshold."""


class Coinage(ComparisonKind):
    """Its size is the number of coin values."""

    track = "derive"
    quantity = "The least number of coins"

    def __init__(self, size: int) -> None:
        coins, fewest = _all_currencies(size)
        allowed = (fewest[_ALWAYS_PAYABLE:] < _UNPAYABLE).all(axis=0)
        self._coins, self._fewest = coins[:, allowed], fewest.compress(allowed, axis=1)
        self.count = self._coins.shape[1]
        self.rules = (
            f"A country has coins of {size} hidden values, which are different whole numbers from {_SMALLEST} to "
            f"{_LARGEST}. An amount can be paid if it is a sum of coins; a value may be used any number of times. "
            f"No value is a sum of smaller coins, and every amount from {_ALWAYS_PAYABLE} up can be paid. All such "
            "sets of values are equally likely. Find the sum of all the positive whole amounts that cannot be "
            "paid.\n\nIn a probe you choose an amount. The judge finds the least number of coins that pay it exactly. "
            "If it cannot be paid, that number is infinite, and so greater than any threshold."
        )
        self.experiment_param = Param("amount", "The amount to pay.", "integer", minimum=1, maximum=_MOST_PAID)
        self.answer_params = (ANSWER,)

    def measure(self, experiments: Experiments, rows: Codes) -> Codes:
        return np.asarray(self._fewest[experiments, rows])

    def read_experiment(self, written: Any) -> list[int]:
        return [written]

    def write_experiment(self, experiment: list[int]) -> Any:
        return experiment[0]

    def propose(self, rows: Codes, rng: RandomState) -> Experiments:
        return np.arange(1, _MOST_PAID + 1)[:, None]

    @cached_property
    def answers(self) -> Codes:
        sums = np.zeros(self.count, np.int32)
        for amount in range(1, _ALWAYS_PAYABLE):
            sums += (self._fewest[amount] == _UNPAYABLE) * np.int32(amount)
        return sums

    async def read_answer(self, args: Mapping[str, Any], services: Services) -> Any:
        return await read_rational(args, services)

    def wins(self, answer: Any, rows: Codes) -> Codes:
        if answer is None or answer.denominator != 1:
            return np.zeros(len(rows), bool)
        return np.asarray(self.answers[rows] == answer.numerator)

    def solution(self, row: int) -> dict[str, Any]:
        return {"answer": str(self.answers[row])}

    def describe(self, row: int) -> str:
        return f"The coins are {self._coins[:, row].tolist()}"


def _all_currencies(size: int) -> tuple[Codes, Codes]:
    """Every set of values of which none is a sum of others, one to a column, and its fewest coins for each amount."""
    if size == 0:
        fewest = np.full((_MOST_PAID + 1, 1), _UNPAYABLE, np.int8)
        fewest[0] = 0
        return np.zeros((0, 1), np.int8), fewest
    coins, fewest = _all_currencies(size - 1)
    all_coins, all_fewest = [], []
    for coin in range(_SMALLEST, _LARGEST + 1):
        extended = (coins < coin).all(axis=0) & (fewest[coin] == _UNPAYABLE)
        table = fewest.compress(extended, axis=1)
        for amount in range(coin, _MOST_PAID + 1):
            np.minimum(table[amount], table[amount - coin] + 1, out=table[amount])
        all_coins.append(np.vstack([coins[:, extended], np.full(table.shape[1], coin, np.int8)]))
        all_fewest.append(table)
    return np.hstack(all_coins), np.hstack(all_fewest)
