"""What a world must provide. Everything here is public: a world describes its possible secrets, and holds none."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

Parts = tuple[int, ...]
"""One hypothesis: for each part of the box, the number of the option that it takes."""
Hypotheses = NDArray[Any]
"""Many hypotheses, with the parts of each in one row."""
Readings = NDArray[Any]
"""What the box shows, as small integers."""
Trials = Sequence[tuple[str, int]]
"""Experiments in the order played: each input with its reading."""

SPARE_EXPERIMENTS = 8


class Model(ABC):
    """How a box behaves, read from the world's notation. The secret is one, and so is an answer."""

    @abstractmethod
    def run(self, text: str) -> int:
        """The reading, free of noise, of a fresh box that is given this input."""

    @abstractmethod
    def difference(self, other: Self) -> str | None:
        """A short input on which the two differ, or None if there is none at all."""


@dataclass(frozen=True)
class World(ABC):
    """The rules of one instance. Its fields are JSON, and say no more than `rules` does."""

    vocabulary: tuple[str, ...]
    """What the secret is built from. It is empty where the player is not told."""
    noise: float = field(default=0.0, kw_only=True)
    """The chance that each lamp of a reading is wrong."""

    resets: ClassVar[bool] = True
    """Whether each experiment starts on a fresh box."""
    plan_description: ClassVar[str] = ""
    """Set where the answer must also steer the box to a goal."""
    exhaustive: ClassVar[bool] = True
    """Whether `search` finds every hypothesis that fits, as long as it finds any."""
    slack: ClassVar[float]
    """The budget, as a multiple of the fewest experiments that could carry the secret's bits."""

    @classmethod
    @abstractmethod
    def at(cls, level: int, rng: random.Random) -> Self:
        """The world at a level, with a vocabulary drawn afresh."""

    @abstractmethod
    def draw_vocabulary(self, rng: random.Random) -> tuple[str, ...]:
        """Also what a scripted player tries where the vocabulary is hidden."""

    @abstractmethod
    def rules(self) -> str:
        """The box, its vocabulary if there is one, the experiments and the notation of the answer."""

    @property
    @abstractmethod
    def options(self) -> tuple[int, ...]:
        """How many options each part has."""

    @property
    @abstractmethod
    def readings(self) -> int:
        """How many different readings there are."""

    @abstractmethod
    def read_input(self, text: str) -> str:
        """An experiment in its standard spelling. Raises `Rejected`."""

    @abstractmethod
    def random_input(self, rng: random.Random) -> str: ...

    @abstractmethod
    def predict(self, hypotheses: Hypotheses, inputs: Sequence[str]) -> Readings:
        """A row for each hypothesis and a column for each input, each on a fresh box and free of noise."""

    @abstractmethod
    def write(self, parts: Parts) -> str:
        """A hypothesis in the notation, without the vocabulary's short names."""

    @abstractmethod
    def read(self, text: str) -> Model:
        """A model from the notation. Raises `Rejected`."""

    @abstractmethod
    def draw(self, rng: random.Random) -> Parts | None:
        """A random secret, or None if the one drawn behaves like a smaller one."""

    @abstractmethod
    def search(self, trials: Trials, earlier: Hypotheses, seed: int) -> Hypotheses:
        """For the reference: hypotheses that fit, within a fixed effort. `earlier` fitted fewer trials."""

    # Everything below has a default.

    @classmethod
    def noise_at(cls, level: int) -> float:
        return 0.0

    @property
    def bits(self) -> float:
        """What it takes to name a secret."""
        return sum(map(math.log2, self.options))

    @property
    def bits_per_reading(self) -> float:
        return math.log2(self.readings)

    @property
    def budget(self) -> int:
        return math.ceil(self.slack * self.bits / self.bits_per_reading) + SPARE_EXPERIMENTS

    def say(self, reading: int) -> str:
        return str(reading)

    def observe(self, reading: int, rng: random.Random) -> int:
        """A reading with its noise."""
        return reading

    def errors(self, predicted: Readings, seen: Readings) -> NDArray[Any]:
        """How many faulty readings it takes to explain each difference."""
        wrong: NDArray[Any] = predicted != seen
        return wrong

    def exam_input(self, rng: random.Random) -> str:
        """An input on which partial credit is measured."""
        return self.random_input(rng)

    def opening(self, rng: random.Random) -> list[str]:
        """The reference's first experiments, which depend on no reply."""
        return [self.random_input(rng) for _ in range(2 * self.budget // 3)]

    def plan(self, model: Model, inputs: Sequence[str]) -> str:
        """Moves that would take this box to the goal after the given experiments."""
        raise NotImplementedError

    def plan_fault(self, model: Model, inputs: Sequence[str], plan: str) -> str | None:
        """Why the plan misses the goal, if it does. Raises `Rejected` if it cannot be read."""
        raise NotImplementedError

    def from_fresh(self, earlier: Sequence[str], inputs: Sequence[str]) -> list[str]:
        """For experiments that follow the earlier ones, the inputs that give the same readings on a fresh box."""
        if self.resets:
            return list(inputs)
        return [" ".join([*earlier, *inputs[: end + 1]]) for end in range(len(inputs))]

    def misfit(self, hypotheses: Hypotheses, trials: Trials) -> NDArray[Any]:
        """For each hypothesis, the number of readings that it gets wrong."""
        predicted = self.predict(hypotheses, self.from_fresh((), [text for text, _ in trials]))
        counts: NDArray[Any] = self.errors(predicted, np.array([seen for _, seen in trials], int)).sum(axis=1)
        return counts

    def model(self, parts: Sequence[int]) -> Model:
        return self.read(self.write(tuple(map(int, parts))))

    def random_parts(self, rng: random.Random) -> Parts:
        return tuple(rng.randrange(count) for count in self.options)

    def rivals(self, parts: Sequence[int]) -> Hypotheses:
        """Every hypothesis that differs in one part."""
        changes = [(i, option) for i, count in enumerate(self.options) for option in range(count) if option != parts[i]]
        rows = np.tile(np.array(parts), (len(changes), 1))
        places, options = np.array(changes).T
        rows[np.arange(len(changes)), places] = options
        return rows
