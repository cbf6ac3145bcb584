"""The environment as TRL's `GRPOTrainer(environment_factory=...)` takes it. Nothing here imports TRL."""

from collections.abc import Callable
from typing import Any

from ..core import options as read
from .async_env import Step
from .curriculum import Curriculum
from .gym_env import GymEnv, make
from .pool import TaskFunction

_HOW_TO_ACT = (
    "You are the player in an interactive task. Take one action in each message, then wait for the reply. To act, call "
    "the tool `act` with one of the actions below, written as name(argument=value, ...) with text in double quotes "
    "and lists in square brackets."
)


class TrlEnv:
    """One rollout at a time. TRL offers the model every public method but `reset` and `get_reward` as a tool."""

    def __init__(self, env: GymEnv) -> None:
        self.env = env
        self._return = 0.0
        self._fault: Exception | None = None

    def reset(self, seed: int | None = None, level: int | None = None, **other_columns: Any) -> str:
        """Takes a row of the dataset, and returns the prompt."""
        if seed is None:
            raise ValueError("Give the dataset a column `seed`, so that the rollouts of a group play the same episode.")
        self._return, self._fault = 0.0, None
        return self._reworded(self.env.reset(seed=seed, options={"level": level})[0])

    def act(self, action: str) -> str:
        """Take one action in the task.

        Args:
            action: The action, written as name(argument=value, ...).

        Returns:
            The reply to it.
        """
        if self.env.episode.ending:
            return "The episode is over."
        try:
            return self._reworded(self._booked(self.env.step(f"ACTION: {action}")))
        except Exception as fault:
            # TRL shows a tool's exception to the model and goes on, so `get_reward` must raise it again.
            self._fault = self._fault or fault
            raise

    def get_reward(self) -> float:
        """The return of the rollout. A model that stopped before the end has given up."""
        if self._fault:
            raise self._fault
        if not self.env.episode.ending:
            self._booked(self.env.give_up())
        return self._return

    def _booked(self, step: Step) -> str:
        observation, reward, *_ = step
        self._return += reward
        return observation

    def _reworded(self, observation: str) -> str:
        return observation.replace(self.env.episode.system, _HOW_TO_ACT, 1)


def trl_environment(task: str | TaskFunction, **options: Any) -> Callable[[], TrlEnv]:
    """A value for `environment_factory`, from the arguments of `make`. Its environments share one curriculum."""
    # TRL takes one reward for a whole rollout, and the sum of `bits` is `outcome`.
    read.one_of("For TRL, reward", options.get("reward", "outcome"), ("outcome", "proven"))
    curriculum: Curriculum | None = make(task, **options).curriculum
    return lambda: TrlEnv(make(task, **{**options, "curriculum": curriculum or False}))
