"""What every kind provides. All of it is public."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core import Param
from ....core.belief import Codes
from ....core.services import Services

Experiments = NDArray[Any]
"""Experiments, one to a row. Each is a list of small integers, filled up with zeros to the kind's width."""

VERDICT = Param("verdict", "Whether the claim holds.", choices=("true", "false"))


class ComparisonKind(ABC):
    """The secrets of one kind and size, numbered from 0. `rows` are such numbers.

    A probe is an experiment and a threshold. The experiment measures a small whole number that depends on the whole
    secret, and the player learns only how that compares with the threshold.
    """

    track: ClassVar[str]
    quantity: ClassVar[str]
    """What an experiment measures, as the subject of a reply."""
    rules: str
    experiment_param: Param
    answer_params: tuple[Param, ...]
    count: int
    """How many secrets there are."""

    @abstractmethod
    def __init__(self, size: int) -> None: ...

    @abstractmethod
    def measure(self, experiments: Experiments, rows: Codes) -> Codes:
        """The quantity, from 0 to 127, for each experiment (first axis) and secret (second axis)."""

    @abstractmethod
    def read_experiment(self, written: Any) -> list[int]:
        """A player's experiment as a row of `Experiments`. Raises `Rejected`."""

    @abstractmethod
    def write_experiment(self, experiment: list[int]) -> Any:
        """The inverse of `read_experiment`."""

    @abstractmethod
    def propose(self, rows: Codes, rng: RandomState) -> Experiments:
        """Experiments from which to start the search for one that tells these secrets apart."""

    def vary(self, experiments: Experiments, rng: RandomState) -> Experiments | None:
        """A small random change of each experiment; None if `propose` gives them all."""
        return None

    @abstractmethod
    async def read_answer(self, args: Mapping[str, Any], services: Services) -> Any:
        """A submission in the form that `wins` takes. Raises `Rejected`, for its shape alone."""

    @abstractmethod
    def wins(self, answer: Any, rows: Codes) -> Codes:
        """Whether the answer is right, under each secret."""

    @abstractmethod
    def solution(self, row: int) -> dict[str, Any]:
        """The arguments of a right submission."""

    @abstractmethod
    def describe(self, row: int) -> str:
        """The secret in words."""

    @cached_property
    def answers(self) -> Codes:
        """For each secret, a code that is equal where the same submissions win."""
        return np.arange(self.count, dtype=np.int32)

    def read_probe(self, args: Mapping[str, Any]) -> tuple[tuple[int, ...], int]:
        """The experiment and the threshold. Raises `Rejected`."""
        return tuple(self.read_experiment(args[self.experiment_param.name])), args["threshold"]

    def compare(self, experiment: tuple[int, ...], threshold: int, rows: Codes) -> Codes:
        """Under each secret, 0, 1 or 2 as the quantity is less than, equal to or greater than the threshold."""
        measured = self.measure(np.array([experiment]), rows)[0]
        return np.asarray(measured >= threshold, np.int8) + np.asarray(measured > threshold, np.int8)
