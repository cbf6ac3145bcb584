"""The fixed point of a hidden word of Collatz steps, seen through its longest common subsequences with other words.

Asking whether a word is a subsequence finds one letter at a time. The highest levels need all three replies to count.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import RandomState

from ....core import Param, Rejected
from ....core.belief import Codes
from ....core.services import Services
from .kind import ComparisonKind, Experiments
from .rational import ANSWER, read_rational

_LETTERS = " AB"


class Orbit(ComparisonKind):
    """Its size is the length of the word. Bit i of a secret's number is set where letter i is B."""

    track = "derive"
    quantity = "The length of the longest common subsequence"

    def __init__(self, size: int) -> None:
        self._n, self._width, self.count = size, 2 * size, 2**size
        self.rules = (
            f"A word of {size} letters, each A or B, is hidden. All such words are equally likely. It is a program "
            "that is run from left to right: A replaces x by x/2, and B replaces x by (3x + 1)/2. Find the one "
            "rational number x that the whole program takes back to itself.\n\n"
            f"In a probe you choose a word of 1 to {self._width} letters A and B. The judge finds the length of the "
            "longest common subsequence of your word and the hidden one. The letters of a subsequence keep their "
            "order, and need not be adjacent."
        )
        self.experiment_param = Param("word", "Your word, such as ABBA.", max_length=200)
        self.answer_params = (ANSWER,)

    def measure(self, experiments: Experiments, rows: Codes) -> Codes:
        # The bit-vector method of Crochemore, Iliopoulos, Pinzon and Reid (2001). Letter 0 matches nowhere.
        words, ones = rows.astype(np.uint32), np.uint32(self.count - 1)
        places = np.stack([np.zeros_like(words), words ^ ones, words])
        unmatched = np.full((len(experiments), len(rows)), ones)
        for letters in experiments.T[experiments.any(axis=0)]:
            matches = unmatched & places[letters]
            unmatched = (unmatched + matches) | (unmatched - matches)
        return np.asarray(self._n - np.bitwise_count(unmatched & ones))

    def read_experiment(self, written: Any) -> list[int]:
        word = re.sub(r"[\s,\"']", "", written).upper()
        if not re.fullmatch(f"[AB]{{1,{self._width}}}", word):
            raise Rejected(f"Write out a word of 1 to {self._width} letters, each A or B.")
        return [_LETTERS.index(letter) for letter in word.ljust(self._width)]

    def write_experiment(self, experiment: list[int]) -> Any:
        return "".join(_LETTERS[letter] for letter in experiment if letter)

    def propose(self, rows: Codes, rng: RandomState) -> Experiments:
        # Gaps between the letters leave room to insert others.
        experiments = np.zeros((len(rows), self._width), int)
        experiments[:, ::2] = 1 + (rows[:, None] >> np.arange(self._n) & 1)
        return self.vary(experiments, rng)

    def vary(self, experiments: Experiments, rng: RandomState) -> Experiments:
        varied, count = experiments.copy(), len(experiments)
        for _ in range(2):
            varied[np.arange(count), rng.randint(self._width, size=count)] = rng.randint(3, size=count)
        return np.where(varied.any(axis=1, keepdims=True), varied, experiments)

    async def read_answer(self, args: Mapping[str, Any], services: Services) -> Any:
        """The number of the one word that has the submitted fixed point, or None."""
        start = x = await read_rational(args, services)
        if x is None:
            return None
        # A fixed point's denominator is odd all along its orbit, so the parity of the numerator dictates each step.
        row = 0
        for place in range(self._n):
            odd = x.numerator % 2
            row |= odd << place
            x = (3 * x + 1) / 2 if odd else x / 2
        return row if x == start else None

    def wins(self, answer: Any, rows: Codes) -> Codes:
        return np.zeros(len(rows), bool) if answer is None else np.asarray(rows == answer)

    def solution(self, row: int) -> dict[str, Any]:
        # After i steps, x has become (slope * x + offset) / 2^i.
        slope, offset = 1, 0
        for place in range(self._n):
            if row >> place & 1:
                slope, offset = 3 * slope, 3 * offset + 2**place
        return {"answer": str(Fraction(offset, 2**self._n - slope))}

    def describe(self, row: int) -> str:
        return f"The word is {''.join('AB'[row >> place & 1] for place in range(self._n))}"
