"""One seat's chat with its model: feedback in, messages out."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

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
from inspect_ai.tool import ToolCall, ToolChoice, ToolDef, ToolInfo, ToolParam, ToolParams

from ..core import prompts
from ..core.actions import Action, ActionSpec, Param
from ..core.episode import Protocol
from ..core.messages import Feedback, Message
from ..core.text import encodable
from .contexts import context_mark
from .generation import OutageError, reply_from
from .stop_reasons import STOPS, is_outage

_BEGIN = "Begin."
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

    def __init__(
        self, messages: list[ChatMessage], actions: Sequence[ActionSpec], protocol: Protocol, cache_scope: str
    ) -> None:
        self.messages = messages
        self._cache_scope = cache_scope
        self._system = prompts.system_prompt(protocol)
        self._tools = [tool_info(action) for action in actions] if protocol == "tools" else []
        self._unanswered: list[ToolCall] = []

    def offer(self, tools: Sequence[ToolDef], max_calls: int) -> None:
        """Offer tools beside the actions, and state their terms in every context."""
        if not tools:
            return
        self._tools += [
            ToolInfo(name=tool.name, description=tool.description, parameters=tool.parameters, options=tool.options)
            for tool in tools
        ]
        terms = (
            f"These tools are not actions: {', '.join(tool.name for tool in tools)}. Their calls cost no budget and "
            f"are no turns. You may make up to {max_calls} such calls before each action."
        )
        self._system += f"\n{terms}"
        first = self.messages[0]
        self.messages[0] = first.model_copy(update={"content": f"{first.text}\n{terms}"})

    def tell(
        self,
        feedback: Feedback | None,
        results: Mapping[int, ChatMessageTool] | None = None,
        afterwards: Sequence[ChatMessage] = (),
    ) -> None:
        """Answer the last message. `results` answer calls of extra tools, by position; `feedback` answers the rest."""
        calls, self._unanswered = self._unanswered, []
        if feedback and feedback.fresh:
            mark = context_mark(self._cache_scope, self.messages)
            self.messages[:] = [
                ChatMessageSystem(content=self._system),
                ChatMessageUser(content=content_of(feedback.text, feedback.images), metadata=mark),
            ]
            return
        text, images = (feedback.text, feedback.images) if feedback else ("", ())
        if not calls:
            self.messages.append(ChatMessageUser(content=content_of(text, images)))
            return
        # For OpenAI, Inspect would move a result's images to a user message between two results, which is refused.
        later = images if len(calls) > 1 else ()
        content = text if later else content_of(text, images)
        for index, call in enumerate(calls):
            if results and index in results:
                self.messages.append(results[index])
            else:
                self.messages.append(ChatMessageTool(content=content, tool_call_id=call.id, function=call.function))
                content = prompts.NOT_RUN
        self.messages.extend(afterwards)
        if later:
            self.messages.append(ChatMessageUser(content=[ContentImage(image=image) for image in later]))

    async def ask(
        self, model: Model, tool_choice: ToolChoice | None = None, config: GenerateConfig | None = None
    ) -> tuple[ModelOutput, Message]:
        messages = _rules_as_system(self.messages) if _is_ollama(model) else self.messages
        output = await reply_from(model, messages, self._tools, tool_choice, config)
        message = message_of(output)
        if message.stop != "overflow":
            said = _sendable(output.message)
            self.messages.append(said)
            self._unanswered = said.tool_calls or []
        return output, message


def _is_ollama(model: Model) -> bool:
    return "ollama/" in str(model) or ":11434" in (model.api.base_url or "")


def _rules_as_system(messages: list[ChatMessage]) -> list[ChatMessage]:
    """Ollama silently drops the oldest messages that do not fit, but never a system message."""
    start = next(index for index, message in enumerate(messages) if message.role != "system")
    opening = messages[start]
    images = [] if isinstance(opening.content, str) else [part for part in opening.content if part.type == "image"]
    return [
        ChatMessageSystem(content="\n\n".join(message.text for message in messages[: start + 1])),
        opening.model_copy(update={"content": [ContentText(text=_BEGIN), *images] if images else _BEGIN}),
        *messages[start + 1 :],
    ]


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
    calls = [
        call
        if _is_signed(call, message)
        else replace(call, function=_NOT_IN_A_NAME.sub("_", call.function[:64]) or "_")
        for call in message.tool_calls or ()
    ]
    return message.model_copy(update={"content": content, "tool_calls": calls or None})


def _is_signed(call: ToolCall, message: ChatMessageAssistant) -> bool:
    """Gemini ties a thought signature to a call. Inspect drops it if the name changes, and Gemini 3 then refuses."""
    return not isinstance(message.content, str) and any(
        part.type == "reasoning" and isinstance(part.internal, dict) and call.id in part.internal.values()
        for part in message.content
    )


def message_of(output: ModelOutput) -> Message:
    if is_outage(output):
        # From a model that a user's agent has chosen for itself, and that is not watched.
        raise OutageError(output.model)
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
