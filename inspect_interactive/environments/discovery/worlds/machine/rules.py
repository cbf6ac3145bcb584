"""A state machine with no structure at all, whose size is only bounded."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from .....core import Rejected
from .....core.text import clip
from ...automaton import BUTTONS, LONGEST_WORD, WORDS, Automaton, final_states, read_word
from ...notation import parse
from ...world import Hypotheses, Parts, Readings, Trials, World

COLOURS = ("red", "green", "blue")
_GUESSED_STATES = 8


@dataclass(frozen=True)
class Machine(World):
    """The vocabulary is the states. The parts are where a and b lead from each state in turn, then each colour."""

    exhaustive = False
    slack = 1.4

    @classmethod
    def at(cls, level: int, rng: random.Random) -> Self:
        return cls(_states(max(2 + level, 2 * level - 3)), noise=cls.noise_at(level))

    @classmethod
    def noise_at(cls, level: int) -> float:
        """With true readings, merging the branches of a tree of short words is routine at every size."""
        return min(max(3 * (level - 7), 0), 15) / 100

    def draw_vocabulary(self, rng: random.Random) -> tuple[str, ...]:
        return _states(_GUESSED_STATES)

    @property
    def size(self) -> int:
        return len(self.vocabulary)

    def rules(self) -> str:
        bound = f"at most {self.size} states" if self.vocabulary else "an unknown number of states"
        faults = (
            f" Each reading is wrong with a chance of {self.noise:.0%}, independently, and is then either of the other "
            "colours. The fault is in the reading alone, and repeats are read afresh."
        )
        return (
            f"A machine has {bound}, a lamp, and the buttons a and b. In each state the lamp is red, green or blue, "
            "and each button leads to a fixed next state. Every state can "
            f"be reached from every other, and the table follows no pattern.\n\n"
            f"{WORDS}{faults if self.noise else ''}\n\n"
            "Your model has a row for each state, with semicolons between the rows. Name the states as you like; the "
            'first row is the state in which it starts. For example: "q0: red, a->q1, b->q0; q1: blue, a->q0, b->q1".'
        )

    @property
    def options(self) -> tuple[int, ...]:
        return (self.size,) * (2 * self.size) + (len(COLOURS),) * self.size

    @property
    def bits(self) -> float:
        """Renaming the states changes nothing."""
        return super().bits - math.log2(math.factorial(self.size - 1))

    @property
    def readings(self) -> int:
        return len(COLOURS)

    @property
    def bits_per_reading(self) -> float:
        chances = (1 - self.noise, self.noise / 2, self.noise / 2)
        return math.log2(len(COLOURS)) + sum(chance * math.log2(chance) for chance in chances if chance)

    def observe(self, reading: int, rng: random.Random) -> int:
        return (reading + rng.randrange(1, len(COLOURS))) % len(COLOURS) if rng.random() < self.noise else reading

    def say(self, reading: int) -> str:
        return COLOURS[reading]

    def read_input(self, text: str) -> str:
        return read_word(text)

    def random_input(self, rng: random.Random) -> str:
        return "".join(rng.choices(BUTTONS, k=rng.randint(2, 2 * self.size.bit_length() + 2)))

    def exam_input(self, rng: random.Random) -> str:
        return "".join(rng.choices(BUTTONS, k=rng.randint(LONGEST_WORD // 2, LONGEST_WORD)))

    def opening(self, rng: random.Random) -> list[str]:
        """The shortest words, whose readings are the easiest to fit."""
        return [f"{n:b}"[1:].translate(str.maketrans("01", BUTTONS)) or "-" for n in range(1, self.budget // 3 + 1)]

    def predict(self, hypotheses: Hypotheses, inputs: Sequence[str]) -> Readings:
        moves, colours = np.split(hypotheses, [2 * self.size], axis=1)
        return np.take_along_axis(colours, final_states([moves[:, 0::2], moves[:, 1::2]], inputs), axis=1)

    def write(self, parts: Parts) -> str:
        return "; ".join(
            f"q{state}: {COLOURS[colour]}, a->q{parts[2 * state]}, b->q{parts[2 * state + 1]}"
            for state, colour in enumerate(parts[2 * self.size :])
        )

    def read(self, text: str) -> Automaton:
        rows = [[str(token) for token in row.children] for row in parse(text, "rows")]
        numbers = {row[0]: number for number, row in enumerate(rows)}
        if not rows or len(numbers) < len(rows):
            raise Rejected("The model needs exactly one row for each state.")
        moves = [dict(zip(row[2::2], row[3::2], strict=True)) for row in rows]
        for (state, colour, *arrows), move in zip(rows, moves, strict=True):
            if colour not in COLOURS or sorted(arrows[::2]) != list(BUTTONS):
                raise Rejected(f"The row of {clip(state, 20)} needs red, green or blue, then a-> and b-> once each.")
            if missing := sorted(set(move.values()) - set(numbers)):
                raise Rejected(f"The state {clip(missing[0], 20)} has no row.")
        following = [[numbers[move[button]] for move in moves] for button in BUTTONS]
        return Automaton(following, [COLOURS.index(row[1]) for row in rows])

    def model(self, parts: Sequence[int]) -> Automaton:
        parts = list(map(int, parts))
        return Automaton([parts[0 : 2 * self.size : 2], parts[1 : 2 * self.size : 2]], parts[2 * self.size :])

    def draw(self, rng: random.Random) -> Parts | None:
        """From five states up, the true size is the bound or one less."""
        size = self.size - rng.randrange(2 if self.size > 4 else 1)
        # Two arrows enter each state, so that random presses reach none much more seldom than another.
        moves = 2 * list(range(size))
        colours = [state % len(COLOURS) for state in range(size)]
        rng.shuffle(moves)
        rng.shuffle(colours)
        unused = [0] * (self.size - size)
        parts = (*moves, *unused, *unused, *colours, *unused)
        returning = {0}
        for _ in range(size):
            returning |= {state for state in range(size) if returning & {moves[2 * state], moves[2 * state + 1]}}
        return parts if len(returning) == size == self.model(parts).size() else None

    def search(self, trials: Trials, earlier: Hypotheses, seed: int) -> Hypotheses:
        # Imported here, so that a model's eval never loads the compiler.
        from .search import fitting_machines

        return fitting_machines(self.size, len(COLOURS), self.noise, trials, earlier, seed)


def _states(count: int) -> tuple[str, ...]:
    return tuple(f"q{number}" for number in range(count))
