"""The episode as ordinary Inspect tools, for a user's own agent."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, overload
from weakref import WeakKeyDictionary

import anyio
from inspect_ai.agent import AgentState
from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessageUser
from inspect_ai.tool import Tool, ToolDef, ToolResult, ToolSource

from ..core import prompts
from ..core.actions import Action, ActionSpec
from ..core.messages import Message
from ..core.session import Session
from .calls import respond_in_tool
from .contexts import check_message_limit, context_mark
from .conversation import content_of, message_of, tool_info
from .current import current_session, sample_scope
from .tool_names import stands_for

_OVER = "The episode is over. Call no more tools."


class _Progress:
    """What the tools and `keep_playing` remember of one episode."""

    def __init__(self) -> None:
        self.lock = anyio.Lock()
        self.answered: ModelEvent | None = None
        """The latest message whose action has been played."""
        self.context_opened_at = 0


_progress: WeakKeyDictionary[Session, _Progress] = WeakKeyDictionary()


class EpisodeTools(ToolSource, Sequence[Tool]):
    """The running sample's tools, as a source for Inspect's agents and as a sequence for its bridges."""

    async def tools(self) -> list[Tool]:
        return list(self)

    def __iter__(self) -> Iterator[Tool]:
        return iter(session_tools(current_session()))

    def __len__(self) -> int:
        return len(current_session().episode.brief.actions)

    @overload
    def __getitem__(self, index: int) -> Tool: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Tool]: ...
    def __getitem__(self, index: int | slice) -> Tool | Sequence[Tool]:
        return list(self)[index]


def episode_tools() -> EpisodeTools:
    """The actions of the running sample's episode, under the same budget and scoring as in the mediator.

    Examples:
        react(prompt=None, tools=[episode_tools()], submit=False, on_continue=keep_playing)
        BridgedToolsSpec(name="episode", tools=episode_tools())
    """
    return EpisodeTools()


async def keep_playing(state: AgentState) -> bool | str | AgentState:
    """An `on_continue` for `react()`: go on until the episode ends, and count a message without a call.

    Where the rules open a fresh context, as for each poker hand, the agent keeps its system messages alone.
    """
    session, reply = current_session(), None
    progress = _progress.setdefault(session, _Progress())
    if not session.over and not state.output.message.tool_calls:
        reply = (await respond_in_tool(session, message_of(state.output))).text
    if session.over:
        return False
    fresh = _fresh_context(session, progress, state)
    check_message_limit(session, (fresh or state).messages)
    return fresh or reply or True


def _fresh_context(session: Session, progress: _Progress, state: AgentState) -> AgentState | None:
    events = session.episode.events
    if not events or (last := events[-1]).kind != "turn" or not last.observation.fresh:
        return None
    # The agent may have used only tools of its own since the context opened.
    if progress.context_opened_at == len(events):
        return None
    progress.context_opened_at = len(events)
    mark = context_mark(sample_scope.get(), state.messages)
    opening = ChatMessageUser(content=content_of(last.shown, last.observation.images), metadata=mark)
    fresh = AgentState(messages=[*(message for message in state.messages if message.role == "system"), opening])
    fresh.output = state.output
    return fresh


def session_tools(session: Session) -> list[Tool]:
    return [_tool(session, spec) for spec in session.episode.brief.actions]


def _tool(session: Session, spec: ActionSpec) -> Tool:
    progress = _progress.setdefault(session, _Progress())

    async def execute(**kwargs: Any) -> ToolResult:
        # A bridged agent may run the calls of a message at the same time.
        async with progress.lock:
            message = _OVER if session.over else _message(session, progress, Action(spec.name, kwargs))
            if isinstance(message, str):
                return message
            feedback = await respond_in_tool(session, message)
        text = f"{feedback.text}\n{_OVER}" if session.over else feedback.text
        result: Any = content_of(text, feedback.images)
        return result  # type: ignore[no-any-return]

    info = tool_info(spec)
    return ToolDef(execute, info.name, info.description, info.parameters, parallel=False, max_output=0).as_tool()


def _message(session: Session, progress: _Progress, action: Action) -> Message | str:
    """The call as part of the model's message, of which only the first action is played; or why it is not run."""
    specs = session.episode.brief.actions

    def actions_in(event: ModelEvent) -> list[Action]:
        names = {t.name: s.name for t in event.tools for s in specs if stands_for(t, s.name, s.description)}
        calls = () if event.output.empty else event.output.message.tool_calls or ()
        return [Action(names[call.function], call.arguments) for call in calls if call.function in names]

    source = transcript().history.find_last(
        lambda event: isinstance(event, ModelEvent) and event.role != "opponent" and bool(actions_in(event))
    )
    if not isinstance(source, ModelEvent):
        # The solver's own code has called the tool.
        return Message(calls=(action,))
    first, *later = actions_in(source)
    # An approver or a framework may have changed the arguments, so the call need not equal the first.
    if source is not progress.answered and (action == first or action not in later):
        progress.answered = source
        return replace(message_of(source.output), calls=(action,) * (1 + len(later)))
    return prompts.NOT_RUN if later else Message(calls=(action,))
