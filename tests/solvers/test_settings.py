"""Inspect's settings reach the player, the opponents and the judges, or are refused."""

import time

import pytest
from inspect_ai.agent import react
from inspect_ai.model import ModelCost, ModelInfo, set_model_info

from inspect_interactive import episode_tools, keep_playing, poker, situation_puzzles
from tests.support.loopback import completion, serving
from tests.support.running import call, episodes, mock, run
from tests.support.toy import guess_task

TRUST = "inspect_interactive/trust"
MATCHES = {"repeats": 3, "rounds": 1, "perturb": "none"}


def asking():
    return mock(lambda _: call("ask", question="Was it a clock?"))


def first_choice(request):
    tool = request["tools"][0]["function"]
    return completion(
        calls=[(tool["name"], {name: p["enum"][0] for name, p in tool["parameters"]["properties"].items()})]
    )


@pytest.mark.parametrize("setting", [None, True, False])
def test_parallel_tool_calls_is_the_users_setting(setting):
    with serving([completion(calls=[("submit", {"number": 1})])]) as server:
        log = run(guess_task(), server.model(), parallel_tool_calls=setting)
    assert server.requests[0].get("parallel_tool_calls") is setting
    assert log.samples[0].metadata["endpoint"] == server.url.removeprefix("http://")


def test_the_cache_repeats_a_run_and_keeps_its_matches_and_seats_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("INSPECT_CACHE_DIR", str(tmp_path))
    with serving(first_choice) as server:
        for _ in range(2):
            roles = {"opponent": server.model()}
            log = run(TRUST, server.model(), task_args=MATCHES, model_roles=roles, cache=True, max_samples=1)
            assert len(server.requests) == 2 * len(log.samples) == 6


def test_an_opponent_is_named_with_its_own_settings():
    with serving(first_choice) as server:
        opponents = [server.model("m", reasoning_effort=effort, max_retries=0) for effort in (None, "low", "high")]
        log = run(TRUST, task_args={**MATCHES, "repeats": 1}, model_roles={"opponent": opponents})
    name = str(opponents[0])
    names = {episode.outcome.facts["opponent"] for episode in episodes(log)}
    assert names == {name, f"{name} [reasoning_effort=low]", f"{name} [reasoning_effort=high]"}


def test_the_attempt_timeout_reaches_a_judge():
    with serving(lambda _: time.sleep(5) or completion("Yes.")) as server:
        roles = {"judge": server.model("judge")}
        log = run(situation_puzzles(samples=1), asking(), "error", model_roles=roles, attempt_timeout=1, max_retries=0)
    assert "AttemptTimeoutError" in log.error.traceback


def priced(model, dollars_a_call):
    rates = dict.fromkeys(("input", "output", "input_cache_write", "input_cache_read"), dollars_a_call * 1e6 / 20)
    set_model_info(str(model), ModelInfo(cost=ModelCost(**rates)))
    return model


def test_the_cost_limit_stops_a_dear_judge_without_scoring_the_player():
    replies = {"cheap": completion(calls=[("ask", {"question": "Was it a clock?"})]), "dear": completion("Yes.")}
    with serving(lambda request: replies[request["model"]]) as server:
        player, judge = priced(server.model("cheap"), 0.01), priced(server.model("dear"), 0.4)
        log = run(situation_puzzles(samples=1), player, "error", model_roles={"judge": judge}, cost_limit=1)
        assert "roles have cost $1.2" in log.error.message
        assert not log.samples[0].scores

        unpriced = {"judge": server.model("unpriced")}
        log = run(situation_puzzles(samples=1), player, "error", model_roles=unpriced, cost_limit=1)
        assert "needs a price" in log.error.message
        assert not log.stats.model_usage


@pytest.mark.parametrize("own_agent", [False, True], ids=["mediator", "react"])
def test_the_message_limit_counts_every_hand(own_agent):
    solver = react(prompt=None, tools=[episode_tools()], submit=False, on_continue=keep_playing) if own_agent else None
    log = run(poker(variant="kuhn", perturb="none"), solver=solver, limit=1, message_limit=12)
    (episode,) = episodes(log)
    assert (episode.ending, log.samples[0].limit.type, log.samples[0].limit.limit) == ("limit", "message", 12)
    assert 2 <= len(episode.turns) <= 4
