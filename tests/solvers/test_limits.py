"""Limits, retries and scoring again give right numbers."""

import math
import time

import anyio
import pytest
from inspect_ai import score

from inspect_interactive import robustness, solved, turns_used
from inspect_interactive.core.instance import Instance
from inspect_interactive.tasks._build import interactive_task
from tests.support.loopback import completion, failure, serving
from tests.support.running import call, episodes, metrics, mock, run
from tests.support.toy import Guess, guess_task

ASK = completion(calls=[("above", {"number": 8})])


@pytest.mark.parametrize(("limit", "turns"), [({"token_limit": 50}, 2), ({"message_limit": 7}, 3)])
def test_a_limit_scores_zero_and_keeps_the_turns(limit, turns):
    log = run(guess_task(), mock(lambda _: call("above", number=8)), **limit)
    (episode,) = episodes(log)
    assert (episode.ending, len(episode.turns)) == ("limit", turns)
    assert metrics(log, "solved")["accuracy"] == 0


def test_a_slow_player_meets_the_time_limit():
    def respond(request):
        time.sleep(0 if len(request["messages"]) < 3 else 12)
        return ASK

    with serving(respond) as server:
        log = run(guess_task(), server.model(), time_limit=6)
    assert episodes(log)[0].ending == "limit"
    assert metrics(log, "solved")["accuracy"] == 0


def test_an_outage_that_outlasts_the_time_limit_is_an_error():
    with serving([failure(500)]) as server:
        log = run(guess_task(), server.model(), time_limit=8, fail_on_error=False)
    assert "were failing" in log.samples[0].error.message
    assert not log.samples[0].scores


class SlowJudge(Guess):
    family = "toy.slow_judge"

    async def step(self, action):
        await anyio.sleep(60)

    def belief(self):
        # With a belief, the reference plays first, while the episode opens.
        return super().belief() if self.spec.params["early"] else None


@pytest.mark.parametrize(("early", "cause"), [(False, "waiting for the judge"), (True, "before its episode opened")])
def test_a_time_limit_spent_on_the_machinery_is_an_error(early, cause):
    task = interactive_task([Instance(SlowJudge.make_spec(0, early=early), "slow")])
    assert cause in run(task, time_limit=3, fail_on_error=False).samples[0].error.message


def test_scoring_again_keeps_the_figures_and_leaves_errors_unscored():
    win = completion(calls=[("submit", {"number": 12})])
    with serving([ASK, win, ASK, failure(500)]) as server:
        log = run(guess_task(2, secret=12), server.model(max_retries=0), max_samples=1, fail_on_error=False)
    again = score(log, [solved(), turns_used()], action="overwrite", model="none", display="none")
    assert metrics(again, "solved")["accuracy"] == metrics(log, "solved")["accuracy"] == 1
    assert metrics(again, "turns_used")["mean_turns"] == 2
    assert math.isnan(again.samples[1].scores["solved"].value)


def test_a_limit_on_samples_counts_whole_pairs_only():
    log = run(guess_task(8, perturb="mixed"), limit=5)
    assert [sample.metadata["condition"] == "clean" for sample in log.samples].count(True) == 3
    assert metrics(log, "robustness")["pairs"] == 2


def test_without_pairs_robustness_says_only_that():
    assert metrics(run(guess_task(2)), robustness.__name__) == {"pairs": 0}
