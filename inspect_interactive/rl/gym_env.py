"""The Gymnasium form of the environment."""

import string
from typing import Any, NoReturn

import gymnasium
from gymnasium.error import CustomSpaceError
from gymnasium.spaces import Text
from gymnasium.vector.utils import create_shared_memory

from ..core.episode import Episode
from ..core.messages import Message
from ..core.text_calls import MAX_REPLY
from .async_env import AsyncEnv, Info, Step, make_async
from .blocking import finish
from .curriculum import Curriculum
from .pool import TaskFunction

_SAMPLED_LENGTH = 40


class AnyText(Text):
    """Text in any script. Only its samples keep to the character set, and they are short."""

    def __init__(self) -> None:
        super().__init__(MAX_REPLY, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return super().sample((_SAMPLED_LENGTH, None) if mask is None and probability is None else mask, probability)


@create_shared_memory.register(AnyText)
def _refuse_shared_memory(space: AnyText, n: int = 1, ctx: Any = None) -> NoReturn:
    # Gymnasium reads shared text only once, so every observation would be the same row of zeros.
    raise CustomSpaceError("Text cannot go through shared memory. Pass shared_memory=False to AsyncVectorEnv.")


class GymEnv(gymnasium.Env[str, str]):
    """An observation is the text that the player reads, and an action is its whole message."""

    def __init__(self, episodes: AsyncEnv) -> None:
        self.observation_space, self.action_space = AnyText(), AnyText()
        self._episodes = episodes

    @property
    def episode(self) -> Episode:
        """The record of the latest episode. It holds the secret, so keep it from the player."""
        return self._episodes.episode

    @property
    def curriculum(self) -> Curriculum | None:
        return self._episodes.curriculum

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, Info]:
        """Start an episode. A seed fixes it and those that follow. `options={"level": 3}` chooses its level."""
        super().reset(seed=seed)
        return finish(self._episodes.reset(seed=seed, options=options))

    def step(self, action: str | Message) -> Step:
        """Play a whole message. Every ending is one of the rules, so `truncated` is always False."""
        return finish(self._episodes.step(action))

    def give_up(self) -> Step:
        """End the episode as a limit of tokens ends it in an eval: lost, or with the worst payoff from here on."""
        return finish(self._episodes.give_up())

    def scripted(self, player: str = "reference") -> str:
        """The message that a scripted player would send now."""
        return finish(self._episodes.scripted(player))


def make(task: str | TaskFunction, **options: Any) -> GymEnv:
    """A Gymnasium environment, from the arguments of `make_async`."""
    return GymEnv(make_async(task, **options))
