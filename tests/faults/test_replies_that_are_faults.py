"""Outages that arrive as HTTP 200, and a model's faults that arrive as exceptions, through the real providers."""

import json
import time

import pytest
from inspect_ai import Task
from inspect_ai.agent import react
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatCompletionChoice,
    ChatMessageAssistant,
    ModelAPI,
    ModelCost,
    ModelInfo,
    ModelOutput,
    set_model_info,
)
from inspect_ai.solver import basic_agent, generate, solver

from inspect_interactive import episode_tools, keep_playing, mediator
from inspect_interactive.solvers.stop_reasons import is_outage
from tests.support.loopback import completion, failure, serving
from tests.support.running import episodes, run
from tests.support.toy import guess_task
from tests.support.vendors import VENDORS, vendor_serving

RIGHT, WRONG = ("submit", {"number": 12}), ("submit", {"number": 1})


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(ModelAPI, "retry_wait", lambda _: lambda _: 0)


def agent(model=None):
    return react(prompt=None, tools=[episode_tools()], submit=False, on_continue=keep_playing, model=model)


every_solver = pytest.mark.parametrize(
    "player",
    [lambda: None, agent, generate, lambda: basic_agent(submit_name="done", message_limit=6, cache=True)],
    ids=["mediator", "react", "generate", "basic_agent"],
)


@every_solver
def test_an_outage_is_retried_and_neither_played_nor_cached(player, tmp_path, monkeypatch):
    monkeypatch.setenv("INSPECT_CACHE_DIR", str(tmp_path))
    outages = [
        completion("Hm", [WRONG], "error"),
        *(completion("", (), r) for r in ("insufficient_system_resource", "abort")),
    ]
    requests = []
    with serving([*outages, completion(calls=[RIGHT]), completion("Done.")]) as server:
        for _ in range(2):
            (episode,) = episodes(run(guess_task(secret=12), server.model(), solver=player(), cache=True))
            assert (episode.ending, episode.rejections) == ("solved", [])
            requests.append(len(server.requests))
    assert [request["messages"] for request in server.requests[:4]] == [server.requests[0]["messages"]] * 4
    assert requests[0] == requests[1]


@every_solver
@pytest.mark.parametrize(("max_retries", "requests"), [(1, 2), (None, 5)])
def test_an_outage_that_lasts_is_an_error(player, max_retries, requests):
    with serving([completion("", finish="error")]) as server:
        log = run(guess_task(), server.model(), "error", solver=player(), max_retries=max_retries)
    assert (len(server.requests), log.samples[0].scores or None) == (requests, None)
    assert "finish reason: error" in log.samples[0].error.message


@solver
def heedless(model):
    async def solve(state, generate):
        for _ in range(2):
            await model.generate(state.messages, state.tools)
        return state

    return solve


@pytest.mark.parametrize(("player", "calls"), [(agent, []), (agent, [WRONG]), (heedless, [])])
def test_an_outage_of_a_model_that_a_solver_brings_along_is_an_error(player, calls):
    with serving([completion("", calls, "error"), completion("I give up.")]) as server:
        log = run(guess_task(), status="error", solver=player(server.model()))
    assert not log.samples[0].scores


def test_another_task_with_the_same_model_is_left_alone():
    with serving([completion(calls=[RIGHT]), completion("Hm", finish="error")]) as server:
        model = server.model()
        run(guess_task(secret=12), model)
        log = run(Task([Sample("Hello")]), model)
    assert (log.samples[0].output.completion, len(server.requests)) == ("Hm", 2)


def chat(finish, text=None, calls=(RIGHT,), **fields):
    status, body = completion(text, calls)
    body["choices"][0].update(finish_reason=finish, **fields)
    return status, body


def gemini(**fields):
    return 200, {"usageMetadata": {"promptTokenCount": 3, "totalTokenCount": 3}, **fields}


def response(status, **parts):
    code, body = VENDORS["responses"].reply(stop=status, **parts)
    return code, {**body, "error": None}


