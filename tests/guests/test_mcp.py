"""`play --mcp`, through the official client."""

import os

import anyio
from inspect_ai.log import read_eval_log
from mcp import Client, StdioServerParameters

from inspect_interactive import clarify
from inspect_interactive.guests.mcp_server import MAX_CALL_LENGTH
from inspect_interactive.guests.selection import playing_order
from tests.guests.playing import episodes_by_id
from tests.support.processes import BIN
from tests.support.running import episodes, metrics, run


def test_an_agent_plays_as_a_model_does_and_is_served_no_secret(tmp_path):
    by_model = episodes_by_id(run(clarify(level=1, samples=3, perturb="none")))
    first_id, second_id, _ = playing_order(list(by_model), [])
    wanted, second = by_model[first_id], by_model[second_id]
    arguments = ["play", "clarify", "-T", "level=1", "-T", "samples=3", "--mcp", "--name", "coder"]
    server = StdioServerParameters(
        command=str(BIN / "inspect-interactive"), args=[*arguments, "--log-dir", str(tmp_path)], env=dict(os.environ)
    )
    served = []

    async def agent():
        async with Client(server) as client:

            async def call(tool, error=False, **given):
                result = await client.call_tool(tool, given)
                assert result.is_error == error, result
                served.append("\n".join(part.text for part in result.content))
                return served[-1]

            assert [tool.name for tool in (await client.list_tools()).tools] == ["observe", "act"]
            assert "Call observe" in await call("act", error=True, action="submit", arguments={})
            assert await call("observe") == f"Episode 1 of 3.\n\n{wanted.prompt}"
            assert "The form is" in await call("act", error=True, action="search", query="a")
            too_long = {"query": "x" * MAX_CALL_LENGTH}
            assert "at most 1,000,000" in await call("act", error=True, action="search", arguments=too_long)
            assert (await call("act", action="peek", arguments={})).startswith("Rejected: Unknown action")
            for turn in wanted.turns:
                assert (await call("act", action=turn.action.name, arguments=turn.action.args)).startswith(turn.shown)
            assert served[-1] == f"{wanted.turns[-1].shown}\nThe episode is over. Call observe for the next one."
            # This is what a client leaves behind if it kills the server now.
            (so_far,) = map(read_eval_log, tmp_path.rglob("*.eval"))
            assert so_far.status == "success" and [own.ending for own in episodes(so_far)] == ["solved"]
            assert (metrics(so_far, "solved")["accuracy"], metrics(so_far, "solved")["missing"]) == (1, 2)
            # A call that was queued behind the last one must not spend the next episode's budget.
            await call("act", error=True, action=turn.action.name, arguments=turn.action.args)
            await call("observe")
            first = second.turns[0]
            await call("act", action=first.action.name, arguments=first.action.args)
            assert (await call("observe")).endswith(f"You played: {first.action}\n{first.shown}")

    anyio.run(agent)
    assert not any(episode.outcome.secret in text for episode in (wanted, second) for text in served)
    (log,) = map(read_eval_log, tmp_path.glob("*.eval"))
    won, left = (episodes_by_id(log)[name] for name in (first_id, second_id))
    assert (log.status, log.eval.model, log.eval.task) == ("success", "mcp/coder", "inspect_interactive/clarify")
    assert (won.ending, won.cost, len(won.rejections), left.ending) == ("solved", wanted.cost, 1, None)
    assert (metrics(log, "solved")["accuracy"], metrics(log, "solved")["missing"]) == (1, 2)
