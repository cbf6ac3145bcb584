"""Where a hidden program takes a number, seen through its longest common subsequences with its own anagrams.

An experiment uses all the letters, since a shorter word could spell the secret out from one end.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core import Param, Rejected
from .arrangement import Arrangement
from .kind import Experiments, Secrets

_LETTERS = "ABC"
_STEPS = {"A": (2, 0), "B": (3, 1), "C": (5, 3)}
"""The factor and the addend. No two steps have the same fixed point, so no two commute."""
_MODULUS = 997


class Orbit(Arrangement):
    """Its size is the length of the word. Item i is a copy of letter i modulo 3."""

    track = "derive"
    quantity = "The length of the longest common subsequence"
    sizes = range(6, 33)
    changes = ("swap", "shift")

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._example = self.write_experiment(range(size))
        a, b, c = copies = [self._example.count(letter) for letter in _LETTERS]
        self._stock = f"{a} A's, {b} B's and {c} C's"
        self.count = math.factorial(size) // math.prod(map(math.factorial, copies))
        self.rules = (
            f"A word of {self._stock} is hidden. All such words are equally likely. It is a program that is run from "
            "left to right: A replaces x by 2x, B replaces x by 3x + 1, and C replaces x by 5x + 3, all modulo "
            f"{_MODULUS}. Find the number to which the whole program takes x = 1.\n\n"
            f'An experiment is any word that also has exactly {self._stock}, such as "{self._example}". The judge '
            "finds the length of the longest common subsequence of your word and the hidden one. The letters of a "
            "subsequence keep their order, and need not be adjacent."
        )
        self.answer_params = (Param("answer", "The last value of x.", "integer", minimum=0, maximum=_MODULUS - 1),)

    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        # The bit-vector method of Crochemore, Iliopoulos, Pinzon and Reid (2001).
        places, ones = self.normal_form(secrets), np.uint32(2**self.size - 1)
        unmatched = np.full((len(experiments), secrets.shape[1]), ones)
        for letters in experiments.T % len(_LETTERS):
            matches = places[letters]
            matches &= unmatched
            others = unmatched ^ matches
            unmatched += matches
            unmatched |= others
        return np.asarray(self.size - np.bitwise_count(unmatched & ones))

    def normal_form(self, secrets: Secrets) -> Secrets:
        """As bits, the places of each letter."""
        bits = np.uint32(1) << secrets.astype(np.uint32)
        return np.stack([np.bitwise_or.reduce(bits[letter :: len(_LETTERS)]) for letter in range(len(_LETTERS))])

    def read_experiment(self, text: str) -> list[int]:
        word = re.sub(r"[\s,\"'\[\]]", "", text.removesuffix(".")).upper()
        if sorted(word) != sorted(self._example):
            raise Rejected(f"Write out a word of exactly {self._stock}.")
        return [
            _LETTERS.index(letter) + len(_LETTERS) * word[:place].count(letter) for place, letter in enumerate(word)
        ]

    def write_experiment(self, experiment: Sequence[int]) -> str:
        return "".join(_LETTERS[item % len(_LETTERS)] for item in experiment)

    def wins(self, args: Mapping[str, Any], secret: Secrets) -> bool:
        return bool(args["answer"] == self.solution(secret)["answer"])

    def solution(self, secret: Secrets) -> dict[str, Any]:
        x = 1
        for letter in self._word(secret):
            factor, addend = _STEPS[letter]
            x = (factor * x + addend) % _MODULUS
        return {"answer": x}

    def describe(self, secret: Secrets) -> str:
        return f"The word is {self._word(secret)}"

    def _word(self, secret: Secrets) -> str:
        return self.write_experiment(np.argsort(secret).tolist())
