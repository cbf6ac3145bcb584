"""The versioned record of one episode. Logs store it, so a field keeps its name, meaning and default."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from .actions import Action
from .environment import Ending, Outcome, Ratio, Spec, Traits
from .review import Review
from .services import ServiceReply
from .view import Brief, Correction, Observation

FORMAT = 1
STORE_KEY = "inspect_interactive:episode"

Protocol = Literal["tools", "text"]
Fault = Literal["invalid", "truncated", "refused"]


@dataclass(frozen=True)
class Branch:
    """A reply that a question could have had."""

    reply: str
    probability: float
    hypotheses: int
    taken: bool = False


@dataclass(frozen=True)
class Appraisal:
    """One action against the exact posterior. Bits are about the answer."""

    hypotheses: int
    bits: float
    hypotheses_after: int
    bits_after: float
    gain: float = 0.0
    """The bits that the action was expected to bring."""
    reference_action: Action | None = None
    """What the reference player does in the same state."""
    reference_gain: float = 0.0
    reference_cost: int = 0
    branches: tuple[Branch, ...] = ()
    """The likeliest replies, and the one given."""
    branch_count: int = 0
    repeated: bool = False
    misled: bool = False
    """A false reply stood uncorrected when the action was played. Only records of version 1 tasks have that."""
    support: float | None = None
    """For a final action, the chance that it is right."""
    uncorrected_support: float | None = None
    """The same for one who ignored the correction, where there was one."""

    @property
    def settled(self) -> bool:
        return self.hypotheses > 0 and self.bits == 0

    @property
    def redundant(self) -> bool:
        """The reply was certain beforehand."""
        return self.branch_count == 1


@dataclass(frozen=True)
class Baseline:
    """The reference player on the same instance."""

    solved: bool
    turns: int
    cost: int
    bits: tuple[float, ...] = ()
    """The uncertainty before each of its turns."""


@dataclass(frozen=True)
class Turn:
    """An accepted action."""

    kind: Literal["turn"]
    action: Action
    observation: Observation
    cost: int
    shown: str
    """The whole message that the player got."""
    final: bool = False
    truth: Observation | None = None
    """Set where `observation` is false."""
    correction: Correction | None = None
    held: bool = False
    """An action that was not played because a correction was due. It counts as no turn."""
    forced: bool = False
    """The environment's fallback, not the player's choice. It counts as no turn."""
    ignored: int = 0
    """Further actions in the same message."""
    appraisal: Appraisal | None = None
    seconds: float = 0.0
    """How long the player took."""


@dataclass(frozen=True)
class Rejection:
    """A message that held no legal action."""

    kind: Literal["rejection"]
    fault: Fault
    reason: str
    shown: str
    attempt: str = ""
    """The start of what was sent."""
    action: Action | None = None
    """Set where the action was well formed, and the rules or the budget forbade it."""


Event = Annotated[Turn | Rejection | ServiceReply, Field(discriminator="kind")]


@dataclass(frozen=True)
class Placement:
    """Where an episode stands in its run."""

    pair: str = ""
    """Equal for the conditions of one instance."""
    cluster: str = ""
    """Equal for episodes that share their luck: a deal, an opening, a match."""
    labels: dict[str, str] = field(default_factory=dict)
    """The groups that scores are broken down by."""
    twins: list[str] = field(default_factory=list)
    """The perturbations under which the task plays this instance too."""


@dataclass
class Episode:
    """Everything that happened. `events` only grows; the fields after it say where things stand."""

    format: int
    spec: Spec
    placement: Placement
    protocol: Protocol
    brief: Brief
    system: str
    prompt: str
    baseline: Baseline | None = None
    events: list[Event] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)
    ending: Ending | None = None
    error: str | None = None
    """A fault of the machinery. Such an episode has no score."""
    judge_failure: str | None = None
    """Why the judge gave no ruling."""
    mediated: bool = False
    """Played through the mediator, not by a user's own solver."""
    exhibit: str = ""
    world_seconds: float = 0.0
    """Time spent in the environment and its services."""
    reached_false_reply: bool | None = None
    """Under `revision`, whether a false reply was told; in the clean run beside it, whether one would have been."""
    traits: Traits = field(default_factory=Traits)
    review: Review = field(default_factory=Review)

    @property
    def turns(self) -> list[Turn]:
        """The player's valid actions."""
        return [e for e in self.events if isinstance(e, Turn) and not e.held and not e.forced]

    @property
    def rejections(self) -> list[Rejection]:
        return [event for event in self.events if isinstance(event, Rejection)]

    @property
    def cost(self) -> int:
        """The budget spent, less refunds."""
        played = [event for event in self.events if isinstance(event, Turn)]
        return sum(turn.cost - (turn.correction.refund if turn.correction else 0) for turn in played)

    @property
    def scorable(self) -> bool:
        return self.error is None and self.ending not in (None, "judge_failed")

    @property
    def headline(self) -> Ratio | None:
        """The figure by which this episode is compared, if it has one."""
        if not self.scorable:
            return None
        if self.outcome.headline is None:
            return float(self.ending == "solved"), 1.0
        return self.outcome.measures.get(self.outcome.headline)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(part: object) -> dict[str, Any]:
    """An episode, or a part of one, as JSON."""
    kind: type = type(part)
    dumped: dict[str, Any] = _adapter(kind).dump_python(part, mode="json", exclude_defaults=True)
    return dumped


def load_episode(record: Mapping[str, Any]) -> Episode:
    """Read a stored record."""
    if record.get("format") != FORMAT:
        raise ValueError(
            f"This episode record has format {record.get('format')!r}, and this version reads format {FORMAT}. "
            "Upgrade inspect_interactive."
        )
    episode: Episode = _adapter(Episode).validate_python(record)
    return episode
