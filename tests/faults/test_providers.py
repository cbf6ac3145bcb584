"""Every task and role against a failing server, through Inspect's real `openai-api` provider.

One eval plays the same sample once for each fault. The server repeats what the scripted models did in a sound run.
"""

import json
import math
from collections import Counter
from unittest.mock import patch

import pytest
from inspect_ai import task_with
from inspect_ai.log import read_eval_log
from inspect_ai.solver import solver

from inspect_interactive.core.episode import STORE_KEY, load_episode
from tests.support.cases import CASES, results, sound_sample, tapes
from tests.support.loopback import DROP, TORN, completion, completion_of, failure, serving
from tests.support.running import run

MEGABYTE = "marmalade " * 100_000


def huge(output):
    """A megabyte of text, or of one argument where the sound reply is a call."""
    for call in output.message.tool_calls or ():
        return completion(calls=[(call.function, dict.fromkeys(list(call.arguments)[:1] or ["text"], MEGABYTE))])
    return completion(MEGABYTE)


# Each fault is a function of the sound reply. A reply that ended badly holds that whole, and must not be used.
OUTAGES = {
    "429": lambda _: failure(429),
    "500": lambda _: failure(500),
    "dropped": lambda _: DROP,
    "torn": lambda _: TORN,
    "broken off": lambda output: completion_of(output, "error"),
    "no choices": lambda _: (200, {**completion()[1], "choices": []}),
}
UNUSABLE = {
    "cut off": lambda output: completion_of(output, "length"),
    "filtered": lambda output: completion_of(output, "content_filter"),
    "overflow": lambda _: failure(400, "context_length_exceeded", "YES\nACTION: submit(1)"),
}
FAULTS = {**OUTAGES, **UNUSABLE, "huge": huge}

PASSING = (("429", "500"), ("dropped", "torn"), ("cut off",), ("huge",))
"""Faults that are followed by the sound reply."""


class Script:
    """Answers as the sound run did, except for one role's faults in the epoch that is running."""

    def __init__(self, sound, role):
        self.tapes, self.role = tapes(sound), role
        self.overheard = []
        self.plans = [(), *OUTAGES, *UNUSABLE, *PASSING]

    def start(self, epoch):
        self.plan, self.served = self.plans[epoch - 1], Counter()
        self.passing = [] if isinstance(self.plan, str) else list(self.plan)

    def __call__(self, request):
        role = request["model"]
        tape, text = self.tapes[role], json.dumps(request["messages"])
        self.overheard += [other for other in self.tapes if other != role and f"{other}'s private plan" in text]
        sound = tape[min(self.served[role], len(tape) - 1)]
        if role == self.role:
            if self.passing:
                return FAULTS[self.passing.pop(0)](sound)
            # An outage begins at the last call, where the episode is nearest to a score.
            if self.plan in UNUSABLE or (self.plan in OUTAGES and self.served[role] == len(tape) - 1):
                return FAULTS[self.plan](sound)
        self.served[role] += 1
        return completion_of(sound, aside=f"{role}'s private plan")


@solver
def announce(start):
    async def solve(state, generate):
        start(state.epoch)
        return state

    return solve


def run_script(case, script, log_dir):
    # The task is built outside the eval, to put a step before its own. So it is told that the opponent is bound.
    with patch("inspect_interactive.solvers.opening.bound_models", return_value=["opponent"]):
        task = case.build()
    with serving(script) as server:
        log = run(
            task_with(task, setup=[announce(script.start), *filter(None, [task.setup])]),
            server.model("player", max_retries=0),
            model_roles={role: server.model(role, max_retries=0) for role in case.roles},
            epochs=len(script.plans),
            max_samples=1,
            fail_on_error=False,
            score_on_error=True,
            log_dir=str(log_dir),
        )
    return read_eval_log(log.location)


def assert_unusable_replies_are_handled(case, role, fault, sample, sound):
    values, played = results(sample)
    if case.task == "judge_audit":
        assert (values, sample.error) == ({"readable": 0}, None)
        return
    if role == "opponent" and fault == "overflow":
        assert "is full" in sample.error.message and not values
        return
    if role == "summarizer":
        assert sample.error and not values
        return
    assert sample.error is None
    episode = load_episode(sample.store[STORE_KEY])
    if role == "player":
        ending = {"cut off": "truncated", "filtered": "refused", "overflow": "limit"}[fault]
        # Poker folds for a player who cannot act, and goes on.
        assert episode.ending == ("finished" if played and case.task == "poker" else ending)
        assert not episode.turns
        assert values.get("solved", 0) == 0
    elif role == "opponent":
        # An opponent is a player too: it forfeits, and the figures say so.
        measures = episode.outcome.measures.items()
        assert any(top for name, (top, _) in measures if name in ("opponent_forfeit_rate", "opponent_forced_rate"))
    else:
        assert (episode.ending, values) == ("judge_failed", {})


@pytest.mark.parametrize(("name", "role"), [(name, role) for name in CASES for role in ("player", *CASES[name].roles)])
def test_no_fault_becomes_a_score_and_no_finished_sample_is_lost(name, role, tmp_path):
    case, sound = CASES[name], sound_sample(name)
    script = Script(sound, role)
    log = run_script(case, script, tmp_path)
    samples = dict(zip(script.plans, log.samples, strict=True))

    for plan in ((), *PASSING):
        assert (plan, samples[plan].error, results(samples[plan])) == (plan, None, results(sound))
    for fault in OUTAGES:
        assert (fault, bool(samples[fault].error), results(samples[fault])[0]) == (fault, True, {})
    for fault in UNUSABLE:
        assert_unusable_replies_are_handled(case, role, fault, samples[fault], sound)

    headline = log.results.scores[0]
    scored = [values[headline.name] for values, _ in map(results, log.samples) if headline.name in values]
    if role in ("judge", "user", "summarizer"):
        assert len(scored) == 1 + len(PASSING)
    if headline.name in ("solved", "ruling"):
        assert math.isclose(headline.metrics["accuracy"].value, sum(scored) / len(scored))
    assert script.overheard == []
    told = [message.text for message in samples["huge",].messages if message.role != "assistant"]
    assert max(map(len, told)) < len(MEGABYTE) / 20
