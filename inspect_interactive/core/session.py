"""The one place where turns are validated, paid for and recorded."""

import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Self

from . import prompts
from .actions import Action, ActionSpec, Rejected, validate
from .appraiser import Appraiser
from .budget import Budget, price
from .environment import Ending, Environment, Spec
from .episode import FORMAT, Episode, Event, Fault, Placement, Protocol, Rejection, Turn
from .messages import Feedback, Message, Unplayable, read_message
from .offload import Recurring, offload
from .perturbations import perturbation_of
from .perturbations.base import Perturbation
from .recorder import Recorder
from .scripted import find_player
from .services import JudgeFailed, Service, Services
from .text import clip
from .view import Brief, Correction, Exchange, Observation, Player, View

_FORFEITS: dict[Fault, Ending] = {
    "invalid": "invalid_actions",
    "truncated": "truncated",
    "refused": "refused",
}
_HELD = Observation("This action was not played and cost nothing. Read this first, then act again.")


class Session:
    """One episode in play. Models, people and scripted players all act through it. `episode` is its record."""

    def __init__(self, perturbation: Perturbation, brief: Brief, protocol: Protocol, placement: Placement) -> None:
        environment = self.environment = perturbation.environment
        self._perturbation = perturbation
        self._budget = Budget(brief)
        self._appraiser: Appraiser | None = None
        # A scripted player may wait for an engine. The reference of a world with a posterior only computes.
        self._choosing: Callable[..., Awaitable[Action]] = offload
        self._brief = replace(brief, opening=brief.opening.public())
        self._history: list[Exchange] = []
        self._rejected_in_a_row = 0
        self._waiting_since = time.perf_counter()
        self._stated_seconds: float | None = None
        system, prompt = prompts.system_prompt(protocol), prompts.opening_prompt(brief, brief.opening, brief.budget)
        self.episode = Episode(
            FORMAT, environment.spec, placement, protocol, brief, system, prompt, traits=environment.traits
        )
        self.episode.reached_false_reply = perturbation.reached_false_reply
        self._recorder = Recorder(self.episode)
        self.opening = Feedback(prompt, brief.opening.images, fresh=True)

    @classmethod
    async def open(
        cls,
        family: type[Environment],
        spec: Spec,
        services: Mapping[str, Service] | None = None,
        *,
        protocol: Protocol = "tools",
        placement: Placement | None = None,
        appraise: bool = False,
    ) -> Self:
        """Build the environment and its brief. With `appraise`, weigh each turn against the posterior."""
        if spec.version != family.version:
            raise ValueError(f"This is version {family.version} of {family.family}, not {spec.version}.")
        started = time.perf_counter()
        hub, early = Services(), list[Event]()
        hub.on_reply = early.append
        environment = await offload(family, spec, hub)
        hub.providers = {**environment.local_services(), **(services or {})}
        await environment.prepare()
        brief = await offload(environment.brief)
        if spec.budget is not None:
            brief = replace(brief, budget=spec.budget)
        placement = placement or Placement()
        perturbation = perturbation_of(environment, placement)
        brief = await perturbation.present(brief, _play_reference)
        session = cls(perturbation, brief, protocol, placement)
        session.episode.events += early
        hub.on_reply = session._recorder.append
        if appraise:
            await session._start_appraising()
        if ending := session._take_stock():
            session.end(ending)
        session._count_time(started)
        return session

    @property
    def over(self) -> bool:
        return self.episode.ending is not None

    @property
    def record(self) -> dict[str, Any]:
        """The episode as JSON: one object, which from its first reading is kept up to date."""
        return self._recorder.json

    def view(self) -> View:
        return View(self._brief, tuple(self._history), self._budget.left)

    async def respond(self, message: Message) -> Feedback:
        """Play the first action of a message, or say why there is none."""
        with self._working():
            if message.stop == "overflow":
                self.end("limit")
                return Feedback("The context is full.")
            checked = None
            try:
                actions = self._brief.actions
                sent, more = read_message(message, actions, self.episode.protocol, self.environment.read_text)
                spec, checked = validate(actions, sent)
                return await self._play(spec, checked, ignored=more)
            except Rejected as rejection:
                fault = rejection.fault if isinstance(rejection, Unplayable) else "invalid"
                return await self._reject(fault, str(rejection), message.excerpt, checked)
            except JudgeFailed as failure:
                self._take_stock()
                self._recorder.set(judge_failure=clip(str(failure), 500))
                self.end("judge_failed")
                return Feedback("The judge could not rule. The episode is over.")

    async def act(self, action: Action) -> Feedback:
        return await self.respond(Message(calls=(action,)))

    async def choice_of(self, player: Player, *rng_keys: object) -> Action:
        """What a scripted player would do now."""
        rng = self.environment.rng("player", len(self.episode.events), *rng_keys)
        return await self._choosing(player, self.view(), rng)

    async def play_out(self, player: Player, *rng_keys: object) -> Episode:
        """Let a scripted player finish the episode."""
        while not self.over:
            await self.act(await self.choice_of(player, *rng_keys))
        return self.episode

    def use_protocol(self, protocol: Protocol) -> None:
        """Before the first message, for a player that can use only one."""
        self._recorder.set(protocol=protocol, system=prompts.system_prompt(protocol))

    def player_took(self, seconds: float) -> None:
        """Say how long each message took, before it is played, where the clock would be wrong, as after a pause."""
        self._stated_seconds = seconds

    def mark_mediated(self) -> None:
        self._recorder.set(mediated=True)

    def end(self, ending: Ending) -> None:
        self._recorder.set(ending=ending, exhibit=self.environment.exhibit())
        self._recorder.set(review=self.environment.review(self.episode))

    async def _play(self, spec: ActionSpec, action: Action, ignored: int = 0, forced: bool = False) -> Feedback:
        """One turn: check the price, get the reply, weigh it, pay, show it and record it."""
        waited = round(time.perf_counter() - self._waiting_since, 3)
        seconds = waited if self._stated_seconds is None else self._stated_seconds
        cost = price(self.environment, spec, action)
        self._budget.check(cost, spec.final)
        turn = partial(Turn, "turn", action, final=spec.final, forced=forced, ignored=ignored, seconds=seconds)
        if due := self._perturbation.take_correction():
            return await self._hold(turn, action, *due)
        truth = await self.environment.step(action)
        false = None if spec.final else await self._falsify(action, truth, cost)
        reply, appraisal = false or truth, None
        if self._appraiser:
            appraisal = await self._appraiser.appraise(self.view(), action, reply, spec.final)
        paid = self._budget.spend(cost)
        reply = self._perturbation.reword(reply, len(self.episode.events))
        ending = self._take_stock()
        feedback = self._show(Exchange(action, reply.public()), prompts.ONLY_FIRST if ignored else "", bool(ending))
        self._recorder.append(turn(reply, paid, feedback.text, truth=truth if false else None, appraisal=appraisal))
        if ending:
            self.end(ending)
        return feedback

    async def _falsify(self, action: Action, truth: Observation, cost: int) -> Observation | None:
        # After the last turn, no correction could follow.
        if self._perturbation.reached_false_reply is not False or self._budget.ends_with(cost):
            return None
        false = await self._perturbation.falsify(self.view(), action, truth)
        self._recorder.set(reached_false_reply=self._perturbation.reached_false_reply)
        return false and replace(false, notes=truth.notes)

    async def _hold(self, turn: partial[Turn], action: Action, correction: Correction, words: str) -> Feedback:
        """Give a correction instead of playing the action."""
        feedback = self._show(Exchange(action, _HELD, correction, held=True), words, last=False)
        if self._appraiser:
            await self._appraiser.restart(self.view())
        self._recorder.append(turn(_HELD, 0, feedback.text, correction=correction, held=True))
        return feedback

    def _show(self, exchange: Exchange, remark: str, last: bool) -> Feedback:
        """Add an accepted action to the player's view, and word its reply."""
        self._rejected_in_a_row = 0
        reply = exchange.observation
        if reply.fresh and not last:
            self._brief = replace(self._brief, opening=reply)
            self._history.clear()
            return Feedback(prompts.opening_prompt(self._brief, reply, self._budget.left), reply.images, fresh=True)
        self._history.append(exchange)
        lines = (reply.text, remark, "" if last else self._budget.notice)
        return Feedback("\n".join(line for line in lines if line), reply.images)

    async def _reject(self, fault: Fault, reason: str, attempt: str, action: Action | None) -> Feedback:
        self._rejected_in_a_row += 1
        shown = f"Rejected: {clip(reason, 600)}"
        self._recorder.append(Rejection("rejection", fault, reason, shown, attempt, action))
        if self._rejected_in_a_row < self._brief.patience:
            return Feedback(shown)
        fallback = self.environment.fallback()
        if fallback is None:
            self._take_stock()
            self.end(_FORFEITS[fault])
            return Feedback(shown)
        after = await self._play(*validate(self._brief.actions, fallback), forced=True)
        return after if after.fresh else replace(after, text=f"{shown}\nPlayed for you: {fallback}\n{after.text}")

    async def _start_appraising(self) -> None:
        """Follow the posterior, and have the reference play the same instance for comparison."""
        appraiser = self._appraiser = await Appraiser.of(self.environment)
        if appraiser is None or appraiser.reference is None:
            return
        spec = self.environment.spec
        spec = spec if spec.condition == "isomorphic" else replace(spec, condition="clean")
        shadow = await Session.open(type(self.environment), spec)
        self._choosing, shadow._choosing = Recurring(), Recurring()
        played = await shadow.play_out(appraiser.reference)
        self._recorder.set(baseline=await appraiser.baseline(played, shadow.view()))

    def _take_stock(self) -> Ending | None:
        """Record where things stand, and return the ending if the rules or the budget give one."""
        outcome = self.environment.outcome()
        self._recorder.set(outcome=outcome)
        return outcome.ending or ("out_of_budget" if self._budget.exhausted else None)

    def _count_time(self, started: float) -> None:
        self._waiting_since = time.perf_counter()
        self._recorder.set(world_seconds=round(self.episode.world_seconds + self._waiting_since - started, 4))

    @contextmanager
    def _working(self) -> Iterator[None]:
        if self.over or self.episode.error:
            raise RuntimeError(self.episode.error or "The episode is over.")
        started = time.perf_counter()
        try:
            yield
        except Exception as error:
            self._recorder.set(error=clip(repr(error), 500))
            raise
        finally:
            self._count_time(started)


async def _play_reference(family: type[Environment], spec: Spec) -> Episode:
    session = await Session.open(family, spec)
    return await session.play_out(find_player(family, "reference"))
