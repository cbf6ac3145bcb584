"""Outages that arrive as HTTP 200, and a model's faults that arrive as exceptions, through the real providers."""

import time

import pytest
from inspect_ai.agent import react
from inspect_ai.model import ChatCompletionChoice, ChatMessageAssistant, ModelOutput
from inspect_ai.solver import generate

from inspect_interactive import episode_tools, keep_playing
from inspect_interactive.solvers import generation
from tests.support.loopback import completion, failure, serving
from tests.support.running import episodes, run
from tests.support.toy import guess_task
from tests.support.vendors import VENDORS, vendor_serving

RIGHT, WRONG = ("submit", {"number": 12}), ("submit", {"number": 1})


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(generation, "FIRST_WAIT", 0)


def agent():
    return react(prompt=None, tools=[episode_tools()], submit=False, on_continue=keep_playing)


@pytest.mark.parametrize("solver", [lambda: None, agent], ids=["mediator", "react"])
def test_an_outage_is_retried_past_the_cache_and_never_played(solver, tmp_path, monkeypatch):
    monkeypatch.setenv("INSPECT_CACHE_DIR", str(tmp_path))
    outages = [
        completion("Hm", [WRONG], "error"),
        *(completion("", (), r) for r in ("insufficient_system_resource", "abort")),
    ]
    with serving([*outages, completion(calls=[RIGHT])]) as server:
        (episode,) = episodes(run(guess_task(secret=12), server.model(), solver=solver(), cache=True))
    assert (episode.ending, episode.rejections) == ("solved", [])
    assert [request["messages"] for request in server.requests] == [server.requests[0]["messages"]] * 4


@pytest.mark.parametrize(("solver", "requests"), [(lambda: None, 3), (agent, 3), (generate, 1)])
def test_an_outage_that_lasts_is_an_error(solver, requests):
    with serving([completion("", finish="error")]) as server:
        log = run(guess_task(), server.model(), "error", solver=solver(), max_retries=2)
    assert (len(server.requests), log.samples[0].scores or None) == (requests, None)


@pytest.mark.parametrize(
    ("vendor", "reason", "ending"),
    [
        ("google", "OTHER", None),
        ("google", "MALFORMED_FUNCTION_CALL", "invalid_actions"),
        ("responses", "failed", None),
    ],
)
def test_whose_fault_a_finish_reason_is(vendor, reason, ending):
    with vendor_serving(VENDORS[vendor], [{"stop": reason}]) as server:
        log = run(guess_task(), VENDORS[vendor].model(server), fail_on_error=False)
    assert (episodes(log)[0].ending, log.samples[0].error is None) == (ending, ending is not None)
    assert "Broken rules" not in str(log.samples[0].error)


def test_a_provider_that_names_no_finish_reason_is_not_down():
    # As Inspect's hf provider builds its output.
    assert not generation.is_outage(
        ModelOutput(choices=[ChatCompletionChoice(message=ChatMessageAssistant(content="Hi"))])
    )


@pytest.mark.parametrize("limit", ["time_limit", "working_limit"])
def test_a_limit_that_passes_before_any_answer_is_an_error(limit):
    with serving(lambda _: time.sleep(8) or completion()) as server:
        log = run(guess_task(), server.model(), fail_on_error=False, **{limit: 2})
    assert "so the sample has no score" in log.samples[0].error.message
    assert not log.samples[0].scores


@pytest.mark.parametrize("vendor", ["openai", "responses"])
def test_a_number_of_thousands_of_digits_is_a_rejected_message(vendor):
    endless = '{"number": ' + "1" * 5000
    replies = [{"calls": [("above", endless)], "stop": "cut"}, {"calls": [("above", endless[:4000] + "}")]}]
    with vendor_serving(VENDORS[vendor], [*replies, {"calls": [RIGHT]}]) as server:
        (episode,) = episodes(run(guess_task(secret=12), VENDORS[vendor].model(server)))
    assert (episode.ending, [rejection.fault for rejection in episode.rejections]) == (
        "solved",
        ["truncated", "invalid"],
    )


ROUTER = "This endpoint's maximum context length is 8192 tokens. However, you requested about 9100 tokens"
REFUSALS = {
    f"{ROUTER} (9000 of text input, 100 in the output).": "limit",
    "This model's maximum context length is 4096 tokens. However, your request has 5000 input tokens.": "limit",
    "The decoder prompt (length 5000) is longer than the maximum model length of 4096.": "limit",
    "request (5000 tokens) exceeds the available context size (4096 tokens), try increasing it": "limit",
    f"{ROUTER} (100 of text input, 9000 in the output).": None,
    "Unknown parameter.": None,
}


@pytest.mark.parametrize("provider", ["openai-api/loopback", "openrouter"])
def test_a_full_context_is_a_limit_in_every_wording(provider):
    # The model's own words are quoted in Inspect's error, and must not be taken for the provider's.
    said = completion("I am near my maximum context length.", [("above", {"number": 8})])
    replies = [reply for words in REFUSALS for reply in (said, failure(400, "BadRequestError", words))]
    with serving(replies) as server:
        model = server.model(provider=provider)
        log = run(guess_task(), model, epochs=len(REFUSALS), max_samples=1, fail_on_error=False)
    assert [episode.ending for episode in episodes(log)] == list(REFUSALS.values())


def test_ollama_gets_the_rules_in_the_message_that_it_never_drops():
    with serving([completion(calls=[("above", {"number": 8})]), completion(calls=[RIGHT])]) as server:
        (episode,) = episodes(run(guess_task(secret=12), server.model(provider="ollama")))
    system, *rest = server.requests[-1]["messages"]
    assert (system["role"], system["content"]) == ("system", f"{episode.system}\n\n{episode.prompt}")
    assert [message["role"] for message in rest] == ["user", "assistant", "tool"]
