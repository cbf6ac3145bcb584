"""The kinds of value that a probe takes and a goal asks for.

Inside a mechanism a thing is its index, from 0. Only the player sees labels.
"""

import itertools
import math
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

import numpy as np

from ...core.actions import Param, Rejected
from ...core.belief import Codes
from .words import Vocabulary, listing

LETTERS = "A-Z"
_MOST_CODES = 2**62


@dataclass(frozen=True)
class Things:
    """Things that a player can name: by number, by `LETTERS`, by the names that a term lists, or by fixed labels."""

    count: int
    names: str | tuple[str, ...] | None = None
    first: int = 1
    """The number of the thing with index 0."""

    def label(self, index: int) -> str:
        """What a text calls one of them."""
        if self.names is None:
            return str(index + self.first)
        if isinstance(self.names, tuple):
            return self.names[index]
        return ascii_uppercase[index] if self.names == LETTERS else f"{{{self.names}#{index}}}"

    def listing(self, indices: Iterable[int] | None = None) -> str:
        """`1, 2 and 3`; all of them by default."""
        return listing(map(self.label, range(self.count) if indices is None else indices))

    def series(self, indices: Iterable[int]) -> str:
        """`[1, 2, 3]`."""
        return f"[{', '.join(map(self.label, indices))}]"

    def param(self, name: str, description: str, say: Vocabulary, many: bool) -> Param:
        if self.names is None:
            last = self.first + self.count - 1
            return Param(name, description, "integers" if many else "integer", minimum=self.first, maximum=last)
        choices = _labels(self, say)
        return Param(name, description, "strings" if many else "string", choices)

    def read(self, label: Any, say: Vocabulary) -> int:
        if self.names is None:
            return int(label) - self.first
        return _labels(self, say).index(label)

    def write(self, index: int, say: Vocabulary) -> int | str:
        return index + self.first if self.names is None else say(self.label(index))


@lru_cache(maxsize=1024)
def _labels(things: Things, say: Vocabulary) -> tuple[str, ...]:
    return tuple(say(things.label(index)) for index in range(things.count))


class Kind(ABC):
    """A finite range of values, each an int or a tuple of ints."""

    @property
    @abstractmethod
    def count(self) -> int:
        """How many values there are."""

    @abstractmethod
    def every(self) -> Iterator[Any]:
        """All the values."""

    @abstractmethod
    def sample(self, rng: random.Random) -> Any:
        """A random value. Every length is as likely as any other."""

    def near(self, value: Any, rng: random.Random) -> Any:
        """A random value that differs a little."""
        return self.sample(rng)

    @abstractmethod
    def param(self, name: str, description: str, say: Vocabulary) -> Param:
        """The tool's argument."""

    @abstractmethod
    def read(self, sent: Any, name: str, say: Vocabulary) -> Any:
        """The value of an argument that its `Param` accepted. Raises `Rejected`."""

    @abstractmethod
    def write(self, value: Any, say: Vocabulary) -> Any:
        """The argument that stands for a value."""

    def normal(self, value: Any) -> Any:
        """The one form of a value that a mechanism gave."""
        return int(value)

    def code(self, value: Any) -> int:
        """A whole number that stands for the value."""
        return int(value)

    def pack(self, values: Codes) -> Codes:
        """`code` for the result of a vectorised goal."""
        return values.astype(np.int64)

    def unpack(self, code: int) -> Any:
        """The inverse of `code`."""
        return code


@dataclass(frozen=True)
class Number(Kind):
    """A whole number from `least` to `most`. The player sees the number itself."""

    least: int
    most: int

    @property
    def count(self) -> int:
        return self.most - self.least + 1

    def every(self) -> Iterator[int]:
        return iter(range(self.least, self.most + 1))

    def sample(self, rng: random.Random) -> int:
        return rng.randint(self.least, self.most)

    def near(self, value: int, rng: random.Random) -> int:
        step = rng.choice((-1, 1)) * (1 + rng.randrange(1 << rng.randrange(self.count.bit_length())))
        return min(self.most, max(self.least, value + step))

    def param(self, name: str, description: str, say: Vocabulary) -> Param:
        return Param(name, description, "integer", minimum=self.least, maximum=self.most)

    def read(self, sent: Any, name: str, say: Vocabulary) -> int:
        return int(sent)

    def write(self, value: int, say: Vocabulary) -> int:
        return value


@dataclass(frozen=True)
class One(Kind):
    """One of the things."""

    things: Things

    @property
    def count(self) -> int:
        return self.things.count

    def every(self) -> Iterator[int]:
        return iter(range(self.count))

    def sample(self, rng: random.Random) -> int:
        return rng.randrange(self.count)

    def param(self, name: str, description: str, say: Vocabulary) -> Param:
        return self.things.param(name, description, say, many=False)

    def read(self, sent: Any, name: str, say: Vocabulary) -> int:
        return self.things.read(sent, say)

    def write(self, value: int, say: Vocabulary) -> int | str:
        return self.things.write(value, say)


