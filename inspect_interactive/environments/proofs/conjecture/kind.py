"""What every kind has: a family of secrets, experiments on them, and an exact test of certificates.

A secret is a *shape*, which is one of a list, followed by its *weights*, which are residues modulo a prime. Once the
shape is fixed, each reply is a linear equation in the weights. So `space` can search a family too large to list.
A reply of one bit is no equation, and then `sieve` tries every secret of a smaller family.
"""

import itertools
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

FIRST_NARROW_LEVEL = 4
"""From this level on, an experiment shows only a residue, or one bit of it."""

MOST_LISTED = 20_000
"""A search writes its secrets out only when it has no more than these."""

Numbers = NDArray[Any]
"""Whole numbers. Shapes and secrets are held one to a column, so that `a, b, c = shapes` names their parts."""
SecretNumbers = Sequence[int]
Inputs = tuple[int, ...]
SecretSize = TypeVar("SecretSize")


class LevelSetting(NamedTuple, Generic[SecretSize]):
    """All that sets the difficulty of a kind at one level."""

    modulus: int
    """An odd prime. Where replies are residues it is below 50, so that `space` can work in 16 bits."""
    size: SecretSize
    experiments: int
    one_bit_bound: int | None = None
    """If given, it bounds the weights, and a reply says only which half the residue is in."""


class Reply(NamedTuple):
    """An experiment and what it showed: the residue, or 1 for the upper half and 0 for the lower."""

    inputs: Inputs
    shown: int


class ConjectureKind(ABC, Generic[SecretSize]):
    """A family of hidden objects at one level. It holds only what the rules say."""

    name: ClassVar[str]
    levels: Mapping[int, LevelSetting[SecretSize]]
    quantity: ClassVar[str]
    """What an experiment is about. Each input stands in braces."""

    def __init__(self, level: int) -> None:
        self.modulus, self.size, self.experiments, one_bit_bound = self.levels[level]
        self.narrow = level >= FIRST_NARROW_LEVEL
        self.one_bit = one_bit_bound is not None
        self.half = self.modulus // 2
        self.bound = one_bit_bound or self.half
        """Weights lie between this and its negative, so a residue determines one."""

    @cached_property
    def shapes(self) -> Numbers:
        return self.list_shapes()

    @cached_property
    def weights(self) -> Numbers:
        return self.list_weights()

    @cached_property
    def legal_inputs(self) -> list[Inputs]:
        return [inputs for inputs in itertools.product(*self.input_ranges().values()) if not self.refusal(inputs)]

    def split(self, secrets: Any) -> tuple[Any, Any]:
        """The shape and the weights, of one secret or of many."""
        return secrets[: -self.weight_count], secrets[-self.weight_count :]

    @abstractmethod
    def list_shapes(self) -> Numbers:
        """Every shape that the rules allow, each once."""

    def list_weights(self) -> Numbers:
        """Every choice of weights that the rules allow with some shape. Only `sieve` needs them listed."""
        return grid(*[nonzero_within(self.bound)] * self.weight_count)

    @property
    @abstractmethod
    def weight_count(self) -> int:
        """How many weights follow the shape."""

    def allows(self, secrets: Numbers) -> Numbers:
        """Which secrets meet the rules' further conditions. Unless a kind says otherwise, no weight is 0."""
        return np.asarray(self.split(secrets)[1].all(axis=0))

    def well_posed(self, secret: SecretNumbers) -> bool:
        """A condition of the rules that is too slow to test on many secrets."""
        return True

    @abstractmethod
    def rules(self) -> str:
        """The hidden object, the law to find, and the form of a certificate."""

    @abstractmethod
    def input_ranges(self) -> Mapping[str, range]:
        """The arguments of an experiment."""

    def refusal(self, inputs: Inputs) -> str | None:
        """Why inputs within their ranges are illegal."""
        return None

    @abstractmethod
    def value(self, secret: SecretNumbers, inputs: Inputs) -> int:
        """The `quantity`, exactly and from its definition. The judge replies from this."""

    @abstractmethod
    def equation(self, shapes: Numbers, inputs: Inputs, residue: int) -> Numbers:
        """For each shape, a factor for each weight and then a constant, whose total is 0 if that is the residue."""

    def residues(self, totals: Numbers, weights: Numbers) -> Numbers:
        """The residues of the quantity, from the totals of the equation for 0, in columns like `weights`."""
        return totals

    def narrowed(self, residues: Any) -> Any:
        """What a reply shows of a residue, or of many."""
        return (residues > self.half) * 1 if self.one_bit else residues

    def predict(self, secrets: Numbers, inputs: Inputs) -> Numbers:
        """What each secret would show."""
        shapes, weights = self.split(secrets)
        equation = self.equation(shapes, inputs, 0)
        totals = ((equation[:-1] * weights).sum(axis=0) + equation[-1]) % self.modulus
        return np.asarray(self.narrowed(self.residues(totals, weights)))

    def reply(self, secret: SecretNumbers, inputs: Inputs) -> Reply:
        return Reply(inputs, self.narrowed(self.value(secret, inputs) % self.modulus))

    def shown(self) -> str:
        """What an experiment tells, for the rules."""
        quantity = self._reduced(self.quantity.format(**{name: name for name in self.input_ranges()}))
        if not self.one_bit:
            return quantity
        return f"only whether {quantity}, as a number from 0 to {self.modulus - 1}, is greater than {self.half}"

    def report(self, secret: SecretNumbers, inputs: Inputs) -> str:
        quantity = self.quantity.format(**dict(zip(self.input_ranges(), inputs, strict=True)))
        value = self.value(secret, inputs)
        if self.one_bit:
            verdict = "greater than" if self.reply(secret, inputs).shown else "at most"
            return f"{self._reduced(quantity)} is {verdict} {self.half}"
        return f"{quantity} = {value % self.modulus} (mod {self.modulus})" if self.narrow else f"{quantity} = {value}"

    def _reduced(self, quantity: str) -> str:
        return f"{quantity} modulo {self.modulus}" if self.narrow else quantity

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
    """Every choice of one value for each part."""
    axes = np.meshgrid(*(np.array(part, np.int64) for part in parts), indexing="ij", copy=False)
    return np.stack(axes).reshape(len(parts), -1)


def within(bound: int) -> range:
    return range(-bound, bound + 1)


def nonzero_within(bound: int) -> list[int]:
    return [number for number in within(bound) if number]


def assignments(names: Sequence[str], values: Sequence[int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in zip(names, values, strict=True))


def polynomial_text(variable: str, count: int, monic: bool = False) -> str:
    """Such as `w0 + w1*n + w2*n^2`, with `count` weights."""
    powers = [variable if power == 1 else f"{variable}^{power}" for power in range(count + 1)]
    terms = [f"w{power}*{powers[power]}" if power else "w0" for power in range(count)]
    return " + ".join(terms + powers[count:] * monic)


def one_of_text(options: Sequence[object]) -> str:
    *others, last = map(str, options)
    return f"{', '.join(others)} or {last}" if others else last


def reduced(numbers: Numbers, modulus: int) -> Numbers:
    # NumPy divides by a constant many times faster than it takes a remainder.
    return np.asarray(numbers - numbers // modulus * modulus)


def random_state(rng: random.Random) -> np.random.RandomState:
    # Unlike a Generator's, its stream is the same in every version of NumPy.
    return np.random.RandomState(rng.getrandbits(32))
