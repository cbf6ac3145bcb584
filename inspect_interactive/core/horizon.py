"""The horizon: the level at which a player wins half of the time.

In each group, such as a world, the chance of a win is `logistic(slope * (midpoint - level))`. Groups share the slope
and have their own midpoints. The horizon is where the mean of the groups' curves crosses one half. The fit is Bayesian,
on a grid, so it exists when the wins and losses are perfectly separated, and it does not depend on how the levels were
chosen. docs/horizon.md gives the method and its measured coverage.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit, softmax

from .stats import Z_95, Estimate

_Array = NDArray[np.float64]

_SLOPES = np.geomspace(0.05, 5, 28)
"""In log odds for each level. All are equally likely beforehand."""
_MIDPOINTS = 400
_REACH = 10
"""Midpoints are sought this far beyond the levels played, in log odds."""
_DRAWS = 4000


class Trial(NamedTuple):
    """One episode."""

    instance: Hashable
    """Equal for the epochs of one instance, which together count as one trial."""
    level: float
    won: bool | None
    """None where the episode has no score."""
    group: str = ""


class Rung(NamedTuple):
    """One level that was played."""

    level: float
    instances: int
    wins: float
    missing: float
    """How many of the instances have no score."""
    chance: float
    """The fitted chance of a win."""


class Horizon(NamedTuple):
    """An estimate with its 95% interval. What lies beyond the levels played is NaN.

    So a player who wins everywhere has only a `low`, and one who loses everywhere has only a `high`.
    """

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    rungs: tuple[Rung, ...] = ()
    curve: tuple[tuple[float, float], ...] = ()
    """Levels from the lowest played to the highest, each with the fitted chance of a win."""

    @property
    def stderr(self) -> float:
        return (self.high - self.low) / (2 * Z_95)

    def __str__(self) -> str:
        if not math.isnan(self.value):
            low = f"below {self.rungs[0].level:g}" if math.isnan(self.low) else f"{self.low:.1f}"
            high = f"above {self.rungs[-1].level:g}" if math.isnan(self.high) else f"{self.high:.1f}"
            return f"{self.value:.1f} ({low} to {high})"
        if math.isnan(self.low):
            return "unknown" if math.isnan(self.high) else f"at most {self.high:.1f}"
        return f"at least {self.low:.1f}" if math.isnan(self.high) else f"{self.low:.1f} to {self.high:.1f}"


class _Tally(NamedTuple):
    """Each array has a row for each group and a column for each level."""

    levels: _Array
    instances: _Array
    wins: _Array
    missing: _Array


class _Curves(NamedTuple):
    """Draws from the posterior. `midpoints` has a row for each group."""

    slopes: _Array
    midpoints: _Array

    def chances(self, level: float | _Array) -> _Array:
        """Each draw's chance of a win, as a mean over the groups."""
        chances: _Array = expit(self.slopes * (self.midpoints - level)).mean(axis=0)
        return chances

    def crossings(self) -> _Array:
        """Each draw's horizon, by bisection."""
        below, above = self.midpoints.min(axis=0), self.midpoints.max(axis=0)
        while (above - below).max() > 0.01:
            middle = (below + above) / 2
            wins = self.chances(middle) > 0.5
            below, above = np.where(wins, middle, below), np.where(wins, above, middle)
        return (below + above) / 2


def fit_horizon(trials: Iterable[Trial]) -> Horizon:
    """The horizon over all groups, which weigh the same.

    An episode without a score counts as a loss for the estimate and the lower end, and as a win for the upper end.
    """
    tally = _tally(trials)
    if not len(tally.levels):
        return Horizon()
    lowest, highest = float(tally.levels[0]), float(tally.levels[-1])
    curves = _posterior(tally, tally.wins)
    low, value, high = map(float, np.quantile(curves.crossings(), [0.025, 0.5, 0.975]))
    if tally.missing.any():
        high = max(high, float(np.quantile(_posterior(tally, tally.wins + tally.missing).crossings(), 0.975)))
    any_win = bool(tally.wins.any())
    any_loss = bool((tally.instances - tally.wins - tally.missing > 1e-9).any())
    columns = zip(tally.levels, tally.instances.sum(0), tally.wins.sum(0), tally.missing.sum(0), strict=True)
    return Horizon(
        value=value if any_win and any_loss and lowest <= value <= highest else math.nan,
        low=min(low, highest) if any_win and low >= lowest else math.nan,
        high=max(high, lowest) if any_loss and high <= highest else math.nan,
        rungs=tuple(
            Rung(float(level), int(instances), float(wins), float(missing), float(curves.chances(level).mean()))
            for level, instances, wins, missing in columns
        ),
        curve=tuple((float(x), float(curves.chances(x).mean())) for x in np.unique(np.linspace(lowest, highest, 33))),
    )


