"""What a mechanism's file is made of. Every text is a template for `Vocabulary`."""

import random
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...core.belief import Codes
from .kinds import Kind, Things

STRUCTURES = ("set", "sequence", "tree", "graph")
MODES = ("deductive", "inductive", "abductive")

Table = Codes
"""Hypotheses, one in each row, as small integers."""
Row = tuple[int, ...]
"""One hypothesis in plain Python."""
Reply = Callable[[int], str]
"""The words for a reply's code."""


@dataclass(frozen=True)
class Arg:
    """An argument of a probe, or the answer to a goal."""

    name: str
    kind: Kind
    description: str


@dataclass(frozen=True)
class Probe:
    """A question that a player may ask. Its reply is a whole number or a Boolean, put into words by `reply`."""

    name: str
    description: str
    args: Sequence[Arg]
    reply: Reply
    vector: Callable[..., Any]
    """(table, *values) -> the reply under each row."""
    scalar: Callable[..., Any]
    """(row, *values) -> the reply. Written independently of `vector`; the player gets this one."""
    cost: int = 1
    only_if: tuple[Callable[..., Any], str] | None = None
    """A public condition on (*values), and the sentence that states it."""
    suggest: Callable[[Row, random.Random], Sequence[Any]] | None = None
    """Values worth trying if this row might be the secret. Only for probes whose random values tell little."""

    @property
    def forms(self) -> tuple[Callable[..., Any], Callable[..., Any]]:
        """For a goal that puts the same question to cases that cannot be probed."""
        return self.vector, self.scalar


@dataclass(frozen=True)
class Goal:
    """What the player must find out. Each hypothesis has exactly one right answer."""

    question: str
    answer: Arg
    vector: Callable[[Table], Any]
    scalar: Callable[[Row], Any]


@dataclass(frozen=True)
class World:
    """A mechanism at one size. All of it is public."""

    rules: str
    table: Table
    probes: Mapping[str, Probe]
    goals: Mapping[str, Goal]
    reveal: Callable[[Row], str]
    """A hypothesis in words, for the log."""
    memo: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """For results that its games share."""


@dataclass(frozen=True)
class Mechanism:
    """A space of hypotheses and the probes that can be put to it."""

    mode: Literal["deductive", "inductive", "abductive"]
    build: Callable[[int, random.Random], World]
    """(level, generator for the public structure) -> World."""
    words: Mapping[str, str]
    """For each term: `plain | education | healthcare | transport | manufacturing | law`."""
    games: Sequence[str]
    """Each is `MENU.GOAL`, where a menu is the keys of its probes joined by `+`."""
    variants: int = 1
    """How many public structures there are at each level. Above 1 only if `build` uses its generator."""


def cross(menus: Iterable[str], goals: Sequence[str], without: Collection[str] = ()) -> list[str]:
    """Each menu with each goal."""
    return [game for menu in menus for goal in goals if (game := f"{menu}.{goal}") not in without]


def numbered(texts: Iterable[str]) -> str:
    """A line for each text, numbered from 1."""
    return "\n".join(f"{place}. {text}" for place, text in enumerate(texts, 1))


def one_of(*texts: str) -> Reply:
    """A text for each code from 0. For a Boolean: first no, then yes."""
    return lambda code: texts[code]


def number(text: str, none: str | None = None) -> Reply:
    """The code itself in place of `%`; `none` for a negative code."""
    return lambda code: none if none and code < 0 else text.replace("%", str(code))


def naming(things: Things, text: str, none: str | None = None) -> Reply:
    """The label of a thing in place of `%`; `none` for a negative code."""
    return lambda code: none if none and code < 0 else text.replace("%", things.label(code))


def members(things: Things, text: str) -> Reply:
    """The labels of the things whose bits are set in the code, in place of `%`."""
    return lambda code: text.replace("%", things.listing(i for i in range(things.count) if code >> i & 1))
