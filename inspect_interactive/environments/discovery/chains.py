"""Worlds whose secret is one or two chains of steps from a listed vocabulary."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core import Rejected
from ...core.text import clip
from .world import Hypotheses, Parts, World

Effect = NDArray[Any]
"""Where a step, or a chain of steps, sends each state."""

_PROBES = 60
_LEAST_INFLUENCE = 0.2
_REDRAWS_PER_STEP = 12


def vocabulary_size(level: int) -> int:
    return 20 + level


def named_effect(name: str, vocabulary: Sequence[Effect]) -> Effect:
    """The effect of a step that an answer gives by its short name, such as s7. Raises `Rejected`."""
    effect = {f"s{number}": effect for number, effect in enumerate(vocabulary, 1)}.get(name)
    if effect is None:
        raise Rejected(f"{clip(name, 20)} is not a step of the notation or the name of a listed one.")
    return effect


@dataclass(frozen=True)
class ChainWorld(World):
    """Each part is one step."""

    lengths: tuple[int, ...]
    """The number of steps in each chain."""

    @abstractmethod
    def effect_of(self, step: str) -> Effect:
        """The effect of a step of the vocabulary. The empty text does nothing."""

    @abstractmethod
    def is_rich(self, parts: Parts) -> bool:
        """Whether the box as a whole behaves in as varied a way as its size allows."""

    @cached_property
    def effects(self) -> NDArray[Any]:
        """A row for each step of the vocabulary, and a last that does nothing, so that option -1 drops a step."""
        return np.array([self.effect_of(step) for step in (*self.vocabulary, "")])

    @property
    def listed_effects(self) -> list[Effect]:
        return list(self.effects[:-1])

    @property
    def options(self) -> tuple[int, ...]:
        return (len(self.vocabulary),) * sum(self.lengths)

    def listing(self) -> str:
        if not self.vocabulary:
            return "The steps are short and simple, but you are not told from what list they come."
        steps = "\n".join(f"s{number}: {step}" for number, step in enumerate(self.vocabulary, 1))
        return f"Every step is one of these, and may occur more than once:\n{steps}"

    def chains(self, hypotheses: Hypotheses) -> list[Hypotheses]:
        return np.split(hypotheses, np.cumsum(self.lengths)[:-1], axis=1)

    def written_chains(self, parts: Parts) -> list[str]:
        return ["; ".join(self.vocabulary[step] for step in chain[0]) for chain in self.chains(np.array([parts]))]

    def through(self, chains: Hypotheses, states: NDArray[Any] | None = None) -> NDArray[Any]:
        """Where each chain sends each of the states, or of all states."""
        after = np.tile(self.effects[-1] if states is None else states, (len(chains), 1))
        for steps in chains.T:
            after = self.effects[steps[:, None], after]
        return after

    def draw(self, rng: random.Random) -> Parts | None:
        """Steps that hardly matter are drawn again, one at a time."""
        probes = [self.random_input(rng) for _ in range(_PROBES)]
        parts = list(self.random_parts(rng))
        for _ in range(_REDRAWS_PER_STEP * len(parts)):
            one_dropped = np.where(np.eye(len(parts), dtype=bool), -1, parts)
            idle = np.flatnonzero(self._distance(parts, one_dropped, probes) < _LEAST_INFLUENCE)
            if not idle.size:
                secret = tuple(parts)
                rich = self.is_rich(secret)
                return secret if rich and not self._has_shorter_twin(parts, probes) else None
            parts[rng.choice(idle.tolist())] = rng.randrange(len(self.vocabulary))
        return None

    def _has_shorter_twin(self, parts: list[int], probes: list[str]) -> bool:
        """Whether one step does nearly the work of two that follow each other."""
        merged = [
            [*parts[:place], step, -1, *parts[place + 2 :]]
            for place in range(len(parts) - 1)
            for step in range(len(self.vocabulary))
        ]
        return bool(self._distance(parts, np.array(merged), probes).min() < _LEAST_INFLUENCE / 2)

    def _distance(self, parts: list[int], others: Hypotheses, probes: list[str]) -> NDArray[Any]:
        readings = self.predict(np.vstack([parts, others]), probes)
        shares: NDArray[Any] = (readings[1:] != readings[0]).mean(axis=1)
        return shares
