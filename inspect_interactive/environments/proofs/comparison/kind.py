"""What every kind provides. All of it is public."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core import Param
from .orders import read_numbers

Secrets = NDArray[Any]
"""Secrets, one to a column."""
Experiments = NDArray[Any]
"""Experiments, one to a row. Each is an order of all the items, which count from 0."""

VERDICT = Param("verdict", "Whether the claim holds.", choices=("true", "false"))


class ComparisonKind(ABC):
    """The secrets of one kind and size. There are too many to list, so they are drawn and changed at random.

    A probe is an experiment and a threshold. The experiment measures a small whole number that depends on the whole
    secret, and the player learns only how that compares with the threshold.
    """

    track: ClassVar[str]
    quantity: ClassVar[str]
    """What an experiment measures, as the subject of a reply."""
    sizes: ClassVar[range]
    """The sizes that its code can hold."""
    rules: str
    answer_params: tuple[Param, ...]
    count: int
    """How many secrets there are."""

    def __init__(self, size: int) -> None:
        if size not in self.sizes:
            raise ValueError(f"{type(self).__name__} has no size {size}. Its sizes are: {list(self.sizes)}.")
        self.size = size
        self.listed = size
        """How many of the items an experiment lists. The rest of its order does not matter."""

    @abstractmethod
    def draw(self, count: int, rng: RandomState) -> Secrets:
        """Uniformly."""

    @abstractmethod
    def changed(self, secrets: Secrets, rng: RandomState) -> Secrets:
        """Each secret after a small random change, which is as likely as its reverse."""

    @abstractmethod
    def normal_form(self, secrets: Secrets) -> Secrets:
        """Columns that are equal just where they stand for the same secret."""

    @abstractmethod
    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        """The quantity, from 0 to `size`, for each experiment (first axis) and secret (second axis)."""

    @abstractmethod
    def wins(self, args: Mapping[str, Any], secret: Secrets) -> bool:
        """Whether a submission is right for one secret. Raises `Rejected`, for its shape alone."""

    @abstractmethod
    def solution(self, secret: Secrets) -> dict[str, Any]:
        """The arguments of a right submission."""

    @abstractmethod
    def describe(self, secret: Secrets) -> str:
        """The secret in words."""

    def suggest(self, secrets: Secrets, rng: RandomState) -> Experiments:
        """For each secret, an experiment from which to search for a telling one."""
        return np.argsort(rng.random_sample((secrets.shape[1], self.size)), axis=1)

    def read_experiment(self, text: str) -> list[int]:
        """A player's experiment as a row of `Experiments`. Raises `Rejected`."""
        listed = read_numbers(text, self.listed, self.size)
        return listed + [item for item in range(self.size) if item not in listed]

    def write_experiment(self, experiment: Sequence[int]) -> str:
        """The inverse of `read_experiment`."""
        return " ".join(str(item + 1) for item in experiment[: self.listed])