ENDINGS = {
    "openai": [
        *((chat(finish), "solved") for finish in ("eos_token", "stop_sequence", "end_turn", "STOP", "tool_use", None)),
        (chat("eos_token", "Hm.", ()), "invalid_actions"),
        (chat("MAX_TOKENS"), "truncated"),
        (chat(None, "ACTION: submit(1)", ()), None),
        (chat(None, calls=[("submit", '{"number": 1')]), None),
        (chat(None, calls=[("submit", "")]), None),
        (chat("stop", error={"code": 502, "message": "The upstream went away."}), None),
        (chat("tool_error"), None),
    ],
    "google": [
        (gemini(), None),
        (gemini(candidates=[]), None),
        (gemini(candidates=[{"content": {"role": "model"}}]), None),
        (gemini(candidates=[{"content": {"role": "model", "parts": [{"text": "I will"}]}}]), None),
        (VENDORS["google"].reply(stop="OTHER"), None),
        (gemini(promptFeedback={"blockReason": "SAFETY"}), "refused"),
        (VENDORS["google"].reply(), "invalid_actions"),
        (VENDORS["google"].reply(stop="MALFORMED_FUNCTION_CALL"), "invalid_actions"),
        (VENDORS["google"].reply(stop="UNEXPECTED_TOOL_CALL"), "invalid_actions"),
    ],
    "responses": [
        *((response(status), None) for status in ("cancelled", "failed", "incomplete", "in_progress")),
        (response("cancelled", calls=[RIGHT]), None),
        (VENDORS["responses"].reply(stop="failed"), None),
        (response("completed", text=""), "invalid_actions"),
        (response("cut"), "truncated"),
    ],
}


@pytest.mark.parametrize("vendor", ENDINGS)
def test_whose_fault_a_reply_is(vendor):
    replies = (reply for reply, _ in ENDINGS[vendor])
    current = []

    @solver
    def next_reply():
        async def solve(state, generate):
            current[:] = [next(replies)]
            return state

        return solve

    with serving(lambda _: current[0]) as server:
        # The transcript has no raw replies here, as it has none after a sample's first few calls.
        options = {"epochs": len(ENDINGS[vendor]), "max_samples": 1, "fail_on_error": False, "log_model_api": False}
        log = run(guess_task(secret=12), VENDORS[vendor].model(server), solver=[next_reply(), mediator()], **options)
    assert [
        (episode.ending, bool(sample.error)) for episode, sample in zip(episodes(log), log.samples, strict=True)
    ] == [(ending, ending is None) for _, ending in ENDINGS[vendor]]


def test_a_time_limit_that_passes_while_the_provider_cancels_is_an_error(monkeypatch):
    monkeypatch.setattr(ModelAPI, "retry_wait", lambda _: lambda _: 60)
    with serving([completion(calls=[("above", {"number": 8})]), completion("", finish="cancelled")]) as server:
        log = run(guess_task(), server.model(), "error", time_limit=2)
    assert "so the sample has no score" in log.samples[0].error.message


def test_a_provider_that_names_no_finish_reason_is_not_down():
    # As Inspect's hf provider builds its output.
    assert not is_outage(ModelOutput(choices=[ChatCompletionChoice(message=ChatMessageAssistant(content="Hi"))]))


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
    "max_tokens must be at least 1, got -7.": "limit",
    "However, the model is loaded with context length of only 4096 tokens": "limit",
    "Context size has been exceeded.": None,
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


def routed(status, **metadata):
    return status, {"error": {"message": "Provider returned error", "code": 400, "metadata": metadata}}


UPSTREAM = json.dumps({"error": {"message": "This model's maximum context length is 4096 tokens."}})


@pytest.mark.parametrize(
    ("reply", "options", "ending"),
    [
        (routed(400, raw=UPSTREAM), {"cost_limit": 1}, "limit"),
        (routed(200, raw=UPSTREAM), {"solver": generate()}, "limit"),
        (routed(400, flagged_input="my maximum context length"), {}, None),
        (failure(400, message="max_tokens must be at least 1, got -1."), {"max_tokens": -1}, None),
    ],
)
def test_only_the_providers_words_show_a_full_context(reply, options, ending):
    price = ModelCost(input=1, output=1, input_cache_read=1, input_cache_write=1)
    set_model_info("openrouter/priced", ModelInfo(cost=price))
    with serving([reply]) as server:
        log = run(guess_task(), server.model("priced", "openrouter"), fail_on_error=False, **options)
    assert (episodes(log)[0].ending, bool(log.samples[0].error)) == (ending, ending is None)


def test_ollama_gets_the_rules_in_the_message_that_it_never_drops():
    with serving([completion(calls=[("above", {"number": 8})]), completion(calls=[RIGHT])]) as server:
        (episode,) = episodes(run(guess_task(secret=12), server.model(provider="ollama")))
    system, *rest = server.requests[-1]["messages"]
    assert (system["role"], system["content"]) == ("system", f"{episode.system}\n\n{episode.prompt}")
    assert [message["role"] for message in rest] == ["user", "assistant", "tool"]
