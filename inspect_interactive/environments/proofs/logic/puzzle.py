"""What every kind of puzzle provides. All of it is public."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....core import Param, Rejected
from ....core.text import clip
from .claims import Claim, Worlds, read_claim, statements, where


@dataclass(frozen=True)
class Clue:
    sentence: str
    claim: Claim


class Puzzle(ABC):
    """The worlds of one kind and level, numbered from 0, before any clue."""

    size: int
    rules: str
    statement_form: str
    """How to write a basic statement."""
    variables: dict[str, Worlds]
    """Basic statements that together tell any two worlds apart, in their natural order."""
    answer_params: tuple[Param, ...]
    fillers: frozenset[str] = frozenset()
    """Words that a basic statement may hold to no effect."""

    @abstractmethod
    def statement(self, words: tuple[str, ...]) -> Worlds | None:
        """Where a basic statement holds; None if it is none."""

    @abstractmethod
    def clue(self, rng: random.Random) -> Clue:
        """A random clue, drawn without regard to any secret."""

    @abstractmethod
    def answer(self, world: int) -> dict[str, Any]:
        """The arguments of a submission that names a world."""

    @abstractmethod
    def named(self, answer: Mapping[str, Any]) -> Worlds:
        """The worlds, one or none, in which a submission is right. Raises `Rejected` if it is malformed."""

    @cached_property
    def everything(self) -> Worlds:
        return (1 << self.size) - 1

    def variables_among(self, worlds: Worlds) -> list[Worlds]:
        """Each variable over these worlds alone, numbered anew from 0. Such small sets are quick to work with."""
        octets, bits = np.divmod(members(worlds), 8)
        rows = np.packbits(self._variable_octets[:, octets] >> bits & 1, axis=1, bitorder="little")
        return [int.from_bytes(row.tobytes(), "little") for row in rows]

    @cached_property
    def _variable_octets(self) -> NDArray[np.uint8]:
        return np.array([_octets(holds, self.size) for holds in self.variables.values()])

    def where(self, claim: Claim) -> Worlds:
        return where(claim, self._meaning, self.everything)

    def fitting(self, claims: Iterable[Claim]) -> Worlds:
        """The worlds in which all the claims hold."""
        return self.where(["and", *claims])

    def read(self, text: str) -> Worlds:
        """The worlds in which a player's claim holds. Raises `Rejected`."""
        claim = read_claim(text)
        worlds = self.where(claim)
        # "Ana or Ben is a knave" would otherwise pass as "Ana is a knight or Ben is a knave".
        if len({len(self._words(statement)) for statement in statements(claim)}) > 1:
            raise Rejected(f"Write every basic statement of a claim in the same form. {self.statement_form}")
        return worlds

    def _words(self, statement: str) -> tuple[str, ...]:
        return tuple(word for word in statement.casefold().split() if word not in self.fillers)

    def _meaning(self, statement: str) -> Worlds:
        worlds = self.statement(self._words(statement))
        if worlds is None:
            raise Rejected(f'"{clip(statement)}" is no basic statement. {self.statement_form}')
        return worlds


def pack(flags: NDArray[Any]) -> Worlds:
    """The set of the worlds whose flag is set."""
    return int.from_bytes(np.packbits(flags, axis=None, bitorder="little").tobytes(), "little")


def members(worlds: Worlds) -> list[int]:
    """The numbers of the worlds in a set, rising."""
    flags = np.unpackbits(_octets(worlds, worlds.bit_length()), bitorder="little").view(bool)
    return [int(world) for world in np.flatnonzero(flags)]


def _octets(worlds: Worlds, size: int) -> NDArray[np.uint8]:
    return np.frombuffer(worlds.to_bytes(size // 8 + 1, "little"), np.uint8)
