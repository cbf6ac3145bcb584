"""Everything a seat may know."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .actions import Action, ActionSpec


@dataclass(frozen=True)
class Observation:
    """What the world says to a seat."""

    text: str
    data: dict[str, Any] = field(default_factory=dict)
    """The same facts as JSON, for scripted players. It must tell no more than `text` does."""
    images: tuple[str, ...] = ()
    """PNG data URIs."""
    fresh: bool = False
    """Start a new context: the seat sees the rules again, then this observation, and nothing earlier."""
    notes: dict[str, Any] = field(default_factory=dict)
    """JSON for the record alone. No player sees it."""

    def public(self) -> "Observation":
        return replace(self, notes={}) if self.notes else self


@dataclass(frozen=True)
class Brief:
    """What a seat is told before its first action."""

    rules: str
    """Plain text. The list of actions, the budget and the reply format are added by the core."""
    actions: tuple[ActionSpec, ...]
    opening: Observation = Observation("")
    budget: int | None = None
    """The total cost that the player may spend; None where the world ends by itself."""
    public: dict[str, Any] = field(default_factory=dict)
    """The rules as JSON, for scripted players. It must tell no more than the text does."""
    last_turn: Literal["any", "answer_only", "extra_answer"] = "any"
    """`answer_only` keeps back the cost of an answer; `extra_answer` grants one once the budget is spent."""
    patience: int = 3
    """This many rejections in a row end the episode, or bring on the environment's fallback."""
    max_turns: int | None = None
    """A cap for worlds with free actions."""
    preamble: str = ""
    """Text that comes before the rules."""


@dataclass(frozen=True)
class Correction:
    """The true reply to the action at `index` in the history."""

    index: int
    observation: Observation
    refund: int = 0
    """Budget that was given back. Only records of version 1 tasks have any."""


@dataclass(frozen=True)
class Exchange:
    """An accepted action and its reply. A `held` action was not played, because a correction was due."""

    action: Action
    observation: Observation
    correction: Correction | None = None
    held: bool = False


@dataclass(frozen=True)
class View:
    """The public brief and a seat's own history in the current context."""

    brief: Brief
    history: tuple[Exchange, ...] = ()
    budget_left: int | None = None

    @property
    def latest(self) -> Observation:
        return self.history[-1].observation if self.history else self.brief.opening

    def evidence(self) -> list[tuple[Action, Observation]]:
        """Each action with its reply, corrections applied."""
        fixed = {e.correction.index: e.correction.observation for e in self.history if e.correction}
        return [(e.action, fixed.get(i, e.observation)) for i, e in enumerate(self.history) if not e.held]


Player = Callable[[View, random.Random], Action]
"""A scripted player: a function of its View and of a generator that is new for each turn."""
