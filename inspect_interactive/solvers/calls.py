"""The calls of one message, run through Inspect's `execute_tools` for its approvals, monitors and tool events."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageTool, execute_tools
from inspect_ai.tool import Tool, ToolCall, ToolDef, ToolParams
from inspect_ai.util import store

from ..core import prompts
from ..core.actions import Action, ActionSpec, Rejected, find_action, validate
from ..core.episode import STORE_KEY
from ..core.messages import Feedback, Message, read_message
from ..core.session import Session
from .conversation import tool_info
from .roles import outside_limits

# The arguments have been read by the rules, which are more tolerant than a schema.
_ANY_ARGUMENTS = ToolParams(additionalProperties=True)


@dataclass
class Answers:
    """What a message is answered with."""

    feedback: Feedback | None = None
    """The episode's answer. There is none where the message only used extra tools."""
    results: dict[int, ChatMessageTool] = field(default_factory=dict)
    """Those of extra tools, by the position of the call."""
    afterwards: list[ChatMessage] = field(default_factory=list)
    """What an extra tool adds to the conversation, as a handoff does."""


class CallRunner:
    """Runs the extra tools that a message calls, and then plays its first action."""

    def __init__(self, session: Session, tools: Sequence[Tool], max_tool_calls: int) -> None:
        self._session = session
        self._max_tool_calls = self._calls_left = max_tool_calls
        actions = {action.name: tool_info(action).description for action in session.episode.brief.actions}
        self.extra_tools = [tool for tool in map(ToolDef, tools) if actions.get(tool.name) != tool.description]
        for tool in self.extra_tools:
            if tool.name in actions:
                raise ValueError(f"The solver has a tool of its own named {tool.name}, which hides the episode's.")
            if session.episode.protocol == "text":
                raise ValueError(f"The tool {tool.name} cannot be offered under protocol=text. Use protocol=tools.")

    async def run(self, messages: Sequence[ChatMessage], message: Message) -> Answers:
        """Answer `message`, which is the last of `messages` as the session reads it."""
        *history, said = messages
        assert isinstance(said, ChatMessageAssistant)
        calls, answers = said.tool_calls or [], Answers()
        extra = self._extra_calls(calls, message) if message.stop == "complete" else {}
        had_calls_left = self._calls_left > 0
        if extra:
            await self._use_tools(history, said, extra, answers)
        if not extra or len(extra) < len(calls):
            message = replace(message, calls=tuple(c for index, c in enumerate(message.calls) if index not in extra))
            actions = [call for index, call in enumerate(calls) if index not in extra]
            answers.feedback = await self._play(history, said, actions, message)
        elif not had_calls_left:
            # Were this free too, a model that never acts would never stop.
            answers.results.pop(0)
            answers.feedback = await self._respond(Message(message.text, message.calls, veto=self._cap_reached))
        return answers

    def _extra_calls(self, calls: list[ToolCall], message: Message) -> dict[int, ToolCall]:
        """The calls of extra tools by position, under the tools' own names, which are read as an action's is."""
        tools = {tool.name: ActionSpec(tool.name, "") for tool in self.extra_tools}
        offered = [*tools.values(), *self._session.episode.brief.actions]
        extra = {}
        for index, (call, sent) in enumerate(zip(calls, message.calls, strict=True)):
            # `call` has its name as the provider will take it back, and `sent` as the model wrote it.
            name = sent.name if sent else call.function
            if (meant := tools.get(name) or find_action(offered, name)) and meant.name in tools:
                extra[index] = replace(call, function=meant.name)
        return extra

    @property
    def _cap_reached(self) -> str:
        return f"You have made {self._max_tool_calls} calls of other tools since your last action. Take an action now."

    async def _use_tools(
        self, history: list[ChatMessage], said: ChatMessageAssistant, calls: dict[int, ToolCall], answers: Answers
    ) -> None:
        allowed = list(calls.values())[: self._calls_left]
        refused = [replace(call, parse_error=self._cap_reached) for call in list(calls.values())[len(allowed) :]]
        self._calls_left -= len(allowed)
        added = await _execute(history, said, allowed + refused, self.extra_tools)
        for index, call in calls.items():
            result = next(m for m in added if isinstance(m, ChatMessageTool) and m.tool_call_id == call.id)
            if result.error and result.error.type == "sandbox_unavailable":
                raise RuntimeError(f"The sandbox of the tool {call.function} failed: {result.error.message}")
            added.remove(result)
            # Gemini matches a result to its call by name.
            answers.results[index] = result.model_copy(update={"function": (said.tool_calls or [])[index].function})
        answers.afterwards = added

    async def _play(
        self, history: list[ChatMessage], said: ChatMessageAssistant, calls: list[ToolCall], message: Message
    ) -> Feedback:
        """An approver sees the action as it will be played: `Submit("8")` is `submit(number=8)`."""
        session = self._session
        specs = session.episode.brief.actions
        not_run = [replace(call, parse_error=prompts.NOT_RUN) for call in calls[1:]]
        try:
            sent, more = read_message(message, specs, session.episode.protocol, session.environment.read_text)
            spec, action = validate(specs, sent)
        except Rejected as rejection:
            await _execute(history, said, [replace(c, parse_error=str(rejection)) for c in calls[:1]] + not_run, [])
            return await self._respond(message)
        played: list[Feedback] = []

        async def execute(**kwargs: Any) -> str:
            # Unless an approver has changed the action, the session gets the message as it was sent.
            changed = replace(message, calls=(Action(spec.name, kwargs),) * (1 + more))
            played.append(await self._respond(message if kwargs == action.args else changed))
            return played[0].text

        call = ToolCall(calls[0].id if calls else f"action_{len(session.episode.events)}", spec.name, dict(action.args))
        tool = ToolDef(execute, spec.name, spec.description, _ANY_ARGUMENTS, max_output=0)
        result, *_ = await _execute(history, said, [call, *not_run], [tool])
        if played:
            return played[0]
        error = result.error if isinstance(result, ChatMessageTool) else None
        if error is None or error.type not in ("approval", "parsing"):
            raise RuntimeError(f"The action {spec.name} was interrupted: {error}")
        return await self._respond(replace(message, veto=f"The action was not approved. {error.message}"))

    async def _respond(self, message: Message) -> Feedback:
        events = self._session.episode.events
        before = len(events)
        feedback = await respond_in_tool(self._session, message)
        if any(event.kind == "turn" for event in events[before:]):
            self._calls_left = self._max_tool_calls
        return feedback


async def respond_in_tool(session: Session, message: Message) -> Feedback:
    """The session's answer, at no charge to the player's limits."""
    try:
        with outside_limits():
            return await session.respond(message)
    except Exception as error:
        # Inspect hands some exceptions, such as a timeout, to the model as if it had caused them.
        raise RuntimeError(f"The environment failed: {type(error).__name__}: {error}") from error


async def _execute(
    history: list[ChatMessage], said: ChatMessageAssistant, calls: list[ToolCall], tools: Sequence[ToolDef]
) -> list[ChatMessage]:
    """Run these calls in place of the message's own. One with a `parse_error` is only logged."""
    # Around each call Inspect copies the store twice and compares the copies, which grows with the episode's length.
    record = store().get(STORE_KEY)
    store().delete(STORE_KEY)
    try:
        return (await execute_tools([*history, said.model_copy(update={"tool_calls": calls})], tools)).messages
    finally:
        store().set(STORE_KEY, record)
