"""The places in an episode at which a perturbation can act."""

from collections.abc import Awaitable, Callable

from ..actions import Action
from ..environment import Environment, Spec
from ..episode import Episode
from ..view import Brief, Correction, Observation, View

PlayReference = Callable[[type[Environment], Spec], Awaitable[Episode]]
"""Has the reference play another episode to its end."""


class Perturbation:
    """Changes nothing. It serves `clean` as it is, and `isomorphic`, which is the environment's own work."""

    reached_false_reply: bool | None = None
    """False while `falsify` is to be asked about each query. None where it never is."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment

    async def present(self, brief: Brief, play_reference: PlayReference) -> Brief:
        """The brief as the player gets it."""
        return brief

    async def falsify(self, view: View, action: Action, truth: Observation) -> Observation | None:
        """A false reply to a query, to be shown in place of the true one."""
        return None

    def take_correction(self) -> tuple[Correction, str] | None:
        """The correction that is due, and its words. It takes the place of the reply to the player's action."""
        return None

    def reword(self, reply: Observation, events: int) -> Observation:
        """The reply as the player gets it, after so many events."""
        return reply
