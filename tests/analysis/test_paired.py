import math

import numpy as np
import pytest
from scipy import stats as oracle

from benchmarks.coverage import CASES, accuracy, coverage, forecasts
from inspect_interactive.analysis.paired import Sheet, difference, holm
from inspect_interactive.analysis.ratings import Encounter, bradley_terry
from inspect_interactive.analysis.results import Result


def sheet(values, figure="accuracy", cluster_size=1):
    return Sheet.of(
        [
            Result(f"{i:04}", str(i // cluster_size), "clean", {}, figure, {figure: (v, 1)})
            for i, v in enumerate(values)
        ],
        figure,
    )


@pytest.mark.parametrize("case", CASES)
def test_intervals_cover_about_95_percent(case):
    # The benchmark runs enough trials to tell 93% from 95%.
    assert coverage(case, trials=60) >= 0.88


def test_the_test_nears_the_paired_t_test_on_cluster_means():
    first, second = np.random.default_rng(1).normal(size=(2, 600)) + np.array([[0.1], [0]])
    found = difference(sheet(first, "payoff", 3), sheet(second, "payoff", 3))
    expected = oracle.ttest_rel(first.reshape(-1, 3).mean(1), second.reshape(-1, 3).mean(1))
    assert found.p == pytest.approx(expected.pvalue, abs=0.01)
    assert found.estimate[1:3] == pytest.approx(tuple(expected.confidence_interval()), abs=0.005)
    assert (found.instances, found.estimate.clusters) == (600, 200)


@pytest.mark.parametrize("figure", ["accuracy", "payoff"])
def test_three_unanimous_instances_prove_nothing(figure):
    assert difference(sheet([1, 1, 1], figure), sheet([0, 0, 0], figure)).p >= 0.25


def test_epochs_do_not_count_as_instances():
    results = [Result(str(i), str(i), "clean", {}, "accuracy", {"accuracy": (i % 2, 1)}) for i in range(10)]
    assert Sheet.of(results * 5, "accuracy").estimate() == Sheet.of(results, "accuracy").estimate()


def test_only_shared_instances_are_compared():
    found = difference(sheet([1, 1, 0, 0]), sheet([0, 1]))
    assert (found.first, found.second, found.estimate.value, found.instances) == (1, 0.5, 0.5, 2)


def test_the_further_instances_settle_a_real_difference():
    made, came_true = forecasts(lambda size: accuracy(size, 1, (1, 0)), 40, trials=40)
    assert made >= 8 and came_true >= 0.8


def test_no_forecast_from_a_handful_or_from_a_tie():
    few = difference(sheet([1] * 4), sheet([0] * 4))
    assert few.more_instances(0.05) is None and "20" in few.why_no_forecast
    assert difference(sheet([1, 0] * 20), sheet([0, 1] * 20)).more_instances(0.05) is None


def test_missing_results_leave_the_other_players_figure_alone():
    own = [Result(f"{i:04}", str(i), "clean", {}, None, {"accuracy": (1, 1)} if i < 6 else {}) for i in range(30)]
    found = difference(Sheet.of(own, "accuracy"), sheet([1] * 6 + [0] * 24))
    assert (found.first, found.second, found.missing, found.p) == (1, 0.2, 24, 1)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.9, 0.8]) == [1, 1]


def test_ratings_recover_known_strengths():
    truth, rng = {"a": 200, "b": 0, "c": -200}, np.random.default_rng(0)
    games = [
        Encounter(a, b, float(rng.random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))), f"{a}{b}{number}")
        for a, b in ("ab", "bc", "ca")
        for number in range(300)
    ]
    ratings = bradley_terry(games)
    assert [rating.player for rating in ratings] == ["a", "b", "c"]
    for rating in ratings:
        assert rating.rating == pytest.approx(truth[rating.player], abs=45)
        assert 40 < rating.high - rating.low < 75


def test_a_perfect_record_has_a_finite_rating_and_strangers_none():
    winner, _ = bradley_terry([Encounter("a", "b", 1, str(number)) for number in range(12)])
    assert winner.rating == pytest.approx(200 * math.log10(25), abs=0.1)
    assert winner.low < winner.rating < winner.high < 2000
    assert bradley_terry([Encounter("a", "b", 1, "0"), Encounter("c", "d", 1, "1")]) == []
