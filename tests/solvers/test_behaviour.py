"""What a model sends, and the right result: through Inspect's real provider and a loopback server."""

import itertools
import json
import math

import pytest

from tests.support.loopback import completion, failure, serving
from tests.support.running import episodes, metrics, run
from tests.support.toy import guess_task

ASK = completion(calls=[("above", {"number": 8})])
WIN = completion(calls=[("submit", {"number": 12})])
LOSE = completion(calls=[("submit", {"number": 13})])
WIN_IN_TEXT = completion("ACTION: submit(number=12)")


def converse(replies, protocol="tools", **eval_args):
    with serving(replies) as server:
        log = run(guess_task(secret=12, protocol=protocol), server.model(max_retries=0), **eval_args)
    return log, server.requests


def played(log):
    return [str(turn.action) for turn in episodes(log)[0].turns]


def test_an_action_mentioned_in_passing_is_not_played_for_an_illegal_one():
    log, _ = converse([completion("I could use above(number=8).\nACTION: above(number=99)"), WIN_IN_TEXT], "text")
    assert played(log) == ["submit(number=12)"]
    assert [r.reason for r in episodes(log)[0].rejections] == ["number must be at most 32."]


def test_an_answer_inside_reasoning_is_not_played():
    reply = completion("<think>\nACTION: submit(number=3)\n</think>\nACTION: above(number=8)")
    log, _ = converse([reply, WIN_IN_TEXT], "text")
    assert played(log) == ["above(number=8)", "submit(number=12)"]


def test_of_a_question_and_an_answer_in_one_message_only_the_question_runs():
    log, requests = converse([completion(calls=[("above", {"number": 8}), ("submit", {"number": 3})]), WIN])
    assert played(log) == ["above(number=8)", "submit(number=12)"]
    first, second = requests[1]["messages"][-2:]
    assert (first["tool_call_id"], second["tool_call_id"]) == ("call_0", "call_1")
    assert first["content"].startswith("Yes.")
    assert second["content"].startswith("Not run")


@pytest.mark.parametrize(
    ("name", "args", "reason"),
    [
        ("above", {"number": -1}, "at least 1"),
        ("above", '{"number": ', "not valid JSON"),
        ("above", {}, "missing"),
        ("above", {"number": 3, "also": 4}, "Unknown argument"),
        ("above", {"number": 2.5}, "whole numbers"),
        ("peek", {}, "The actions are: above, submit"),
    ],
)
def test_a_bad_call_gets_a_reason_and_costs_nothing(name, args, reason):
    log, requests = converse([completion(calls=[(name, args)]), WIN])
    assert reason in requests[1]["messages"][-1]["content"]
    assert (episodes(log)[0].cost, episodes(log)[0].ending) == (1, "solved")


def test_harmless_variations_are_accepted():
    log, _ = converse([completion(calls=[("Above", {"NUMBER": " 8 "})]), WIN])
    assert played(log) == ["above(number=8)", "submit(number=12)"]


@pytest.mark.parametrize(
    ("reply", "ending"),
    [
        (completion("Let me think about", finish="length"), "truncated"),
        (completion(calls=[("submit", {"number": 12})], finish="length"), "truncated"),
        (completion("", finish="content_filter"), "refused"),
        (completion("banana"), "invalid_actions"),
    ],
)
def test_the_third_fault_in_a_row_ends_the_episode(reply, ending):
    log, requests = converse([reply])
    assert len(requests) == 3
    assert log.samples[0].scores["solved"].metadata["ending"] == ending
    assert metrics(log, "solved")["accuracy"] == 0
    assert math.isnan(metrics(log, "turns_used")["mean_turns"])


def test_a_valid_action_resets_the_count_of_faults():
    nothing = completion("Hm.")
    log, _ = converse([nothing, nothing, ASK, nothing, nothing, WIN])
    assert episodes(log)[0].ending == "solved"
    assert metrics(log, "turns_used")["invalid_rate"] == pytest.approx(4 / 6)


@pytest.mark.parametrize("protocol", ["tools", "text"])
def test_a_long_message_without_an_action_is_not_echoed(protocol):
    log, _ = converse([completion("marmalade " * 2000)], protocol)
    reasons = [message.text for message in log.samples[0].messages[2:] if message.role == "user"]
    assert len(reasons) == 3
    assert all(len(reason) < 250 and "marmalade" not in reason for reason in reasons)


def test_a_right_answer_on_the_last_turn_wins_and_one_more_question_loses():
    assert episodes(converse([ASK] * 5 + [WIN])[0])[0].ending == "solved"
    assert episodes(converse([ASK] * 6 + [WIN])[0])[0].ending == "out_of_budget"


def test_one_epoch_won_in_three_turns_and_one_lost():
    log, _ = converse([ASK, ASK, WIN, LOSE], epochs=2, max_samples=1)
    assert metrics(log, "solved")["accuracy"] == 0.5
    assert metrics(log, "turns_used")["mean_turns"] == 3
    # The same question twice settles nothing, so the win was lucky.
    assert metrics(log, "turns_used")["efficiency"] == 0


@pytest.mark.parametrize("score_on_error", [False, True])
def test_a_player_that_cannot_be_reached_has_no_score(score_on_error):
    log, _ = converse([ASK, failure(500)], fail_on_error=False, score_on_error=score_on_error)
    (sample,) = log.samples
    assert sample.error
    assert all(math.isnan(score.value) for score in (sample.scores or {}).values())


def test_a_full_context_is_a_limit_and_its_error_text_no_move():
    log, requests = converse([ASK, failure(400, "context_length_exceeded", "ACTION: submit(number=12)")])
    assert (episodes(log)[0].ending, played(log), len(requests)) == ("limit", ["above(number=8)"], 2)


def test_prompts_only_grow_and_schemas_are_strict():
    _, requests = converse([ASK, completion("Hm."), ASK, WIN])
    for earlier, later in itertools.pairwise(requests):
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]
        assert later["tools"] == earlier["tools"]
    for tool in requests[0]["tools"]:
        schema = tool["function"]["parameters"]
        assert schema["required"] == list(schema["properties"])
    assert "12" not in json.dumps([requests[0]["messages"], requests[0]["tools"]])


def test_the_text_protocol_sends_no_tools():
    _, requests = converse([WIN_IN_TEXT], "text")
    assert not requests[0].get("tools")


def test_a_run_without_any_call_names_the_text_protocol():
    def warnings(log):
        return [event.message.message for event in log.samples[0].events if event.event == "logger"]

    assert any("protocol=text" in warning for warning in warnings(converse([WIN_IN_TEXT])[0]))
    assert not warnings(converse([ASK, completion("Hm.")])[0])
