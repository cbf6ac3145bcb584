"""Episodes one after another, each a `Session` with a reward. Every form of the environment goes through here."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..core import options as read
from ..core.episode import Episode
from ..core.messages import Feedback, Message
from ..core.offload import Recurring, offload
from ..core.scripted import find_player
from ..core.seeds import derive_seed, stream
from ..core.session import Session
from .curriculum import Curriculum
from .pool import TaskFunction, Template, TemplatePool, pool_of
from .rewards import POSTERIOR_REWARDS, REWARDS, OutcomeReward

Info = dict[str, Any]
Step = tuple[str, float, bool, bool, Info]

_MOST_DRAWS = 200


@dataclass(frozen=True)
class _InPlay:
    template: Template
    session: Session
    reward: OutcomeReward


class AsyncEnv:
    """Gymnasium's `reset` and `step`, to be awaited. It plays one episode at a time, so make one for each."""

    def __init__(
        self,
        pool: TemplatePool,
        reward: str,
        discount: float,
        curriculum: Curriculum | None,
        seed: int | None,
    ) -> None:
        self.curriculum = curriculum
        self._pool, self._discount = pool, discount
        self._posterior_reward = POSTERIOR_REWARDS.get(reward)
        self._no_posterior = f"reward={reward!r} needs an exact posterior, and {pool.task} has none with these options."
        self._by_level = pool.by_level(posterior=self._posterior_reward is not None)
        if not self._by_level:
            raise ValueError(self._no_posterior)
        if curriculum:
            curriculum.cover(self.levels)
        self._rng = random.Random() if seed is None else stream("episodes", seed)
        self._rewarding = Recurring()
        self._in_play: _InPlay | None = None

    @property
    def levels(self) -> list[int]:
        return sorted(level for level in self._by_level if level is not None)

    @property
    def episode(self) -> Episode:
        """The record of the latest episode. It holds the secret, so keep it from the player."""
        return self._current.session.episode

    async def reset(self, *, seed: int | None = None, options: Mapping[str, Any] | None = None) -> tuple[str, Info]:
        """Start an episode. A seed fixes it and those that follow. `options={"level": 3}` chooses its level."""
        if seed is not None:
            self._rng = stream("episodes", read.whole("seed", seed, 0, 2**128))
        templates = self._templates(options or {})
        self._in_play = None
        for _ in range(_MOST_DRAWS):
            template = self._rng.choice(templates)
            # No task's list holds a seed with these keys.
            secret_seed = derive_seed("training episode", self._pool.split, self._rng.getrandbits(64))
            spec = template.family.training_spec(template.spec, secret_seed)
            session = await Session.open(template.family, spec, protocol="text", placement=template.placement)
            if not session.over and (reward := await self._reward_of(session)):
                self._in_play = _InPlay(template, session, reward)
                return self._observe(session.opening)
        raise ValueError(self._no_posterior if self._posterior_reward else "The player never gets to move.")

    async def step(self, action: str | Message) -> Step:
        """Play a whole message. Every ending is one of the rules, so `truncated` is always False."""
        if not isinstance(action, str | Message):
            raise TypeError(f"An action is the text of a message, not {type(action).__name__}.")
        feedback = await self._running.respond(Message(action) if isinstance(action, str) else action)
        return await self._settle(feedback)

    async def give_up(self) -> Step:
        """End the episode as a limit of tokens ends it in an eval: lost, or with the worst payoff from here on."""
        self._running.end("limit")
        return await self._settle(Feedback("The episode is over."))

    async def scripted(self, player: str = "reference") -> str:
        """The message that a scripted player would send now."""
        session = self._running
        return f"ACTION: {await session.choice_of(find_player(type(session.environment), player))}"

    @property
    def _current(self) -> _InPlay:
        if self._in_play is None:
            raise RuntimeError("No episode has started. Call reset().")
        return self._in_play

    @property
    def _running(self) -> Session:
        session = self._current.session
        if session.over or session.episode.error:
            raise RuntimeError(f"{session.episode.error or 'The episode is over'}. Call reset().")
        return session

    def _templates(self, options: Mapping[str, Any]) -> Sequence[Template]:
        if unknown := options.keys() - {"level"}:
            raise ValueError(f"reset has no option {min(unknown)!r}. Its one option is level.")
        if options.get("level") is None:
            return self._by_level[self.curriculum.level if self.curriculum else None]
        return self._by_level[int(read.one_of("level", options["level"], [str(level) for level in self.levels]))]

    async def _reward_of(self, session: Session) -> OutcomeReward | None:
        """None where the reward needs a posterior that this instance lacks."""
        if self._posterior_reward is None:
            return OutcomeReward(session)
        prior = await offload(session.environment.belief)
        return None if prior is None else self._posterior_reward(session, prior, self._discount)

    async def _settle(self, feedback: Feedback) -> Step:
        current = self._current
        reward = await self._rewarding(current.reward.earned) if self._posterior_reward else current.reward.earned()
        if self.curriculum and current.session.over:
            self.curriculum.record(current.template.level, current.reward.won)
        observation, info = self._observe(feedback)
        return observation, reward, current.session.over, False, info

    def _observe(self, feedback: Feedback) -> tuple[str, Info]:
        template, episode = self._current.template, self.episode
        info: Info = {"group": template.group, "split": self._pool.split, "fresh": feedback.fresh}
        if template.level is not None:
            info["level"] = template.level
        if feedback.images:
            info["images"] = list(feedback.images)
        if episode.ending:
            info["ending"] = episode.ending
        return f"{episode.system}\n\n{feedback.text}" if feedback.fresh else feedback.text, info


def make_async(
    task: str | TaskFunction,
    *,
    split: str | None = None,
    reward: str = "outcome",
    discount: float = 1.0,
    curriculum: bool | Curriculum = False,
    seed: int | None = None,
    **task_options: Any,
) -> AsyncEnv:
    """An environment whose methods are awaited.

    Args:
        task: The name of a task that needs no model role, or a `@task` function of your own.
        split: `train`, `test` or `all`. By default `train`, unless the options leave only what is held out.
        reward: `outcome`, `proven` or `bits`. The last two draw only instances that have an exact posterior.
        discount: The trainer's discount for a step, which `bits` needs in order to leave the best policy as it is.
        curriculum: Move the level with the recent win rate. Pass one `Curriculum` to environments that share it.
        seed: Stands in for the seed of the first `reset`.
        task_options: As in an eval, but `perturb` is `none` by default.
    """
    read.one_of("protocol", task_options.pop("protocol", "text"), ["text"])
    if not isinstance(curriculum, Curriculum) and read.flag("curriculum", curriculum):
        curriculum = Curriculum()
    return AsyncEnv(
        reward=read.one_of("reward", reward, REWARDS),
        discount=read.number("discount", discount, 0, 1),
        curriculum=curriculum if isinstance(curriculum, Curriculum) else None,
        seed=None if seed is None else read.whole("seed", seed),
        pool=pool_of(task, split, task_options),
    )
