"""A program of steps, some of which depend on values. The player picks every digit, and sees one bit."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ....core import Rejected
from ..chains import ChainWorld, Effect, vocabulary_size
from ..notation import bare, parse
from ..search.listing import MOST_CELLS, MOST_FOUND, all_chains, distinct_rows
from ..steps import Variables
from ..world import Hypotheses, Model, Parts, Readings, Trials

BASE = 7
_LONGEST_ENDING = 3
_TRIALS_SEARCHED = 45
_FURTHER_INPUTS = 20
_BEGINNINGS_AT_ONCE = 1000


@dataclass(frozen=True)
class DigitFunction(Model):
    digits: int
    shows: NDArray[Any]
    """The reading for each input, taken as a number."""

    def run(self, text: str) -> int:
        return int(self.shows[int(text, BASE)])

    def difference(self, other: Self) -> str | None:
        differing = np.flatnonzero(self.shows != other.shows)
        return np.base_repr(differing[0], BASE).zfill(self.digits) if differing.size else None


@dataclass(frozen=True)
class Program(ChainWorld):
    digits: int
    listed: int

    slack = 1.4

    @classmethod
    def at(cls, level: int, rng: random.Random) -> Self:
        world = cls((), ((level + 3) // 2,), digits=3 + level // 16, listed=vocabulary_size(level))
        return replace(world, vocabulary=world.draw_vocabulary(rng))

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.digits, BASE)

    @cached_property
    def shows(self) -> NDArray[Any]:
        """The reading in each state."""
        return (self.variables.values["x"] > self.variables.values["y"]).astype(np.uint8)

    def draw_vocabulary(self, rng: random.Random) -> tuple[str, ...]:
        return self.variables.draw_steps(self.listed, rng)

    def rules(self) -> str:
        names = self.variables.names
        short = ' or by name, as in "s2; s9"' if self.vocabulary else ""
        return (
            f"A box holds a hidden program of {self.lengths[0]} steps. It takes {self.digits} digits from 0 to "
            f"{BASE - 1} as the variables {', '.join(names)}, runs its steps in order, and shows only whether x > y at "
            f"the end. Every step matters to what it shows.\n\n{self.listing()}\n\n"
            f"{self.variables.notation}\n\n"
            f'An experiment gives the {self.digits} digits in that order, such as "{"2041302"[: self.digits]}".\n\n'
            f'Your model is a program. Give its steps in order, with semicolons between them, in full, as in "y = y + '
            f'1; if y > z then x = z"{short}.'
        )

    @property
    def readings(self) -> int:
        return 2

    def say(self, reading: int) -> str:
        return "yes" if reading else "no"

    def read_input(self, text: str) -> str:
        digits = re.sub(r"[\s,]", "", bare(text))
        if not re.fullmatch(f"[0-{BASE - 1}]{{{self.digits}}}", digits):
            raise Rejected(f"An experiment is a text of exactly {self.digits} digits, each from 0 to {BASE - 1}.")
        return digits

    def random_input(self, rng: random.Random) -> str:
        return "".join(str(rng.randrange(BASE)) for _ in range(self.digits))

    def effect_of(self, step: str) -> Effect:
        return self.variables.effect(parse(step, "steps"), ())

    def predict(self, hypotheses: Hypotheses, inputs: Sequence[str]) -> Readings:
        return np.take(self.shows, self.through(hypotheses, _states(inputs)))

    def write(self, parts: Parts) -> str:
        return self.written_chains(parts)[0]

    def read(self, text: str) -> DigitFunction:
        effect = self.variables.effect(parse(text, "steps"), self.listed_effects)
        return DigitFunction(self.digits, self.shows[effect])

    def is_rich(self, parts: Parts) -> bool:
        """Neither reading is much the commoner, and the digits matter."""
        shows = self.shows[self.through(np.array([parts]))[0]]
        cube = shows.reshape((BASE,) * self.digits)
        used = sum(bool(np.diff(cube, axis=axis).any()) for axis in range(self.digits))
        return used >= min(self.digits, len(parts)) and bool(np.bincount(shows).max() < 0.65 * shows.size)

    def search(self, trials: Trials, earlier: Hypotheses, seed: int) -> Hypotheses:
        """Meets in the middle: each beginning is tried against all endings at once, 64 to a machine word."""
        trials = trials[-_TRIALS_SEARCHED:]
        endings, shows = self._endings(min(self.lengths[0] // 2, _LONGEST_ENDING))
        # Further inputs keep apart the beginnings that agree on the trials alone.
        further = random.Random(seed).sample(range(self.variables.size), _FURTHER_INPUTS)
        starts = np.concatenate([_states([text for text, _ in trials]), further])
        beginnings, middles = all_chains(self, self.lengths[0] - endings.shape[1], starts)
        padded = np.pad(shows.T, ((0, 0), (0, -len(shows) % 64)), constant_values=2)
        giving = [np.ascontiguousarray(np.packbits(padded == value, axis=1)).view(np.uint64) for value in (0, 1)]
        found: list[list[int]] = []
        for offset in range(0, len(middles), _BEGINNINGS_AT_ONCE):
            rows = np.arange(offset, min(offset + _BEGINNINGS_AT_ONCE, len(middles)))
            fitting = np.full((len(rows), giving[0].shape[1]), ~np.uint64(0))
            for column, (_, reading) in enumerate(trials):
                fitting &= giving[reading][middles[rows, column]]
                alive = fitting.any(axis=1)
                if not alive.all():
                    rows, fitting = rows[alive], fitting[alive]
            for row, ending in np.argwhere(np.unpackbits(fitting.view(np.uint8), axis=1)):
                found.append([*beginnings[rows[row]], *endings[ending]])
            if len(found) > MOST_FOUND:
                break
        return np.array(found, int).reshape(-1, self.lengths[0])

    def _endings(self, length: int) -> tuple[Hypotheses, NDArray[Any]]:
        """One chain for each different reading of every state, with those readings."""
        steps = self.effects[:-1]
        chains, shows = np.zeros((1, 0), int), self.shows[None]
        while chains.shape[1] < length and shows.size * len(steps) <= MOST_CELLS:
            longer = shows[:, steps].reshape(-1, shows.shape[1])
            kept = distinct_rows(longer)
            later, first = np.divmod(kept, len(steps))
            chains, shows = np.column_stack([first, chains[later]]), longer[kept]
        return chains, shows


def _states(inputs: Sequence[str]) -> NDArray[Any]:
    return np.array([int(text, BASE) for text in inputs], int)


WORLD = Program
