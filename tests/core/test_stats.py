"""Intervals against SciPy's, and their coverage."""

import math
import random

import pytest
from scipy import stats as scipy_stats

from inspect_interactive.core import stats


@pytest.mark.parametrize(("wins", "n"), [(0, 10), (3, 10), (10, 10), (61, 100)])
def test_wilson_agrees_with_scipy(wins, n):
    ours = stats.proportion([1] * wins + [0] * (n - wins))
    assert (ours.low, ours.high) == pytest.approx(tuple(scipy_stats.binomtest(wins, n).proportion_ci(method="wilson")))


def test_many_even_results_give_the_t_interval():
    values = scipy_stats.norm.rvs(size=200, random_state=0)
    ours, theirs = stats.ratio([(value, 1) for value in values]), scipy_stats.ttest_1samp(values, 0)
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs.confidence_interval()), abs=0.003)


def test_a_ratio_is_total_over_total():
    assert stats.ratio([(1, 1), (0, 9)]).value == 0.1


def test_nothing_gives_nan_and_one_cluster_no_interval():
    assert all(
        math.isnan(f([]).value) for f in (stats.proportion, stats.ratio, stats.ratio_change, stats.proportion_change)
    )
    assert math.isnan(stats.ratio([(3, 2)]).low)


def test_the_paired_interval_covers():
    rng = random.Random(0)
    estimates = [stats.proportion_change(rng.choices([-1, 0, 1], [25, 65, 10], k=60)) for _ in range(2000)]
    assert 0.93 <= stats.mean(e.low <= -0.15 <= e.high for e in estimates) <= 0.97
