"""A slow exact judge uses up none of the player's working time."""

import anyio
import pytest
from inspect_ai.agent import react

from inspect_interactive import episode_tools, keep_playing, trust
from inspect_interactive.core.game import GameEnvironment
from tests.support.running import episodes, run


@pytest.mark.parametrize("own_agent", [False, True], ids=["mediator", "react"])
def test_a_slow_environment_does_not_meet_the_working_limit(monkeypatch, own_agent):
    step = GameEnvironment.step

    async def slow_step(self, action):
        await anyio.sleep(4)
        return await step(self, action)

    task = trust(opponents="tit_for_tat", repeats=1, rounds=2, perturb="none")
    solver = react(tools=[episode_tools()], submit=False, on_continue=keep_playing) if own_agent else None
    # What loads once must not count either.
    run(task, solver=solver)
    monkeypatch.setattr(GameEnvironment, "step", slow_step)
    assert [episode.ending for episode in episodes(run(task, solver=solver, working_limit=5))] == ["finished"]
