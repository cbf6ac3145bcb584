"""The one loop between a model and a session."""

import logging

from inspect_ai.model import get_model
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolFunction

from ..core import options
from .calls import CallRunner
from .contexts import check_message_limit
from .conversation import Conversation
from .current import current_session, sample_scope

logger = logging.getLogger(__name__)

MAX_TOOL_CALLS = 20


@solver
def mediator(max_tool_calls: int = MAX_TOOL_CALLS) -> Solver:
    """Pass the model's actions to the episode, and the replies back, until it ends.

    Tools that an earlier solver has added, as with `use_tools(python())`, are offered beside the actions. Their
    calls cost no budget and are no turns.

    Args:
        max_tool_calls: The most calls of such tools before each action.
    """
    max_tool_calls = options.whole("max_tool_calls", max_tool_calls, 1, 10_000)
    needs_no_hint: set[str] = set()

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        session, model = current_session(), get_model()
        session.mark_mediated()
        episode = session.episode
        runner = CallRunner(session, state.tools, max_tool_calls)
        conversation = Conversation(state.messages, episode.brief.actions, episode.protocol, sample_scope.get())
        conversation.offer(runner.extra_tools, max_tool_calls)
        tool_choice, answered = state.tool_choice, False
        while not session.over:
            check_message_limit(session, state.messages)
            state.output, message = await conversation.ask(model, tool_choice)
            if message.stop == "overflow":
                await session.respond(message)
                break
            answered = answered or message.stop == "complete"
            if message.calls:
                needs_no_hint.add(str(model))
            if isinstance(tool_choice, ToolFunction):
                # As in Inspect's generate(), one tool is forced once only.
                tool_choice = None
            answers = await runner.run(state.messages, message)
            conversation.tell(answers.feedback, answers.results, answers.afterwards)
        if episode.protocol == "tools" and answered and str(model) not in needs_no_hint:
            needs_no_hint.add(str(model))
            logger.warning(f"{model} has made no tool call. If it cannot call tools, add: -T protocol=text")
        return state

    return solve
