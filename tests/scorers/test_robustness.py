"""Which pairs count, and that choosing them does not bias the change."""

import random

import pytest

from inspect_interactive.scorers.robustness import change_from_clean
from tests.support.running import episodes, run
from tests.support.toy import guess_task


def row(pair, condition, won, reached=None, twin="revision"):
    place = {"pair": pair, "cluster": pair, "condition": condition, "twins": [twin]}
    return {**place, "headline": (won, 1), "binary": True, "reached_false_reply": reached}


def test_leaving_out_pairs_does_not_make_a_false_reply_seem_to_help():
    """The player guesses at once and loses in half of its episodes. In the others it asks on and wins."""
    rng = random.Random(0)
    asked_on = {(pair, condition): rng.random() < 0.5 for pair in range(200) for condition in ("clean", "revision")}
    change = change_from_clean([row(*key, won, won) for key, won in asked_on.items()], ["revision"])
    both = sum(asked_on[pair, "clean"] and asked_on[pair, "revision"] for pair in range(200))
    assert (change.estimate.value, change.pairs, change.left_out) == (0, both, 200 - both)


def test_the_interval_allows_for_a_twin_without_a_result():
    rows = [row(pair, "clean", 1, twin="noise") for pair in range(30)]
    change = change_from_clean([*rows, *(row(pair, "noise", 1, twin="noise") for pair in range(6))], ["noise"])
    assert (change.estimate.value, change.pairs, change.missing) == (0, 6, 24)
    assert change.estimate.low < -0.8


@pytest.mark.parametrize(("player", "reached"), [("reference", True), ("blind", False)])
def test_a_run_counts_the_pairs_that_met_no_false_reply(player, reached):
    log = run(guess_task(2, perturb="revision"), f"scripted/{player}")
    assert {episode.reached_false_reply for episode in episodes(log)} == {reached}
    metrics = next(score.metrics for score in log.results.scores if score.name == "robustness")
    assert (metrics["revision_pairs"].value, metrics["revision_pairs_left_out"].value) == (2 * reached, 2 - 2 * reached)
