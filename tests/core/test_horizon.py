import math
import random

import pytest

from inspect_interactive.core.horizon import Trial, fit_groups, fit_horizon, fit_with_unplaced, horizon_difference


def ladder(won, levels=range(1, 6), each=10, group=""):
    return [Trial((level, index), level, won(level), group) for level in levels for index in range(each)]


def logistic_player(midpoint, seed=0):
    rng = random.Random(seed)
    return lambda level: rng.random() < 1 / (1 + math.exp(level - midpoint))


def test_it_finds_a_known_horizon():
    fit = fit_horizon(ladder(logistic_player(7.3), range(1, 16), each=100))
    assert fit.low < 7.3 < fit.high < fit.low + 0.6
    assert fit.rungs[6].chance == pytest.approx(0.574, abs=0.05)


def test_perfect_separation_gives_the_gap():
    fit = fit_horizon(ladder(lambda level: level < 4))
    assert fit.value == pytest.approx(3.5, abs=0.02)
    assert 3 < fit.low < 3.3 < 3.7 < fit.high < 4


@pytest.mark.parametrize(
    ("trials", "text"),
    [
        (ladder(lambda level: True), "at least 5.0"),
        (ladder(lambda level: False), "at most 1.0"),
        (ladder(lambda level: level < 5, each=1) + ladder(lambda level: True, [5], 40)[1:], "at least 5.0"),
        (ladder(lambda level: True, [5], each=2), "unknown"),
        (ladder(lambda level: None), "unknown"),
        ([], "unknown"),
    ],
)
def test_beyond_the_levels_played_there_is_only_a_bound(trials, text):
    fit = fit_horizon(trials)
    assert math.isnan(fit.value)
    assert str(fit) == text


def test_epochs_and_order_change_nothing():
    trials = ladder(logistic_player(3))
    assert fit_horizon(trials * 5) == fit_horizon(trials) == fit_horizon(reversed(trials))


def test_missing_scores_are_losses_below_and_wins_above():
    fit = fit_horizon(ladder(lambda level: {1: True, 2: True, 5: False}.get(level)))
    assert fit[:2] == fit_horizon(ladder(lambda level: level < 3))[:2]
    assert fit.high == pytest.approx(fit_horizon(ladder(lambda level: level < 5)).high)


def test_missing_scores_of_unknown_level_cover_wherever_they_were():
    trials = ladder(logistic_player(3), each=20)
    fit = fit_with_unplaced(trials, 10)
    for level in (1, 3, 5):
        placed = fit_horizon([*trials, *(Trial(index, level, None) for index in range(10))])
        assert fit.low <= placed.low < placed.high <= fit.high


def test_slips_at_easy_levels_do_not_drag_the_horizon_down():
    player, rng = logistic_player(15), random.Random(1)
    fit = fit_horizon(ladder(lambda level: player(level) and rng.random() < 0.85, range(1, 25), 40))
    assert 14 < fit.low < 14.64 < fit.high


def test_unequal_worlds_cross_where_half_of_all_games_are_won():
    midpoints = {"a": 3, "b": 4, "c": 5, "d": 12, "e": 20}
    trials = [
        trial
        for world, midpoint in midpoints.items()
        for trial in ladder(logistic_player(midpoint, world), range(1, 25), 30, world)
    ]
    fit = fit_horizon(trials)
    assert fit.low < 5.82 < fit.high < 6.5  # One curve through all the worlds would say 8.5.
    assert {world: round(own.value) for world, own in fit_groups(trials).items()} == midpoints


def test_two_players_are_compared_without_shared_levels_or_extrapolation():
    weak, strong = ladder(logistic_player(3), each=30), ladder(logistic_player(8), range(6, 11), 30)
    difference, p = horizon_difference(strong, weak)
    assert 4 < difference.low < 5 < difference.high < 6
    assert p < 0.001
    perfect = ladder(lambda level: True)
    difference, p = horizon_difference(perfect, weak)
    assert 1 < difference.low < 2
    assert math.isnan(difference.value)
    assert math.isnan(difference.high)
    assert horizon_difference(perfect, perfect)[1] == 1
    assert horizon_difference(weak, weak)[1] > 0.9
