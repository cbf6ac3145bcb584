"""An agent of another framework plays through Inspect's agent bridge."""

import json

import anyio
import pytest
from inspect_ai.agent import BridgedToolsSpec, agent, agent_bridge
from inspect_ai.model import messages_to_openai
from inspect_ai.tool import ToolDef
from openai import AsyncOpenAI

from inspect_interactive import episode_tools
from tests.support.loopback import completion, serving
from tests.support.running import episodes, run
from tests.support.toy import guess_task

# Made before any sample runs, as an agent's arguments are.
SERVER = BridgedToolsSpec(name="episode", tools=episode_tools())
ABOVE, RIGHT, WRONG = (
    (f"mcp__episode__{name}", {"number": n}) for name, n in [("above", 8), ("submit", 12), ("submit", 1)]
)


@agent
def outsider(url):
    """Like a coding agent, it renames the tools and runs a message's calls at once, in no set order."""

    async def execute(state):
        tools = {f"mcp__{SERVER.name}__{tool.name}": tool for tool in map(ToolDef, SERVER.tools)}
        offered = [
            {"type": "function", "function": {"name": name, "description": tool.description, "parameters": schema}}
            for name, tool in tools.items()
            for schema in [tool.parameters.model_dump(exclude_none=True)]
        ]
        messages = await messages_to_openai(state.messages)

        async def answer(call):
            result = await tools[call.function.name].tool(**json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

        async with agent_bridge(state) as bridge, AsyncOpenAI(api_key="none", base_url=url) as client:
            while True:
                reply = await client.chat.completions.create(model="inspect", messages=messages, tools=offered)
                messages.append(reply.choices[0].message.model_dump(exclude_none=True))
                if not reply.choices[0].message.tool_calls:
                    return bridge.state
                async with anyio.create_task_group() as group:
                    for call in reversed(reply.choices[0].message.tool_calls):
                        group.start_soon(answer, call)

    return execute


@pytest.mark.parametrize(
    ("replies", "ending", "turns"),
    [
        (
            [completion(calls=[ABOVE, WRONG]), completion(None, [WRONG], "length"), completion(calls=[RIGHT])],
            "solved",
            2,
        ),
        ([], "refused", 0),
    ],
)
def test_a_bridged_agent_plays_by_the_same_rules(replies, ending, turns):
    with serving([*replies, completion("Done.")]) as server:
        (episode,) = episodes(run(guess_task(secret=12), server.model(), solver=outsider(server.url)))
    assert (episode.ending, len(episode.turns)) == (ending, turns)
