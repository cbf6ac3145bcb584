"""The one place where turns are validated, paid for and recorded."""

import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

from . import prompts
from .actions import Action, ActionSpec, Rejected, validate
from .budget import Budget
from .environment import Ending, Environment, Spec
from .episode import FORMAT, Baseline, Episode, Event, Fault, Placement, Protocol, Rejection, Turn, dump
from .messages import Feedback, Message, Unplayable, read_message
from .offload import Recurring, offload
from .perturbations.boundary import Locker, after_earlier_game
from .perturbations.noise import noisy_brief, noisy_reply
from .perturbations.revision import Revision
from .scripted import find_player
from .services import JudgeFailed, Service, Services
from .text import clip
from .tracker import Tracker
from .view import Brief, Correction, Exchange, Observation, Player, View

_FORFEITS: dict[Fault, Ending] = {
    "invalid": "invalid_actions",
    "truncated": "truncated",
    "refused": "refused",
}
_HELD = "Your answer was not judged and cost nothing. Read this first, then act again."


class Session:
    """One episode in play. Models, people and scripted players all act through it.

    `episode` is the record, and `record` the same as JSON, up to date after every message.
    """

    def __init__(self, environment: Environment, brief: Brief, protocol: Protocol, placement: Placement) -> None:
        spec = environment.spec
        self.environment = environment
        self._budget = Budget(brief)
        self._revision = Revision(environment) if spec.condition == "revision" else None
        self._tracker: Tracker | None = None
        self._appraising = Recurring()
        # A scripted player may wait for an engine. The reference of a world with a posterior only computes.
        self._choosing: Callable[..., Awaitable[Action]] = offload
        self._brief = replace(brief, opening=brief.opening.public())
        self._history: list[Exchange] = []
        self._rejected_in_a_row = 0
        self._waiting_since = time.perf_counter()
        prompt = prompts.opening_prompt(brief, brief.opening, brief.budget)
        self.episode = Episode(FORMAT, spec, placement, protocol, brief, prompts.system_prompt(protocol), prompt)
        self.record: dict[str, Any] = {**dump(self.episode), "events": []}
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
        session = cls(environment, await _present(environment), protocol, placement or Placement())
        hub.on_reply = session._append
        for event in early:
            session._append(event)
        if appraise:
            await session._start_tracking()
        session._take_stock()
        session._count_time(started)
        return session

    @property
    def over(self) -> bool:
        return self.episode.ending is not None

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
                self._set(judge_failure=clip(str(failure), 500))
                self.end("judge_failed")
                return Feedback("The judge could not rule. The episode is over.")

    async def act(self, action: Action) -> Feedback:
        return await self.respond(Message(calls=(action,)))

    async def choice_of(self, player: Player, *rng_keys: object) -> Action:
        """What a scripted player would do now."""
        rng = self.environment.rng("player", len(self.record["events"]), *rng_keys)
        return await self._choosing(player, self.view(), rng)

    async def play_out(self, player: Player, *rng_keys: object) -> Episode:
        """Let a scripted player finish the episode."""
        while not self.over:
            await self.act(await self.choice_of(player, *rng_keys))
        return self.episode

    def mark_mediated(self) -> None:
        self._set(mediated=True)

    def end(self, ending: Ending) -> None:
        self._set(ending=ending, exhibit=self.environment.exhibit())

    async def _play(self, spec: ActionSpec, action: Action, ignored: int = 0, forced: bool = False) -> Feedback:
        seconds = round(time.perf_counter() - self._waiting_since, 3)
        cost = self._cost(spec, action)
        self._budget.check(cost, spec.final)
        revision = self._revision
        misled = revision is not None and revision.pending
        view = self.view() if revision or self._tracker else None
        held = misled and spec.final
        truth = None
        if held:
            reply, cost = Observation(_HELD), 0
        else:
            reply = await self.environment.step(action)
            cost = self._budget.spend(cost)
            if revision and view and not spec.final:
                false = await revision.falsify(view, action, reply, cost)
                reply, truth = (false, reply) if false else (reply, None)
        appraisal = None
        if self._tracker and view and not held:
            appraisal = await self._appraising(self._tracker.appraise, view, action, reply, spec.final, misled)
        correction, corrected = self._correct(held)
        if self.episode.spec.condition == "noise":
            reply = noisy_reply(reply, self.environment.rng("noise", len(self.record["events"])))
        self._rejected_in_a_row = 0
        self._take_stock()
        fresh = reply.fresh and not self.over
        if fresh:
            self._brief = replace(self._brief, opening=reply.public())
            self._history.clear()
            shown = prompts.opening_prompt(self._brief, reply, self._budget.left)
        else:
            self._history.append(Exchange(action, reply.public(), correction, held))
            unplayed = prompts.ONLY_FIRST if ignored else ""
            lines = (reply.text, corrected, unplayed, "" if self.over else self._budget.notice)
            shown = "\n".join(line for line in lines if line)
        if correction and self._tracker:
            await offload(self._tracker.restart, self.view())
        self._append(
            Turn(
                "turn",
                action,
                reply,
                cost,
                shown,
                spec.final,
                truth,
                correction,
                held,
                forced,
                ignored,
                appraisal,
                seconds,
            )
        )
        return Feedback(shown, reply.images, fresh)

    def _cost(self, spec: ActionSpec, action: Action) -> int:
        cost = self.environment.cost(action)
        return spec.cost if cost is None else cost

    def _correct(self, held: bool) -> tuple[Correction | None, str]:
        revision = self._revision
        if not (revision and revision.pending and (held or revision.due or self._budget.exhausted)):
            return None, ""
        correction, turns, words = revision.correct()
        self._budget.refund(correction.refund, turns)
        self.environment.corrected(correction)
        return correction, words

    async def _reject(self, fault: Fault, reason: str, attempt: str, action: Action | None) -> Feedback:
        self._rejected_in_a_row += 1
        shown = f"Rejected: {clip(reason, 600)}"
        self._append(Rejection("rejection", fault, reason, shown, attempt, action))
        if self._rejected_in_a_row < self._brief.patience:
            return Feedback(shown)
        fallback = self.environment.fallback()
        if fallback is None:
            self._take_stock()
            self.end(_FORFEITS[fault])
            return Feedback(shown)
        after = await self._play(*validate(self._brief.actions, fallback), forced=True)
        return after if after.fresh else replace(after, text=f"{shown}\nPlayed for you: {fallback}\n{after.text}")

    async def _start_tracking(self) -> None:
        environment = self.environment
        prior = await offload(environment.belief)
        if prior is None:
            return
        reference = environment.players().get("reference")
        if reference is None:
            self._tracker = Tracker(prior, None)
            return

        def advice(view: View) -> tuple[Action, int]:
            rng = environment.rng("advice", len(view.history))
            spec, action = validate(view.brief.actions, reference(view, rng))
            return action, self._cost(spec, action)

        self._tracker = Tracker(prior, advice)
        spec = environment.spec
        wording_only = spec.condition in ("noise", "boundary")
        shadow = await Session.open(type(environment), _unperturbed(spec) if wording_only else spec)
        self._choosing, shadow._choosing = Recurring(), Recurring()
        played = await shadow.play_out(reference)
        bits = await offload(self._tracker.uncertainty, shadow.view())
        self.episode.baseline = Baseline(played.ending == "solved", len(played.turns), played.cost, bits)
        self.record["baseline"] = dump(self.episode.baseline)

    def _take_stock(self) -> None:
        outcome = self.episode.outcome = self.environment.outcome()
        self.record["outcome"] = dump(outcome)
        if outcome.ending is not None:
            self.end(outcome.ending)
        elif self._budget.exhausted:
            self.end("out_of_budget")

    def _append(self, event: Event) -> None:
        self.episode.events.append(event)
        self.record["events"].append(dump(event))

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self.episode, name, value)
        self.record.update(fields)

    def _count_time(self, started: float) -> None:
        self._waiting_since = time.perf_counter()
        self._set(world_seconds=round(self.episode.world_seconds + self._waiting_since - started, 4))

    @contextmanager
    def _working(self) -> Iterator[None]:
        if self.over or self.episode.error:
            raise RuntimeError(self.episode.error or "The episode is over.")
        started = time.perf_counter()
        try:
            yield
        except Exception as error:
            self._set(error=clip(repr(error), 500))
            raise
        finally:
            self._count_time(started)


def _unperturbed(spec: Spec) -> Spec:
    return replace(spec, condition="clean")


async def _present(environment: Environment) -> Brief:
    """The brief as the player gets it."""
    spec = environment.spec
    brief = await offload(environment.brief)
    if spec.budget is not None:
        brief = replace(brief, budget=spec.budget)
    if spec.condition == "noise":
        return noisy_brief(brief, environment.rng("noise"))
    if spec.condition == "boundary":
        sibling = environment.sibling()
        family = type(environment) if sibling else Locker
        earlier = await Session.open(family, _unperturbed(sibling or Locker.make_spec(spec.seed)))
        return after_earlier_game(brief, await earlier.play_out(find_player(family, "reference")))
    return brief
