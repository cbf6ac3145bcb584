"""Every metric through Inspect's real reducer, on one instance that is won in one epoch of two and one that is lost."""

import math
from unittest.mock import AsyncMock

import pytest
from inspect_ai.scorer import Score
from pytest_inspect_evals.metrics import run_metrics

from inspect_interactive.core.horizon import Trial, fit_horizon
from inspect_interactive.scorers.calibration import calibration_figures
from inspect_interactive.scorers.chess_rating import ladder_rating
from inspect_interactive.scorers.figures import pooled_figures
from inspect_interactive.scorers.guided_math import pass_figures
from inspect_interactive.scorers.horizon import horizon_figures
from inspect_interactive.scorers.judge_audit import reading_figures, ruling_figures
from inspect_interactive.scorers.robustness import paired_change
from inspect_interactive.scorers.solved import clean_accuracy
from inspect_interactive.scorers.turns_used import turn_figures

EXPECTED = [
    (clean_accuracy, {"accuracy": 0.25}),
    (turn_figures, {"mean_turns": 1, "mean_cost": 7, "efficiency": 25}),
    (paired_change, {"change": 0.5, "pairs": 1}),
    (pooled_figures, {"payoff": 1 / 5}),
    (calibration_figures, {"answers": 4, "overconfidence": 0.5}),
    (pass_figures, {"pass_at_1": 0.25, "pass_at_2": 0.5}),
    (ruling_figures, {"accuracy": 0.25, "false_accept": 0.75}),
    (reading_figures, {"unreadable": 0.75, "unreadable_count": 3}),
    (ladder_rating, {"games": 2}),
]


def score(pair, won, condition="clean"):
    labels = {"verdict": "incorrect", "style": "plain", "world": "grid"}
    place = {"pair": pair, "cluster": pair, "condition": condition, "labels": labels}
    turns = {"cost": 7 if won else 2, "seconds": 0, "invalid_actions": 0, "solvable": True}
    figures = {"figures": {"payoff": [won, 1 + won]}, "main": ["payoff"], "by_label": False}
    rest = {"headline": [won, 1], "binary": True, "confidence": 0.75, "retried": 0, "tokens": 1, "opponent_rating": 0}
    return Score(value=won, metadata={"ending": "solved" if won else "wrong", **place, **turns, **figures, **rest})


@pytest.fixture(autouse=True)
def no_tokenizer(monkeypatch):
    # The helper's mock model would download one to count its input.
    monkeypatch.setattr("inspect_ai.model.ModelAPI.count_tokens", AsyncMock(return_value=1))


@pytest.mark.parametrize(("metric", "expected"), EXPECTED)
def test_a_metric_sees_every_epoch_whatever_the_reducer(metric, expected):
    epochs = [[score("a", 0), score("a", 1)], [score("a", 1, "noise")] * 2, [score("b", 0)] * 2]
    found = run_metrics([metric()], epochs, reducer="max")
    assert {name: found.get(name, math.nan) for name in expected} == pytest.approx(expected)


def test_the_horizon_sees_every_clean_epoch_whatever_the_reducer():
    def at(level, won, condition="clean"):
        place = {"pair": f"level {level}", "condition": condition, "level": level, "by": None, "group": ""}
        return Score(value={"level": level, "won": won}, metadata={**place, "won": bool(won)})

    def fitted(*results):
        return fit_horizon(Trial(level, level, won) for level, won in results).value

    epochs = [[at(1, 1)] * 2, [at(2, 0), at(2, 1)], [at(3, 0)] * 2, [at(3, 1, "noise")] * 2]
    found = run_metrics([horizon_figures()], epochs, reducer="max")["horizon"]
    assert found == fitted((1, True), (2, False), (2, True), (3, False))
    best_epochs_alone = fitted((1, True), (2, True), (3, False))
    assert 1.9 < found < 2.1 < best_epochs_alone
