"""Approvals, tool events and extra tools in the mediator."""

from dataclasses import replace

import pytest
from inspect_ai.approval import Approval, ApprovalPolicy, approver, auto_approver
from inspect_ai.solver import use_tools
from inspect_ai.tool import ToolDef, think

from inspect_interactive import mediator, trust, with_code
from tests.support.loopback import completion, serving
from tests.support.running import call, episodes, metrics, mock, run, say
from tests.support.toy import guess_task
from tests.support.vendors import VENDORS, vendor_serving

THINK = ("think", {"thought": "Halve it."})
ABOVE, SUBMIT = ("above", {"number": 8}), ("submit", {"number": 12})


def tool_events(log):
    return [event for event in log.samples[0].events if event.event == "tool"]


def test_every_call_is_a_tool_event_and_an_action_shows_as_it_was_read():
    replies = [completion(calls=[("Above", {"number": "8"}), SUBMIT]), completion(calls=[("jump", {})])]
    with serving([*replies, completion(calls=[SUBMIT])]) as server:
        log = run(guess_task(secret=12), server.model())
    events = [(event.function, event.arguments, event.error is None) for event in tool_events(log)]
    assert events == [(*ABOVE, True), (*SUBMIT, False), ("jump", {}, False), (*SUBMIT, True)]
    assert tool_events(log)[0].result == episodes(log)[0].turns[0].shown


@pytest.mark.parametrize("protocol", ["tools", "text"])
def test_a_rejected_action_is_not_played_however_it_is_spelled(protocol):
    policies = [ApprovalPolicy(auto_approver("reject"), "submit"), ApprovalPolicy(auto_approver(), "*")]

    def player(messages):
        name = "above" if len(messages) == 2 else "SUBMIT"
        return call(name, number="12") if protocol == "tools" else say(f"ACTION: {name}(12)")

    log = run(guess_task(secret=12, protocol=protocol), mock(player), approval=policies)
    (episode,) = episodes(log)
    assert (episode.ending, [turn.action.name for turn in episode.turns]) == ("refused", ["above"])
    assert "not approved" in log.samples[0].messages[-1].text
    assert [event.error and event.error.type for event in tool_events(log)] == [None, *["approval"] * 3]


@approver
def corrects():
    async def approve(message, call, view, history):
        return Approval(decision="modify", modified=replace(call, arguments={"number": 12}))

    return approve


def test_an_approver_may_change_an_action_or_stop_the_sample():
    changed = run(guess_task(secret=12), "scripted/blind", approval=[ApprovalPolicy(corrects(), "*")])
    assert episodes(changed)[0].ending == "solved"
    (stopped,) = episodes(run(guess_task(), approval=[ApprovalPolicy(auto_approver("terminate"), "*")]))
    assert (stopped.turns, stopped.scorable) == ([], False)


@pytest.mark.parametrize("vendor", VENDORS.values(), ids=VENDORS)
def test_extra_tools_are_offered_and_cost_nothing(vendor):
    replies = [{"calls": calls} for calls in ([THINK], [THINK, ABOVE, SUBMIT, THINK], [THINK], [SUBMIT])]
    with vendor_serving(vendor, replies) as server:
        log = run(guess_task(secret=12), vendor.model(server), solver=[use_tools(think()), mediator(3)])
    (episode,) = episodes(log)
    assert (episode.ending, episode.cost, len(episode.turns), episode.rejections) == ("solved", 2, 2, [])
    assert [event.error for event in tool_events(log) if event.function == "think"] == [None] * 4
    assert "up to 3 such calls" in log.samples[0].messages[0].text


def test_a_template_may_add_to_the_name_of_an_extra_tool():
    replies = [call(name, thought="Hm.") for name in ("functions.think", "think<|channel|>commentary")]
    player = mock([*replies, call("submit", number=12)])
    log = run(guess_task(secret=12), player, solver=[use_tools(think()), mediator()])
    assert [(event.function, event.error) for event in tool_events(log)[:2]] == [("think", None)] * 2
    assert (episodes(log)[0].ending, episodes(log)[0].rejections) == ("solved", [])
    asked, answered = log.samples[0].messages[2:4]
    assert answered.function == asked.tool_calls[0].function


def test_a_model_that_only_uses_extra_tools_meets_the_cap():
    solver = [use_tools(think(), append=True), mediator(max_tool_calls=2)]
    log = run(guess_task(), mock(lambda _: call("think", thought="Hm.")), solver=solver)
    assert [event.error is None for event in tool_events(log)] == [True, True, False, False, False]
    assert episodes(log)[0].ending == "refused"


@pytest.mark.parametrize(
    ("solver", "protocol", "cause"),
    [
        (lambda: [use_tools(ToolDef(think(), "submit")), mediator()], "tools", "named submit"),
        (lambda: [use_tools(think()), mediator()], "text", "protocol=tools"),
        (with_code, "tools", "--sandbox docker"),
    ],
)
def test_tools_that_cannot_be_offered_are_refused_before_the_first_call(solver, protocol, cause):
    log = run(guess_task(protocol=protocol), status="error", solver=solver())
    assert cause in log.error.message
    assert not log.stats.model_usage


def test_with_code_runs_python_in_the_sandbox():
    def player(messages):
        return call("python", code="print(3 * 4)") if len(messages) == 2 else call("submit", number=messages[-1].text)

    log = run(guess_task(secret=12), mock(player), solver=with_code(), sandbox="local")
    assert (metrics(log, "solved")["accuracy"], metrics(log, "turns_used")["mean_turns"]) == (1, 1)


def test_the_record_is_not_logged_again_on_each_turn():
    logs = [run(trust(rounds=rounds, repeats=1, opponents="defector", perturb="none")) for rounds in (1, 4)]
    short, long = (sum(event.event == "store" for event in log.samples[0].events) for log in logs)
    assert short == long and len(episodes(logs[1])[0].turns) == 4
