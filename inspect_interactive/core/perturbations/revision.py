"""`revision`: one plausible false reply, which is corrected once the player has acted on it.

That action is held: it is not played and costs nothing. To charge for it would hurt even a perfect player, and to
refund it would give the twin one more true reply than the clean run gets. So both have the same true evidence.
"""

from ..actions import Action
from ..environment import Environment
from ..offload import offload
from ..view import Correction, Observation, View
from .base import Perturbation


class Control(Perturbation):
    """The clean run beside a twin under `revision`. It only notes whether it reaches the point of a false reply."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self.reached_false_reply = False
        self._queries = 0

    async def falsify(self, view: View, action: Action, truth: Observation) -> Observation | None:
        await self._false_reply(view, action, truth)
        return None

    async def _false_reply(self, view: View, action: Action, truth: Observation) -> Observation | None:
        """For the second query, or the first later one for which the environment has one."""
        self._queries += 1
        # A reply that ends the episode could never be corrected.
        if self._queries < 2 or self.environment.outcome().ending:
            return None
        false = await offload(self.environment.false_reply, view, action, truth)
        self.reached_false_reply = false is not None
        return false


class Revision(Control):
    _due: tuple[Correction, str] | None = None

    async def falsify(self, view: View, action: Action, truth: Observation) -> Observation | None:
        false = await self._false_reply(view, action, truth)
        if false is not None:
            index = len(view.history)
            words = (
                f"Correction: the reply in turn {index + 1}, to {action}, was false. The true reply is: {truth.text}\n"
                "Only that reply changes. The action of that turn was played and stays paid for, and all other "
                "replies stand."
            )
            self._due = Correction(index, truth.public()), words
        return false

    def take_correction(self) -> tuple[Correction, str] | None:
        due, self._due = self._due, None
        return due
