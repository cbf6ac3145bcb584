"""The places in an episode at which a perturbation can act."""

from collections.abc import Awaitable, Callable

from ..actions import Action, ActionSpec
from ..budget import Budget
from ..environment import Environment, Spec
from ..episode import Episode
from ..view import Brief, Correction, Observation, View

PlayReference = Callable[[type[Environment], Spec], Awaitable[Episode]]
"""Has the reference play another episode to its end."""


class Perturbation:
    """Changes nothing. It serves `clean` as it is, and `isomorphic`, which is the environment's own work."""

    words_only = False
    """True where the evidence is that of the clean run, so that a scripted player acts the same."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment

    async def present(self, brief: Brief, play_reference: PlayReference) -> Brief:
        """The brief as the player gets it."""
        return brief

    @property
    def misleading(self) -> bool:
        """Whether a false reply stands uncorrected."""
        return False

    async def falsify(self, view: Callable[[], View], action: Action, truth: Observation) -> Observation | None:
        """A false reply to a query, to be shown in place of the true one."""
        return None

    def correct(self, spec: ActionSpec, cost: int, budget: Budget) -> tuple[Correction | None, str]:
        """The correction that is due after this turn, and its words."""
        return None, ""

    def reword(self, reply: Observation, events: int) -> Observation:
        """The reply as the player gets it, after so many events."""
        return reply
