"""What a player can still afford."""

from copy import copy

from .actions import Action, ActionSpec, Rejected
from .environment import Environment
from .view import Brief


def price(environment: Environment, spec: ActionSpec, action: Action) -> int:
    cost = environment.cost(action)
    return spec.cost if cost is None else cost


class Budget:
    """The balance of one episode under the terms of its brief."""

    def __init__(self, brief: Brief) -> None:
        self.left = brief.budget
        self._last_turn = brief.last_turn
        self._turns_left = brief.max_turns
        answers = [action.cost for action in brief.actions if action.final]
        self._answer_cost = min(answers or [action.cost for action in brief.actions])
        self._question_cost = min((a.cost for a in brief.actions if not a.final), default=None)
        self._extra_answer_used = False

    def check(self, cost: int, final: bool) -> None:
        """Raise `Rejected` if the action cannot be paid for."""
        if self.left is None or (final and self._last_turn == "extra_answer"):
            return
        if cost > self.left:
            raise Rejected(f"That costs {cost}, and you have {self.left} left.")
        if not final and self._last_turn == "answer_only" and self.left - cost < self._answer_cost:
            raise Rejected("That would leave nothing to pay for your answer.")

    def spend(self, cost: int) -> int:
        """Pay for a turn, and return what it took."""
        if self._turns_left is not None:
            self._turns_left -= 1
        if self.left is None:
            return cost
        self._extra_answer_used = cost > self.left
        paid = min(cost, self.left)
        self.left -= paid
        return paid

    def ends_with(self, cost: int) -> bool:
        """Whether a turn of this cost would be the last."""
        trial = copy(self)
        trial.spend(cost)
        return trial.exhausted

    @property
    def exhausted(self) -> bool:
        if self._turns_left == 0 or self._extra_answer_used:
            return True
        return self.left is not None and self._last_turn != "extra_answer" and self.left < self._answer_cost

    @property
    def notice(self) -> str:
        """The line that closes each reply."""
        if self.left is None:
            return ""
        reserve = 0 if self._last_turn == "extra_answer" else self._answer_cost
        last = self._question_cost is not None and self.left - reserve < self._question_cost
        return f"Budget left: {self.left}.{' Give your answer now.' if last or self._turns_left == 1 else ''}"