def fit_groups(trials: Sequence[Trial]) -> dict[str, Horizon]:
    """Each group's own horizon, from its own episodes alone."""
    groups = sorted({trial.group for trial in trials})
    return {group: fit_horizon(trial for trial in trials if trial.group == group) for group in groups}


def horizon_difference(first: Sequence[Trial], second: Sequence[Trial]) -> tuple[Estimate, float]:
    """The first player's horizon less the second's, and a two-sided p that agrees with the interval.

    The players need not have played the same levels. An end that rests on levels nobody played is NaN, and so is the
    difference unless both horizons are known. Episodes without a score widen the interval both ways.
    """
    if not first or not second:
        return Estimate(), 1.0
    first_least, first_most = _possible_horizons(first)
    second_least, second_most = (
        draws[np.random.RandomState(1).permutation(_DRAWS)] for draws in _possible_horizons(second)
    )
    least, most = first_least - second_most, first_most - second_least
    low, high = np.quantile(least, 0.025, method="lower"), np.quantile(most, 0.975, method="higher")
    p = min(1.0, 2 * (min(int((least <= 0).sum()), int((most >= 0).sum())) + 0.5) / _DRAWS)
    ends = (float(end) if np.isfinite(end) else math.nan for end in (low, high))
    return Estimate(fit_horizon(first).value - fit_horizon(second).value, *ends), p


def _possible_horizons(trials: Sequence[Trial]) -> tuple[_Array, _Array]:
    """For each draw, the least and the most that the horizon can be without extrapolation."""
    tally = _tally(trials)
    lowest, highest = tally.levels[0], tally.levels[-1]
    least, most = (_posterior(tally, wins).crossings() for wins in (tally.wins, tally.wins + tally.missing))
    return (
        np.where(least < lowest, -np.inf, np.minimum(least, highest)),
        np.where(most > highest, np.inf, np.maximum(most, lowest)),
    )


def _tally(trials: Iterable[Trial]) -> _Tally:
    epochs: dict[tuple[str, float, Hashable], list[bool | None]] = defaultdict(list)
    for trial in trials:
        epochs[trial.group, trial.level, trial.instance].append(trial.won)
    groups = sorted({group for group, _, _ in epochs})
    levels = sorted({level for _, level, _ in epochs})
    counts = np.zeros((3, len(groups), len(levels)))
    for (group, level, _), results in epochs.items():
        shares = (1, results.count(True) / len(results), results.count(None) / len(results))
        counts[:, groups.index(group), levels.index(level)] += shares
    return _Tally(np.array(levels, dtype=float), *counts)


def _posterior(tally: _Tally, wins: _Array) -> _Curves:
    levels, reach = tally.levels, _REACH / _SLOPES
    midpoints = np.linspace(levels[0] - reach, levels[-1] + reach, _MIDPOINTS, axis=1)
    log_odds = _SLOPES[:, None, None] * (midpoints[:, :, None] - levels)
    log_win = log_expit(log_odds)
    log_loss = log_win - log_odds
    # Half a win at the lowest level and half a loss at the highest: flat in between, and Jeffreys' prior at one level.
    prior = softmax((log_win[:, :, 0] + log_loss[:, :, -1]) / 2, axis=1)
    log_likelihood = np.moveaxis(log_win @ wins.T + log_loss @ (tally.instances - wins).T, 2, 0)
    peak = log_likelihood.max(axis=2, keepdims=True)
    # Once the slope is given, the groups are independent. The axes are group, slope and midpoint.
    mass = np.cumsum(prior * np.exp(log_likelihood - peak), axis=2)
    slope_mass = np.cumsum(softmax((np.log(mass[:, :, -1]) + peak[:, :, 0]).sum(axis=0)))

    # Evenly spaced quantiles in a fixed shuffle: the same episodes always give the same figures.
    quantiles, shuffle = (np.arange(_DRAWS) + 0.5) / _DRAWS, np.random.RandomState(0).permutation
    slope_index = np.searchsorted(slope_mass, quantiles)
    drawn = np.array([shuffle(quantiles) for _ in wins])
    for index in np.unique(slope_index):
        chosen = slope_index == index
        cell_tops = midpoints[index] + (midpoints[index, 1] - midpoints[index, 0]) / 2
        for group, cumulative in enumerate(mass[:, index]):
            drawn[group, chosen] = np.interp(drawn[group, chosen] * cumulative[-1], cumulative, cell_tops)
    return _Curves(_SLOPES[slope_index], drawn)
