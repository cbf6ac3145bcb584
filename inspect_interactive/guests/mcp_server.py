"""An agent over MCP. The two tools are the same in every episode, since many clients list tools only once."""

import json
from typing import Any

import anyio
import anyio.to_thread
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from ..core.actions import Action
from ..core.messages import Feedback
from ..core.text import clip
from .guest import Guest
from .screen import Screen

MAX_CALL_LENGTH = 1_000_000

_INSTRUCTIONS = (
    "You are the player in a series of interactive episodes. Call observe to read an episode's rules, then call act "
    "for one action at a time, and wait for each reply. Go on until you are told that all episodes are over."
)
_TOOLS = [
    types.Tool(
        name="observe",
        description="Show the open episode's rules, actions and turns so far. If none is open, start the next. Free.",
        input_schema={"type": "object", "properties": {}},
    ),
    types.Tool(
        name="act",
        description="Take one of the actions that the rules list, and get the reply.",
        input_schema={
            "type": "object",
            "properties": {
                "action": {"type": "string", "description": "The action's name."},
                "arguments": {"type": "object", "description": "Its arguments, by name.", "additionalProperties": True},
            },
            "required": ["action", "arguments"],
        },
    ),
]
_Content = list[types.ContentBlock]


class _BadCall(Exception):
    """A call that never reaches the episode."""


def serve_mcp(guest: Guest) -> None:
    """On standard input and output, until the client closes them."""
    one_at_a_time = anyio.CapacityLimiter(1)

    async def list_tools(context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=_TOOLS)

    async def call_tool(context: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            content = await anyio.to_thread.run_sync(_answer, guest, call, limiter=one_at_a_time)
        except _BadCall as problem:
            return types.CallToolResult(content=[types.TextContent(text=str(problem))], is_error=True)
        return types.CallToolResult(content=content)

    async def serve() -> None:
        server = Server(
            "inspect_interactive", instructions=_INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
        )
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(serve)


def _answer(guest: Guest, call: types.CallToolRequestParams) -> _Content:
    if call.name == "observe":
        return _observe(guest)
    if call.name != "act":
        raise _BadCall(f"There is no tool {clip(call.name, 80)}. Call observe or act.")
    screen = guest.look()
    if screen.stage != "playing":
        raise _BadCall(f"No episode is open. {_what_next(guest)}")
    screen = guest.send(_action(call.arguments or {}), screen.place)
    reply = [] if screen.stage == "failed" else _content(screen.latest)
    return reply + _closing(guest, screen)


def _observe(guest: Guest) -> _Content:
    if guest.look().stage != "playing" and guest.finished:
        return _content(Feedback(_what_next(guest)))
    screen = guest.go_on()
    if not screen.history:
        return _closing(guest, screen)
    opening, *turns = screen.history
    heading = f"Episode {screen.number} of {len(guest.sample_ids)}."
    content = _content(Feedback(f"{heading}\n\n{screen.prompt}", opening.reply.images))
    for turn in turns:
        content += _content(Feedback(f"You played: {turn.sent}\n{turn.reply.text}", turn.reply.images))
    return content + _closing(guest, screen)


def _action(given: dict[str, Any]) -> Action:
    if len(json.dumps(given)) > MAX_CALL_LENGTH:
        raise _BadCall(f"A call may hold at most {MAX_CALL_LENGTH:,} characters.")
    name, arguments = given.get("action"), given.get("arguments", {})
    if not isinstance(name, str) or not isinstance(arguments, dict) or given.keys() - {"action", "arguments"}:
        raise _BadCall('Nothing was played. The form is {"action": "NAME", "arguments": {"ARGUMENT": VALUE}}.')
    return Action(name, arguments)


def _closing(guest: Guest, screen: Screen) -> _Content:
    """Neither the result nor an error's words are served: both may hold the secret."""
    if screen.stage == "playing":
        return []
    ending = "The episode is over." if screen.stage == "ended" else "The episode broke off through no fault of yours."
    return _content(Feedback(f"{ending} {_what_next(guest)}"))


def _what_next(guest: Guest) -> str:
    return "All episodes are over." if guest.finished else "Call observe for the next one."


def _content(feedback: Feedback) -> _Content:
    images = (types.ImageContent(data=uri.partition(",")[2], mime_type="image/png") for uri in feedback.images)
    return [types.TextContent(text=feedback.text), *images]
