"""One seat's chat with its model: feedback in, messages out."""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Literal

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    Content,
    ContentImage,
    ContentText,
    GenerateConfig,
    Model,
    ModelOutput,
)
from inspect_ai.tool import ToolCall, ToolInfo, ToolParam, ToolParams

from ..core import prompts
from ..core.actions import Action, ActionSpec, Param
from ..core.episode import Protocol
from ..core.messages import Feedback, Message
from ..core.text import encodable

STOPS: dict[str, Literal["truncated", "refused", "overflow"]] = {
    "max_tokens": "truncated",
    "content_filter": "refused",
    "model_length": "overflow",
}
_ONE_CALL = GenerateConfig(parallel_tool_calls=False)
_NO_TEXT = "(no content)"
_NOT_IN_A_NAME = re.compile(r"[^A-Za-z0-9_-]")


@dataclass(frozen=True)
class ScriptedSeat:
    """How `scripted/NAME` gets its move: the named player is run on the seat's View. Text is said as is."""

    choose: Callable[[str], Awaitable[Action | str]]
    protocol: Protocol


scripted_seat: ContextVar[ScriptedSeat | None] = ContextVar("scripted_seat", default=None)


@contextmanager
def seated(seat: ScriptedSeat | None) -> Iterator[None]:
    token = scripted_seat.set(seat)
    try:
        yield
    finally:
        scripted_seat.reset(token)


class Conversation:
    """Append-only within a context, so that providers' prompt caches hit."""

    def __init__(self, messages: list[ChatMessage], actions: Sequence[ActionSpec], protocol: Protocol) -> None:
        self.messages = messages
        self._protocol: Protocol = protocol
        self._tools = [tool_info(action) for action in actions] if protocol == "tools" else []
        self._unanswered: list[ToolCall] = []

    def tell(self, feedback: Feedback) -> None:
        calls, self._unanswered = self._unanswered, []
        content = content_of(feedback.text, feedback.images)
        if feedback.fresh:
            self.messages[:] = [
                ChatMessageSystem(content=prompts.system_prompt(self._protocol)),
                ChatMessageUser(content=content),
            ]
        elif not calls:
            self.messages.append(ChatMessageUser(content=content))
        else:
            # For OpenAI, Inspect would move a result's images to a user message between two results, which is refused.
            later = feedback.images if len(calls) > 1 else ()
            content = feedback.text if later else content
            for call in calls:
                self.messages.append(ChatMessageTool(content=content, tool_call_id=call.id, function=call.function))
                content = prompts.NOT_RUN
            if later:
                self.messages.append(ChatMessageUser(content=[ContentImage(image=image) for image in later]))

    async def ask(self, model: Model) -> tuple[ModelOutput, Message]:
        if self._tools:
            output = await model.generate(self.messages, self._tools, config=_ONE_CALL)
        else:
            output = await model.generate(self.messages)
        require_reply(model, output)
        message = message_of(output)
        if message.stop != "overflow":
            said = _sendable(output.message)
            self.messages.append(said)
            self._unanswered = said.tool_calls or []
        return output, message


def require_reply(model: Model, output: ModelOutput) -> None:
    """An outage raises, and so becomes a sample error."""
    if output.empty or (output.error and output.stop_reason not in STOPS):
        raise RuntimeError(f"{model} returned no reply: {output.error or 'it held no choices'}")


def _sendable(message: ChatMessageAssistant) -> ChatMessageAssistant:
    """A reply as its provider will take it back.

    Providers refuse blank text, half a character and a malformed tool name, even their own model's. The player's
    fault would then end as a sample error, and escape its score.
    """

    def mended(text: str) -> str:
        return encodable(text) if text.strip() else ""

    content: str | list[Content]
    if isinstance(message.content, str):
        content = mended(message.content)
    else:
        # Parts keep their places, by which Inspect puts calls and signatures back.
        content = [p.model_copy(update={"text": mended(p.text)}) if p.type == "text" else p for p in message.content]
    if not message.tool_calls and not message.text.strip():
        content = _NO_TEXT if isinstance(content, str) else [*content, ContentText(text=_NO_TEXT)]
    calls = [replace(c, function=_NOT_IN_A_NAME.sub("_", c.function[:64]) or "_") for c in message.tool_calls or ()]
    return message.model_copy(update={"content": content, "tool_calls": calls or None})


def message_of(output: ModelOutput) -> Message:
    stop = STOPS.get(output.stop_reason)
    if stop == "overflow":
        # The text is the provider's error, not the model's.
        return Message(stop=stop)
    calls = (None if c.parse_error else Action(c.function, c.arguments) for c in output.message.tool_calls or ())
    return Message(output.message.text, tuple(calls), stop or "complete")


def content_of(text: str, images: Sequence[str]) -> str | list[Content]:
    return [ContentText(text=text), *(ContentImage(image=image) for image in images)] if images else text


def tool_info(action: ActionSpec) -> ToolInfo:
    """Every parameter is required, as strict schemas demand."""
    properties = {param.name: _schema(param) for param in action.params}
    parameters = ToolParams(properties=properties, required=list(properties))
    return ToolInfo(name=action.name, description=action.description, parameters=parameters)


def _schema(param: Param) -> ToolParam:
    description = prompts.describe_param(param)
    item = ToolParam.model_validate({"type": param.type.removesuffix("s"), "enum": list(param.choices) or None})
    if param.type in ("strings", "integers"):
        return ToolParam(type="array", items=item, description=description)
    return item.model_copy(update={"description": description})
