"""The rules and the secret of one episode."""

import inspect
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from .actions import Action
from .review import Review
from .seeds import derive_seed, stream
from .services import Service, Services
from .view import Brief, Observation, Player, View

if TYPE_CHECKING:
    from .belief import Belief
    from .episode import Episode

Ending = Literal[
    "solved",
    "wrong",
    "finished",
    "out_of_budget",
    "invalid_actions",
    "truncated",
    "refused",
    "limit",
    "judge_failed",
]

Ratio = tuple[float, float]
"""A numerator and a denominator. Over many episodes it is reported as total over total."""

FAMILIES: dict[str, type["Environment"]] = {}
_DEFINITIONS: dict[str, str] = {}
"""Where each family was defined."""


@dataclass(frozen=True)
class Spec:
    """All that it takes to build an environment again, as JSON."""

    family: str
    version: int
    params: dict[str, Any]
    seed: int
    budget: int | None = None
    """Replaces the environment's own budget."""
    condition: str = "clean"
    """`clean` or a perturbation. The secret must not depend on it."""


Range = tuple[int | float | Literal["wide"] | None, ...]
"""`(least, most)`, where None is an open end. `(least, most, "wide")` is a range that lies far beyond usual results: it
says what a missing result could have been, and leaves the interval of a complete run alone."""


@dataclass(frozen=True)
class Outcome:
    """Where the episode stands, for the record. It is stored after every turn, so keep it small and cheap."""

    ending: Literal["solved", "wrong", "finished"] | None = None
    secret: str = ""
    """Plain text that reveals what was hidden."""
    measures: dict[str, Ratio] = field(default_factory=dict)
    """Figures to report, by name."""
    headline: str | None = None
    """The measure by which the episode is compared. None means solved or not."""
    intervals: tuple[str, ...] = ()
    """Further measures that are reported with an interval."""
    facts: dict[str, Any] = field(default_factory=dict)
    """Further JSON, for analysis."""
    shares: tuple[str, ...] = ()
    """The measures that are yes or no in each episode. Their interval keeps a width when all episodes agree."""
    bounds: dict[str, Range] = field(default_factory=dict)
    """The least and the most that a measure can be. They limit missing results, and give small runs an interval."""


@dataclass(frozen=True)
class Traits:
    """What `compare`, `report` and `export` need to know about a family. Each record holds a copy."""

    fixed_benchmark: bool = False
    """Every seed plays the same bundled items, so no run of them is fit to train on."""
    compare_by: str | None = None
    """The measure by which players are compared, where it is not the headline."""
    lower_is_better: tuple[str, ...] = ()
    """The measures of which less is better."""
    units: dict[str, str] = field(default_factory=dict)
    """The unit of each measure that has one, such as `bb/100`."""
    played_to_win: bool = False
    """Players are ranked by their wins, draws and losses against each other, and not by their payoff."""


class Environment(ABC):
    """One seat facing a hidden world.

    A subclass names its `family` and draws its secret in `__init__` from `self.rng("secret")`. `__init__`
    runs in a thread and may take its time.
    """

    family: ClassVar[str]
    version: ClassVar[int] = 1
    """Raise it whenever play changes."""
    traits: ClassVar[Traits] = Traits()

    def __init_subclass__(cls) -> None:
        if "family" not in vars(cls):
            return
        # Inspect loads a task file more than once, and a notebook runs a cell again.
        here = _definition_of(cls)
        if (earlier := _DEFINITIONS.setdefault(cls.family, here)) != here:
            raise ValueError(f"The family {cls.family!r} is taken by {earlier}. Give {here} another.")
        FAMILIES[cls.family] = cls

    def __init__(self, spec: Spec, services: Services) -> None:
        self.spec = spec
        self.services = services

    @classmethod
    def make_spec(cls, *seed_keys: object, **params: Any) -> Spec:
        """A spec of this family whose seed is a hash of the keys."""
        return Spec(cls.family, cls.version, params, derive_seed(cls.family, *seed_keys))

    def rng(self, *purpose: object) -> random.Random:
        """A random stream of this instance that serves one purpose."""
        return stream(self.spec.seed, *purpose)

    @abstractmethod
    def brief(self) -> Brief:
        """The rules, the actions with their costs, and the opening view. Called once."""

    @abstractmethod
    async def step(self, action: Action) -> Observation:
        """Play an action whose arguments have their declared types.

        Raise `Rejected`, before changing anything, if it is illegal.
        """

    @abstractmethod
    def outcome(self) -> Outcome:
        """Valid at any moment."""

    # Everything below is optional.

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        """Scripted players by name: `reference`, `blind` and others. `random` and `stubborn` have defaults."""
        return {}

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        """Add `isomorphic` if the rules follow `spec.condition`, and `revision` if there are false replies."""
        return ("noise", "boundary")

    @classmethod
    def roles(cls, spec: Spec) -> tuple[str, ...]:
        """The model roles that must be bound. Each becomes a service of the same name."""
        return ()

    @classmethod
    def training_spec(cls, spec: Spec, seed: int) -> Spec:
        """The same kind of instance with new luck, for a trainer. It may turn off figures that no reward reads."""
        return replace(spec, seed=seed)

    def training_reward(self) -> float | None:
        """The last reward, where the headline's ratio in one episode would teach the wrong play."""
        return None

    def local_services(self) -> Mapping[str, Service]:
        """Services that need no model. One of the same name that is injected takes their place."""
        return {}

    async def prepare(self) -> None:
        """Work that needs services and comes before the brief, such as an opponent's first move."""
        return

    def cost(self, action: Action) -> int | None:
        """A cost that depends on the arguments; at least the listed one. May raise `Rejected`."""
        return None

    def read_text(self, text: str) -> Action | None:
        """Read a reply that is no call, such as a bare chess move. Never guess; may raise `Rejected`."""
        return None

    def fallback(self) -> Action | None:
        """The action forced on a player who used up its retries. None ends the episode."""
        return None

    def sibling(self) -> Spec | None:
        """An independent instance whose played-out transcript `boundary` shows. It must need no role."""
        return None

    def belief(self) -> "Belief | None":
        """What a player could know from the brief alone. It brings the `inquiry` figures."""
        return None

    def false_reply(self, view: View, action: Action, truth: Observation) -> Observation | None:
        """For `revision`: a plausible false reply that matters, or None to wait for a later query."""
        prior = self.belief()
        if prior is None:
            return None
        return prior.given(view.evidence()).false_reply(action, truth, self.rng("false reply"))

    def most_turns(self) -> Mapping[str, int] | None:
        """Upper bounds on the turns of `player` and on the times each role is consulted, for `run --dry-run`.

        It is called without `prepare`. None takes the player's from the brief, and one consultation a turn.
        """
        return None

    @classmethod
    def review(cls, episode: "Episode") -> Review:
        """The cause of a loss and the better actions, where the general rules would miss them.

        Called when the episode has ended. It reads the record alone, so that stored logs can be reviewed too.
        """
        return Review()

    def exhibit(self) -> str:
        """Markdown for Inspect View, such as a picture. Called once, at the end. Quote all outside text."""
        return ""


def _definition_of(family: type[Environment]) -> str:
    """The class and its file. Inspect keeps a task file out of `sys.modules`, so only the running code knows that."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") != family.__module__:
        frame = frame.f_back
    file = frame.f_globals.get("__file__") if frame else None
    return f"{family.__qualname__} in {Path(file).resolve() if file else family.__module__}"
