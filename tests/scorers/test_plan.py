"""Missing results and the epochs reducer, through real evals."""

import pytest
from inspect_ai import Epochs, score, task_with
from inspect_ai.analysis import evals_df
from inspect_ai.scorer import SampleScore, Score
from inspect_ai.solver import solver

from inspect_interactive.core import stats
from inspect_interactive.scorers import payoff, solved
from inspect_interactive.scorers.plan import missing_episodes
from inspect_interactive.scorers.reducers import find_reducer, reduced
from inspect_interactive.solvers import mediator
from tests.support.running import run
from tests.support.toy import guess_task


@solver
def failing_after(instances):
    """The third instance errors, and the later ones go unscored."""

    async def solve(state, generate):
        number = int(state.sample_id[:4])
        if number == instances + 1:
            raise RuntimeError("An outage.")
        if number > instances:
            state.store.get("inspect_interactive:episode")["ending"] = "judge_failed"
            return state
        return await mediator()(state, generate)

    return solve


def figures(log):
    return {name: metric.value for name, metric in log.results.scores[0].metrics.items()}


def test_errored_and_unscored_samples_are_counted_and_widen_the_interval(tmp_path):
    task = task_with(guess_task(samples=9, perturb="none"), solver=failing_after(2))
    log = run(task, "scripted/reference", limit=5, epochs=2, fail_on_error=False, log_dir=str(tmp_path))
    found = figures(log)
    assert list(found)[:5] == ["accuracy", "stderr", "ci_low", "ci_high", "missing"]
    assert (found["accuracy"], found["missing"], found["accuracy_high"]) == (1, 6, 1)
    assert found["accuracy_low"] == found["ci_low"] == pytest.approx(stats.proportion([1, 1, 0, 0, 0]).low)
    assert evals_df(log.location)["score_headline_stderr"][0] == pytest.approx(found["stderr"])
    assert figures(score(log, solved(), action="overwrite", display="none")) == found


def test_the_plans_of_shards_add_up_and_those_of_an_extended_run_do_not():
    def sample(pair, first, instances):
        plan = {"first": first, "instances": instances, "epochs": 1}
        own = Score(value=1, metadata={"condition": "clean", "pair": pair})
        return SampleScore(score=own, sample_metadata={"plan": plan})

    assert len(missing_episodes([sample("a", "a", 3), sample("d", "d", 2)])) == 3
    assert len(missing_episodes([sample("b", "a", 5), sample("a", "a", 3)])) == 3
    assert missing_episodes([SampleScore(score=Score(value=1))]) is None


@pytest.mark.parametrize(("reducer", "scorer"), [("max", payoff), (["mean", "pass_at_2"], solved)])
def test_a_reducer_that_would_be_ignored_is_refused_before_the_first_call(reducer, scorer):
    log = run(task_with(guess_task(samples=1), scorer=scorer()), status="error", epochs=Epochs(2, reducer))
    assert "--epochs-reducer" in log.error.message
    assert not log.stats.model_usage and not log.samples


def test_epochs_are_reduced_by_instance_and_one_missing_epoch_loses_the_instance():
    rows = [{"pair": "a", "value": won} for won in (1, 0, 0, 0)] + [{"pair": "b", "value": 1}, {"pair": "b"}]
    assert reduced(rows, find_reducer("pass_at_2")) == [{"pair": "a", "value": pytest.approx(0.5)}, {"pair": "b"}]


def test_the_mean_is_accepted():
    assert figures(run(guess_task(samples=1), "scripted/reference", epochs=Epochs(2, "mean")))["missing"] == 0
