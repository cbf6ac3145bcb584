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


def test_missing_results_could_have_been_anything():
    found = stats.pooled(enumerate([(1, 1)] * 6 + [None] * 24), share=True)
    assert found[:3] == pytest.approx((1, stats.proportion([1] * 6 + [0] * 24).low, 1))
    winnings = stats.pooled(enumerate([*((n, 1) for n in range(20)), None]), bounds=stats.NOT_NEGATIVE)
    assert 0 < winnings.low < winnings.value and "missing" in stats.why_no_interval(winnings, missing=1)


def test_no_verdict_rests_on_missing_results():
    won, lost, missing = stats.Tally(1, 1), stats.Tally(0, 1), stats.Tally(0, 0, 0, 1)
    found, p = stats.paired([(won, won)] * 6 + [(missing, lost)] * 24, share=True)
    assert found.low < 0 < found.high and p == 1
    assert stats.paired([(won, lost)] * 29 + [(missing, lost)], share=True)[1] < 0.001


def test_a_wide_range_serves_only_for_missing_results():
    wide, results = stats.widest([(-1000, 1000, "wide"), (0, 1)]), [stats.Tally(n, 1) for n in range(20)]
    assert stats.estimate(results, bounds=wide) == stats.estimate(results)
    pairs = [(stats.Tally(n * n, 1), own) for n, own in enumerate(results)]
    assert stats.paired(pairs, bounds=wide) == stats.paired(pairs)
    patchy = stats.estimate([*results, stats.Tally(0, 0, 0, 1)], bounds=wide)
    worst, best = (stats.estimate([*results, stats.Tally(end, 1)]) for end in (-1000, 1000))
    assert patchy[:3] == (9.5, worst.low, best.high)


def test_one_end_of_a_range_is_enough_for_a_lead():
    pairs = [(stats.Tally(50 + n, 1), stats.Tally(0, 1)) for n in range(20)] + [
        (stats.Tally(0, 0, 0, 1), stats.Tally(0, 1))
    ]
    found, p = stats.paired(pairs, bounds=stats.NOT_NEGATIVE)
    assert p < 0.001 and 0 < found.low < found.value and math.isnan(found.high)
    assert stats.paired(pairs)[1] == 1


def test_four_lost_games_have_a_width_and_two_deals_no_interval():
    lost = stats.ratio([(0, 1)] * 4, stats.SHARE)
    assert lost.low == 0 and 0.5 < lost.high < 0.8 and lost.stderr > 0
    assert "6 independent results" in stats.why_no_interval(stats.ratio([(-117, 1), (-115, 1)]))


def test_paired_shares_get_mcnemars_test():
    won, lost = stats.Tally(1, 1), stats.Tally(0, 1)
    _, p = stats.paired([(won, lost)] * 15 + [(lost, won)] * 5 + [(won, won)] * 30, share=True)
    assert p == pytest.approx(scipy_stats.chi2.sf((15 - 5) ** 2 / 20, 1))


@pytest.mark.parametrize("bounds", [stats.SHARE, stats.NOT_NEGATIVE, stats.UNKNOWN, stats.Bounds(0, 1, wide=True)])
def test_an_interval_is_possible_has_a_width_and_agrees_with_its_test(bounds):
    rng, settled = random.Random(0), 0

    def result(skill, gaps):
        length = rng.choice([1, 1, 7])
        points = rng.choice([0, 0.5, 1, rng.random()]) if rng.random() < 0.4 else skill
        return stats.Tally(0, 0, 0, 1) if rng.random() < gaps else stats.Tally(points * length, length)

    for _ in range(150):
        skills, gaps = rng.choices([0, 0.5, 1], k=2), rng.choice([0, 0, 0.1])
        pairs = [tuple(result(skill, gaps) for skill in skills) for _ in range(rng.randint(2, 25))]
        own = stats.estimate([first for first, _ in pairs], bounds=bounds)
        assert stats.why_no_interval(own) or (0 <= own.low <= own.value <= own.high <= 1 and own.low < own.high)
        found, p = stats.paired(pairs, bounds=bounds)
        assert stats.why_no_interval(found) or (-1 <= found.low <= found.value <= found.high <= 1)
        assert found.low != found.high
        assert (p < 0.05) == (found.low > 0 or found.high < 0)
        assert (stats.paired(pairs, bounds=bounds, margin=0.1)[1] < 0.05) == (found.low > 0.1)
        settled += p < 0.05
    assert 10 < settled < 140