class _Several(Kind):
    """From `least` to `most` things; exactly `least` if there is no `most`."""

    distinct = True

    def __init__(self, things: Things, least: int, most: int | None = None) -> None:
        self.things = things
        self.lengths = range(least, (least if most is None else most) + 1)
        if not self.lengths or (self.distinct and self.lengths[-1] > things.count):
            raise ValueError(f"There is no list of {least} to {most} out of {things.count} things.")

    def sample(self, rng: random.Random) -> Any:
        length, pool = rng.choice(self.lengths), range(self.things.count)
        return self.normal(rng.sample(pool, length) if self.distinct else rng.choices(pool, k=length))

    def near(self, value: Sequence[int], rng: random.Random) -> Any:
        items = list(value)
        change = rng.choice([step for step in (-1, 0, 1) if len(items) + step in self.lengths])
        taken = items.pop(place := rng.randrange(len(items))) if items and change < 1 else None
        if taken is None or self.distinct:
            place = rng.randint(0, len(items))
        if len(items) < len(value) + change:
            free = [i for i in range(self.things.count) if not (self.distinct and i in items)]
            items.insert(place, rng.choice(free))
        return self.normal(items)

    def param(self, name: str, description: str, say: Vocabulary) -> Param:
        terms = f"List length: {self._how_many}{', without repeats' if self.distinct else ''}."
        return self.things.param(name, f"{description} {terms}", say, many=True)

    def read(self, sent: Any, name: str, say: Vocabulary) -> Any:
        items = [self.things.read(label, say) for label in sent]
        if self.distinct and len(set(items)) < len(items):
            raise Rejected(f"{name} must have no repeats.")
        if len(items) not in self.lengths:
            raise Rejected(f"{name} must have length {self._how_many}, not {len(items)}.")
        return self.normal(items)

    def write(self, value: Sequence[int], say: Vocabulary) -> list[int | str]:
        return [self.things.write(index, say) for index in value]

    def normal(self, value: Iterable[int]) -> tuple[int, ...]:
        return tuple(map(int, value))

    @property
    def _how_many(self) -> str:
        least, most = self.lengths[0], self.lengths[-1]
        return str(least) if least == most else f"{least} to {most}"


class Subset(_Several):
    """Different things in any order, as a sorted tuple. A vectorised goal gives a Boolean column for each thing."""

    @property
    def count(self) -> int:
        return sum(math.comb(self.things.count, length) for length in self.lengths)

    def every(self) -> Iterator[tuple[int, ...]]:
        for length in self.lengths:
            yield from itertools.combinations(range(self.things.count), length)

    def normal(self, value: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted(map(int, value)))

    def code(self, value: Iterable[int]) -> int:
        return sum(1 << index for index in value)

    def pack(self, values: Codes) -> Codes:
        return _digits(values != 0, 2)

    def unpack(self, code: int) -> tuple[int, ...]:
        return tuple(index for index in range(self.things.count) if code >> index & 1)


class Series(_Several):
    """Things in order, repeats allowed. A vectorised goal gives a column for each place, padded with -1."""

    distinct = False

    @property
    def count(self) -> int:
        return sum(int(self.things.count**length) for length in self.lengths)

    def every(self) -> Iterator[tuple[int, ...]]:
        for length in self.lengths:
            yield from itertools.product(range(self.things.count), repeat=length)

    def code(self, value: Iterable[int]) -> int:
        return sum((index + 1) * int((self.things.count + 1) ** place) for place, index in enumerate(value))

    def pack(self, values: Codes) -> Codes:
        return _digits(values.astype(np.int64) + 1, self.things.count + 1)

    def unpack(self, code: int) -> tuple[int, ...]:
        items = []
        while code > 0:
            code, digit = divmod(code, self.things.count + 1)
            items.append(digit - 1)
        return tuple(items)


class Ordering(Series):
    """Different things in order: an ordered pair, a route, a ranking."""

    distinct = True

    @property
    def count(self) -> int:
        return sum(math.perm(self.things.count, length) for length in self.lengths)

    def every(self) -> Iterator[tuple[int, ...]]:
        for length in self.lengths:
            yield from itertools.permutations(range(self.things.count), length)


def _digits(columns: Codes, base: int) -> Codes:
    if base ** columns.shape[1] > _MOST_CODES:
        raise ValueError(f"An answer of {columns.shape[1]} places in base {base} does not fit in 62 bits.")
    return np.asarray(columns @ base ** np.arange(columns.shape[1], dtype=np.int64))
