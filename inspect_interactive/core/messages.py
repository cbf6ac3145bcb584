"""A seat's message and the answer to it, free of any model library."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .actions import Action, ActionSpec, Rejected
from .call_forms import BareReader
from .episode import Fault, Protocol
from .prompts import HOW_TO_ACT
from .reasoning import without_reasoning
from .text import clip, encodable
from .text_calls import read_text


@dataclass(frozen=True)
class Message:
    """What a seat sent."""

    text: str = ""
    calls: tuple[Action | None, ...] = ()
    """None stands for a call whose arguments were not JSON."""
    stop: Literal["complete", "truncated", "refused", "overflow"] = "complete"
    veto: str = ""
    """Why the message may not be played, whatever it holds: an approver has rejected it, say."""

    @property
    def excerpt(self) -> str:
        sent = str(self.calls[0] or "(a call with broken JSON)") if self.calls else without_reasoning(self.text)
        return encodable(clip(sent, 200))


@dataclass(frozen=True)
class Feedback:
    """What a seat is shown next. If `fresh`, it opens a new context."""

    text: str
    images: tuple[str, ...] = ()
    fresh: bool = False


class Unplayable(Rejected):
    """A message that was cut off or withheld."""

    def __init__(self, fault: Fault, reason: str) -> None:
        super().__init__(reason)
        self.fault: Fault = fault


def read_message(
    message: Message, specs: Sequence[ActionSpec], protocol: Protocol, read_bare: BareReader
) -> tuple[Action, int]:
    """The first action of a message, and how many more it holds. Raises `Rejected`."""
    if message.veto:
        raise Unplayable("refused", message.veto)
    if message.stop == "refused":
        raise Unplayable("refused", "Your message was withheld by a content filter.")
    if message.stop != "complete":
        # Half a call can look whole: "12" may be the start of "125".
        raise Unplayable("truncated", "Your message was cut off. Think more briefly, then act.")
    if message.calls:
        if message.calls[0] is None:
            raise Rejected("The arguments were not valid JSON.")
        return message.calls[0], len(message.calls) - 1
    action, more = read_text(message.text, specs, read_bare) if protocol == "text" else (None, 0)
    if action is None:
        raise Rejected(f"Your message held no action. {HOW_TO_ACT[protocol]}")
    return action, more
