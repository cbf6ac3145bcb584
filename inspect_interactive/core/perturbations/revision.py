"""`revision`: one plausible false reply, corrected later at no loss of budget."""

from collections.abc import Callable
from dataclasses import dataclass

from ..actions import Action, ActionSpec
from ..budget import Budget
from ..environment import Environment
from ..offload import offload
from ..view import Correction, Observation, View
from .base import Perturbation


@dataclass
class _Lie:
    index: int
    action: Action
    truth: Observation
    delay: int
    turns_since: int = -1
    cost_since: int = 0


class Revision(Perturbation):
    """Falsifies the second query's reply, or the first later one for which the environment has a lie."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._queries = 0
        self._told = False
        self._lie: _Lie | None = None

    @property
    def misleading(self) -> bool:
        return self._lie is not None

    async def falsify(self, view: Callable[[], View], action: Action, truth: Observation) -> Observation | None:
        self._queries += 1
        if self._told or self._queries < 2:
            return None
        before = view()
        false = await offload(self.environment.false_reply, before, action, truth)
        if false is not None:
            self._told = True
            delay = self.environment.rng("correction").randint(1, 2)
            self._lie = _Lie(len(before.history), action, truth.public(), delay)
        return false

    def correct(self, spec: ActionSpec, cost: int, budget: Budget) -> tuple[Correction | None, str]:
        """Queries chosen while the false reply stood are refunded, since they may have been wasted."""
        if (lie := self._lie) is None:
            return None, ""
        if not spec.final:
            lie.turns_since += 1
            lie.cost_since += cost if lie.turns_since else 0
            if lie.turns_since < lie.delay and not budget.exhausted:
                return None, ""
        self._lie = None
        words = f"Correction: the earlier reply to {lie.action} was false. The true reply is: {lie.truth.text}"
        if lie.cost_since:
            words += "\nAll other replies stand, and what you have spent since then is refunded."
        correction = Correction(lie.index, lie.truth, lie.cost_since)
        budget.refund(lie.cost_since, lie.turns_since)
        self.environment.corrected(correction)
        return correction, words
