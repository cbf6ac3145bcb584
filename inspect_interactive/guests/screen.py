"""All that a guest is shown. Until an episode ends, it is made of the player's messages and view alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from inspect_ai.model import ChatMessage

from ..core import prompts
from ..core.actions import Action, ActionSpec
from ..core.episode import Episode, Rejection
from ..core.messages import Feedback
from ..core.session import Session


@dataclass(frozen=True)
class Entry:
    """A message of the guest, and the reply to it. The entry that opens a context has no message."""

    sent: Action | str
    """A call, or a line of text."""
    reply: Feedback


@dataclass(frozen=True)
class EpisodeSummary:
    ending: str
    turns: int
    measures: dict[str, float]
    units: dict[str, str]
    secret: str

    @classmethod
    def of(cls, episode: Episode) -> "EpisodeSummary":
        measures = {name: top / bottom for name, (top, bottom) in episode.outcome.measures.items() if bottom}
        return cls(str(episode.ending), len(episode.turns), measures, episode.traits.units, episode.outcome.secret)


@dataclass(frozen=True)
class Screen:
    stage: Literal["welcome", "playing", "ended", "failed"] = "welcome"
    number: int = 0
    """Of the episode, from 1."""
    moves: int = 0
    """How many messages the guest has sent in it."""
    prompt: str = ""
    """The rules and the first entry in one, as a model reads them."""
    rules: tuple[str, ...] = ()
    """Their paragraphs, without the list of actions."""
    actions: tuple[ActionSpec, ...] = ()
    history: tuple[Entry, ...] = ()
    budget: int | None = None
    budget_left: int | None = None
    rejected: bool = False
    """The last message held no legal action."""
    result: EpisodeSummary | None = None

    @property
    def place(self) -> str:
        """Differs after every move, so that a move which is sent twice is played once."""
        return f"{self.number}.{self.moves}"

    @property
    def latest(self) -> Feedback:
        """What a model would have been told last."""
        last = self.history[-1].reply
        return last if len(self.history) > 1 else replace(last, text=self.prompt)


def screen_of(session: Session, messages: Sequence[ChatMessage], number: int, moves: int) -> Screen:
    view, events = session.view(), session.episode.events
    prompt, *later = (message for message in messages if message.role != "system")
    opening = Entry("", Feedback(view.brief.opening.text, view.brief.opening.images))
    exchanges = (Entry(_sent(said), _reply(reply)) for said, reply in zip(later[::2], later[1::2], strict=True))
    rules = "\n\n".join((view.brief.preamble, view.brief.rules, prompts.describe_terms(view.brief)))
    return Screen(
        stage="ended" if session.over else "playing",
        number=number,
        moves=moves,
        prompt=prompt.text,
        rules=tuple(filter(None, rules.split("\n\n"))),
        actions=view.brief.actions,
        history=(opening, *exchanges),
        budget=view.brief.budget,
        budget_left=view.budget_left,
        rejected=bool(events) and isinstance(events[-1], Rejection),
        result=EpisodeSummary.of(session.episode) if session.over else None,
    )


def _sent(message: ChatMessage) -> Action | str:
    calls = message.tool_calls if message.role == "assistant" else None
    return Action(calls[0].function, calls[0].arguments) if calls else message.text


def _reply(message: ChatMessage) -> Feedback:
    parts = () if isinstance(message.content, str) else message.content
    return Feedback(message.text, tuple(part.image for part in parts if part.type == "image"))
