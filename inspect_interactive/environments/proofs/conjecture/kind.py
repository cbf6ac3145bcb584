"""What every kind has: a space of secrets, experiments on them, and an exact test of certificates."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

FIRST_NARROW_LEVEL = 6
"""From this level on, an experiment only compares a quantity with the player's threshold."""
LARGEST_THRESHOLD = 10**9

Numbers = NDArray[Any]
"""Whole numbers. Secrets are held one to a column, so that `a, b, c = secrets` names their parts."""
SecretNumbers = Sequence[int]
Inputs = tuple[int, ...]
SecretSize = TypeVar("SecretSize")


class LevelSetting(NamedTuple, Generic[SecretSize]):
    """All that sets the difficulty of a kind at one level."""

    size: SecretSize
    experiments: int


class ConjectureKind(ABC, Generic[SecretSize]):
    """A family of hidden objects at one level. It holds only what the rules say."""

    name: ClassVar[str]
    levels: Mapping[int, LevelSetting[SecretSize]]
    quantity: ClassVar[str]
    """What a narrow experiment compares with the threshold."""
    shown: ClassVar[str]
    """What an experiment shows below the narrow levels."""

    def __init__(self, level: int) -> None:
        self.size, self.experiments = self.levels[level]
        self.narrow = level >= FIRST_NARROW_LEVEL

    @cached_property
    def secrets(self) -> Numbers:
        return self.list_secrets()

    @cached_property
    def legal_inputs(self) -> list[Inputs]:
        return [inputs for inputs in itertools.product(*self.input_ranges().values()) if not self.refusal(inputs)]

    @abstractmethod
    def list_secrets(self) -> Numbers:
        """Every object that the rules allow, each once."""

    @abstractmethod
    def rules(self) -> str:
        """The hidden object, the law to find, and the form of a certificate."""

    @abstractmethod
    def input_ranges(self) -> Mapping[str, range]:
        """The arguments of an experiment, but for the threshold."""

    def refusal(self, inputs: Inputs) -> str | None:
        """Why inputs within their ranges are illegal."""
        return None

    @abstractmethod
    def results(self, secrets: Numbers, inputs: Inputs) -> list[Numbers]:
        """The numbers that an experiment shows below the narrow levels."""

    def compared(self, secrets: Numbers, inputs: Inputs) -> Numbers:
        """The `quantity`, rounded up: that leaves its comparison with a whole number as it is."""
        return self.results(secrets, inputs)[0]

    @abstractmethod
    def report(self, inputs: Inputs, result: Sequence[int]) -> str:
        """One secret's `results` in words."""

    @abstractmethod
    def describe(self, secret: SecretNumbers) -> str:
        """The secret, for the record."""

    @abstractmethod
    def read(self, certificate: str) -> Any:
        """The law that a text states. Only this may raise `Unreadable`, so a rejection cannot depend on the secret."""

    @abstractmethod
    def proves(self, law: Any, secret: SecretNumbers) -> bool:
        """Whether the object obeys the law, by exact arithmetic."""

    @abstractmethod
    def find_certificate(self, secret: SecretNumbers) -> str:
        """What a player who has identified the object can work out."""


def grid(*parts: Sequence[int]) -> Numbers:
    """Every choice of one value for each part. A value must fit in a byte."""
    axes = np.meshgrid(*(np.array(part, np.int8) for part in parts), indexing="ij", copy=False)
    return np.stack(axes).reshape(len(parts), -1)


def within(bound: int) -> range:
    return range(-bound, bound + 1)


def assignments(names: Sequence[str], values: Sequence[int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in zip(names, values, strict=True))
