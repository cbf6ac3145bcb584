"""What a player could know, given its evidence."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .actions import Action
from .view import Observation

Codes = NDArray[Any]
"""An array of integers or Booleans."""

_MOST_LIES_TRIED = 16


@dataclass(frozen=True)
class Possibility:
    """A reply that an action could get."""

    observation: Observation
    probability: float
    hypotheses: int


class Belief(ABC):
    """An exact, immutable posterior."""

    @property
    @abstractmethod
    def hypotheses(self) -> int:
        """How many hidden states fit the evidence."""

    @property
    @abstractmethod
    def bits(self) -> float:
        """The entropy of the answer, not of the hidden state. Exactly 0 once it is settled."""

    @abstractmethod
    def after(self, action: Action, observation: Observation) -> Self:
        """The belief with one more reply."""

    @abstractmethod
    def gain(self, action: Action) -> float:
        """The bits about the answer that an action is expected to bring."""

    @abstractmethod
    def possibilities(self, action: Action, most: int) -> tuple[list[Possibility], int]:
        """The likeliest replies, and how many are possible. None for an action that is no question."""

    @abstractmethod
    def chance(self, action: Action, observation: Observation) -> float:
        """The probability of a reply."""

    @abstractmethod
    def support(self, answer: Action) -> float:
        """The chance that a final action is right. Exactly 0 or 1 where that is certain."""

    def given(self, evidence: Iterable[tuple[Action, Observation]]) -> Self:
        """The belief after each of the replies."""
        belief = self
        for action, observation in evidence:
            belief = belief.after(action, observation)
        return belief

    def false_reply(self, action: Action, truth: Observation, rng: random.Random) -> Observation | None:
        """Another reply that fits the evidence so far, drawn by its likelihood."""
        if not self.gain(action):
            return None
        possible, _ = self.possibilities(action, _MOST_LIES_TRIED)
        false = [reply for reply in possible if reply.observation.data != truth.data]
        return rng.choices(false, [reply.probability for reply in false])[0].observation if false else None


class Space(ABC):
    """A finite list of hypotheses with deterministic replies. A reply carries its code as `data["code"]`."""

    answers: Codes
    """For each hypothesis, a code that is equal where the right answer is the same."""
    weights: NDArray[np.float64] | None = None
    """Positive prior weights; None for a uniform prior."""

    @abstractmethod
    def replies(self, action: Action, rows: Codes) -> Codes | None:
        """The reply code under each of the hypotheses `rows`, or None if the action tells nothing.

        For a final action the code is 1 where it is right and 0 where it is wrong.
        """

    @abstractmethod
    def observation(self, action: Action, code: int) -> Observation:
        """The reply that a code stands for."""


class FiniteBelief(Belief):
    """The hypotheses of a `Space` that fit the evidence."""

    def __init__(self, space: Space, rows: Codes | None = None) -> None:
        self.space = space
        self.rows = np.arange(len(space.answers)) if rows is None else rows
        self._latest: tuple[Action, Codes | None] | None = None

    @property
    def hypotheses(self) -> int:
        return len(self.rows)

    @cached_property
    def bits(self) -> float:
        return _entropy_of_compact(self._answers, self._weights) if len(self.rows) > 1 else 0.0

    def after(self, action: Action, observation: Observation) -> Self:
        replies = self._replies(action) if "code" in observation.data and self.hypotheses else None
        if replies is None:
            return self
        return type(self)(self.space, self.rows[replies == observation.data["code"]])

    def gain(self, action: Action) -> float:
        replies = self._replies(action) if self.bits else None
        if replies is None:
            return 0.0
        replies = _compact(replies)
        joint = replies * (int(self._answers.max()) + 1) + self._answers
        gain = self.bits + entropy(replies, self._weights) - entropy(joint, self._weights)
        return gain if gain > 1e-12 else 0.0

    def possibilities(self, action: Action, most: int) -> tuple[list[Possibility], int]:
        replies = self._replies(action) if self.hypotheses else None
        if replies is None:
            return [], 0
        codes, counts = np.unique(replies, return_counts=True)
        mass = counts if self._weights is None else np.bincount(np.searchsorted(codes, replies), self._weights)
        total = mass.sum()
        return [
            Possibility(self.space.observation(action, int(codes[i])), float(mass[i] / total), int(counts[i]))
            for i in np.argsort(-mass, kind="stable")[:most]
        ], len(codes)

    def chance(self, action: Action, observation: Observation) -> float:
        return self._share(action, observation.data["code"])

    def support(self, answer: Action) -> float:
        return self._share(answer, 1)

    def _share(self, action: Action, code: int) -> float:
        replies = self._replies(action) if self.hypotheses else None
        if replies is None:
            return 0.0
        matching = replies == code
        return 1.0 if matching.all() else float(np.average(matching, weights=self._weights))

    @cached_property
    def _answers(self) -> Codes:
        return _compact(self.space.answers[self.rows])

    @cached_property
    def _weights(self) -> NDArray[np.float64] | None:
        return None if self.space.weights is None else self.space.weights[self.rows]

    def _replies(self, action: Action) -> Codes | None:
        # A turn asks for one column several times. Threads may share a belief, hence the local name.
        latest = self._latest
        if latest is None or latest[0] != action:
            latest = self._latest = (action, self.space.replies(action, self.rows))
        return latest[1]


def entropy(codes: Codes, weights: NDArray[np.float64] | None = None) -> float:
    """The entropy in bits of a list of codes."""
    return _entropy_of_compact(_compact(codes), weights)


def _entropy_of_compact(codes: Codes, weights: NDArray[np.float64] | None) -> float:
    mass = np.bincount(codes, weights)
    mass = mass[mass > 0]
    if len(mass) < 2:
        return 0.0
    shares = mass / mass.sum()
    return float(-(shares * np.log2(shares)).sum())


def _compact(codes: Codes) -> Codes:
    """The same partition, in codes small enough to count by index."""
    if len(codes) < 200:
        # On a short list this is the quickest way. Each of the three keeps the order of the codes.
        return np.sort(codes).searchsorted(codes)
    if codes.dtype != object and 0 <= codes.min() <= codes.max() <= 4 * len(codes) + 256:
        return codes.astype(np.int64, copy=False)
    return np.unique(codes, return_inverse=True)[1]
