"""The contexts of a seat. Most episodes have one; poker opens one for each hand."""

from collections.abc import Sequence
from typing import Any

from inspect_ai.model import ChatMessage
from inspect_ai.util import LimitExceededError, sample_limits

from ..core.session import Session

_SCOPE, _EARLIER = "cache_scope", "earlier_messages"


def context_mark(scope: str, earlier: Sequence[ChatMessage] = ()) -> dict[str, Any]:
    """The metadata of the message that opens a context, in place of the `earlier` messages.

    No provider is sent it, but it is part of the key of Inspect's cache. Without it, samples whose prompts are equal,
    such as repeats of a match, would share one reply.
    """
    return {_SCOPE: scope, _EARLIER: message_count(earlier)}


def message_count(messages: Sequence[ChatMessage]) -> int:
    """These messages and those of all earlier contexts."""
    marks = (message.metadata for message in messages if message.metadata and _EARLIER in message.metadata)
    return len(messages) + int(next(marks, {}).get(_EARLIER, 0))


def check_message_limit(session: Session, messages: Sequence[ChatMessage]) -> None:
    """End the episode at the sample's message limit. Inspect counts the present context alone."""
    count, limit = message_count(messages), sample_limits().message.limit
    if limit is not None and count >= limit and count > len(messages):
        session.end("limit")
        raise LimitExceededError("message", value=count, limit=limit)
