"""The horizon: the level at which a player wins half of the time.

In each group, such as a world, the chance of a win falls with the level along a logistic curve, from a ceiling that
allows for slips at easy levels. Groups share the ceiling, and their slopes scatter about a typical one. Each has its
own midpoint, where its chance is one half. The horizon is where the mean of the groups' curves crosses one half. The
fit is Bayesian, on a grid, so it exists when the wins and losses are perfectly separated, and it does not depend on
how the levels were chosen. docs/horizon.md gives the method and its measured coverage.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_expit, logit, softmax

from .stats import Z_95, Estimate

_Array = NDArray[np.floating]

# A shape is a slope, in log odds for each level, with a ceiling. Beforehand every slope is as likely as another.
_SLOPES, _CEILINGS = (axis.ravel() for axis in np.meshgrid(np.geomspace(0.08, 4, 14), [1, 0.93, 0.8]))
_SHAPE_PRIOR = np.where(_CEILINGS == 1, 2, 1)
_SHIFTS = logit(0.5 / _CEILINGS)
"""Added to the log odds, so that the chance at the midpoint is one half under any ceiling."""
_SLOPE_SCATTER = 0.6
"""The standard deviation of the logarithm of a group's slope, about that of the typical shape."""
_MIDPOINTS = 250
_REACH = 8
"""Midpoints are sought this far beyond the levels played, in log odds."""
_DRAWS = 4000
_HALVINGS = 12
_TAIL = 0.02
"""Less than 2.5%, since a search that stops at a narrow interval would otherwise hold the truth too seldom."""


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
    """Draws from the posterior. Each array has a row for each group."""

    slopes: _Array
    ceilings: _Array
    shifts: _Array
    midpoints: _Array

    def chances(self, level: float | _Array) -> _Array:
        """Each draw's chance of a win, as a mean over the groups."""
        # The logistic function by way of tanh, which numpy computes many times faster.
        log_odds = self.slopes * (self.midpoints - level) + self.shifts
        chances: _Array = (self.ceilings * (1 + np.tanh(log_odds / 2))).mean(axis=0) / 2
        return chances

    def mean_chances(self, levels: _Array) -> list[float]:
        few = _Curves(*(draws[:, None, ::20] for draws in self))
        return list(map(float, few.chances(levels[:, None]).mean(axis=1)))

    def crossings(self) -> _Array:
        """Each draw's horizon, by bisection."""
        below, above = self.midpoints.min(axis=0), self.midpoints.max(axis=0)
        for _ in range(_HALVINGS if len(self.midpoints) > 1 else 0):
            middle = (below + above) / 2
            wins = self.chances(middle) > 0.5
            below, above = np.where(wins, middle, below), np.where(wins, above, middle)
        crossings: _Array = (below + above) / 2
        return crossings


def fit_horizon(trials: Iterable[Trial]) -> Horizon:
    """The horizon over all groups, which weigh the same.

    An episode without a score counts as a loss for the estimate and the lower end, and as a win for the upper end.
    """
    tally = _tally(trials)
    if not len(tally.levels):
        return Horizon()
    lowest, highest = float(tally.levels[0]), float(tally.levels[-1])
    curves = _posterior(tally, tally.wins)
    low, value, high = map(float, np.quantile(curves.crossings(), [_TAIL, 0.5, 1 - _TAIL]))
    if tally.missing.any():
        high = max(high, float(np.quantile(_posterior(tally, tally.wins + tally.missing).crossings(), 1 - _TAIL)))
    any_win = bool(tally.wins.any())
    any_loss = bool((tally.instances - tally.wins - tally.missing > 1e-9).any())
    counts = (tally.instances.sum(axis=0).astype(int), tally.wins.sum(axis=0), tally.missing.sum(axis=0))
    drawn = np.unique(np.linspace(lowest, highest, 33))
    return Horizon(
        value=value if any_win and any_loss and lowest <= value <= highest else math.nan,
        low=min(low, highest) if any_win and low >= lowest else math.nan,
        high=max(high, lowest) if any_loss and high <= highest else math.nan,
        rungs=tuple(
            map(Rung, tally.levels.tolist(), *(own.tolist() for own in counts), curves.mean_chances(tally.levels))
        ),
        curve=tuple(zip(drawn.tolist(), curves.mean_chances(drawn), strict=True)),
    )


def fit_with_unplaced(trials: Sequence[Trial], unplaced: int) -> Horizon:
    """The horizon where further instances have no score, and not even their level is known.

    They are put at each of several levels in turn, and each figure takes its worst case.
    """
    fit = fit_horizon(trials)
    if not unplaced or not trials:
        return fit
    levels, groups = [rung.level for rung in fit.rungs], sorted({trial.group for trial in trials})
    nearest = min(fit.rungs, key=lambda rung: abs(rung.chance - 0.5)).level
    fits = [
        fit_horizon([*trials, *(Trial(("unplaced", n), level, None, groups[n % len(groups)]) for n in range(unplaced))])
        for level in {*levels[:: math.ceil(len(levels) / 4)], nearest, levels[-1]}
    ]
    # NaN, which is beyond the levels played, wins over any number here.
    values, lows, highs = np.array([own[:3] for own in fits]).T
    return fit._replace(value=float(values.min()), low=float(lows.min()), high=float(highs.max()))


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
    ends = np.quantile(least, 0.025, method="lower"), np.quantile(most, 0.975, method="higher")
    p = min(1.0, 2 * (min(int((least <= 0).sum()), int((most >= 0).sum())) + 0.5) / _DRAWS)
    low, high = (float(end) if np.isfinite(end) else math.nan for end in ends)
    return Estimate(fit_horizon(first).value - fit_horizon(second).value, low, high), p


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


@lru_cache(maxsize=4)
def _grid(levels: tuple[float, ...]) -> tuple[_Array, _Array, _Array]:
    """For each shape and midpoint: the midpoint, its prior, and the log chances of a win and then a loss by level."""
    reach = _REACH / _SLOPES
    midpoints = np.linspace(levels[0] - reach, levels[-1] + reach, _MIDPOINTS, axis=1)
    log_odds = _SLOPES[:, None] * (midpoints - np.array(levels)[:, None, None])
    wins = _CEILINGS[:, None] * (1 + np.tanh((log_odds + _SHIFTS[:, None]) / 2)) / 2
    wins = np.clip(wins, 1e-12, 1 - 1e-12)
    # Half a win at the lowest level and half a loss at the highest: flat in between, and Jeffreys' prior at one level.
    prior = softmax((log_expit(log_odds[0]) + log_expit(-log_odds[-1])) / 2, axis=1)
    return midpoints, prior, np.log(np.concatenate([wins, 1 - wins]))


@lru_cache(maxsize=4)
def _quantiles(groups: int) -> tuple[_Array, _Array, _Array]:
    """For the typical shape, each group's shape and its midpoint. Evenly spaced, so that no figure is random."""
    ordered, shuffle = (np.arange(_DRAWS) + 0.5) / _DRAWS, np.random.RandomState(0).permutation
    for_midpoints, for_shapes = (np.array([shuffle(ordered) for _ in range(groups)]) for _ in range(2))
    return ordered, for_shapes, for_midpoints


@lru_cache(maxsize=4)
def _scatter(groups: int) -> _Array:
    """For each typical shape, a row with the chance that a group has each shape."""
    if groups == 1:
        return np.eye(len(_SLOPES))
    distances = np.log(_SLOPES[:, None] / _SLOPES) / _SLOPE_SCATTER
    chances: _Array = softmax(np.where(_CEILINGS[:, None] == _CEILINGS, -(distances**2) / 2, -np.inf), axis=1)
    return chances


def _posterior(tally: _Tally, wins: _Array) -> _Curves:
    midpoints, prior, log_chances = _grid(tuple(tally.levels))
    # The axes are group, shape and midpoint.
    log_likelihood = np.tensordot(np.hstack([wins, tally.instances - wins]), log_chances, axes=1)
    mass = prior * np.exp(np.maximum(log_likelihood - log_likelihood.max(axis=(1, 2), keepdims=True), -100))
    # Once the typical shape is given, the groups are independent. The axes are group, typical shape and own shape.
    shape_mass = _scatter(len(wins)) * mass.sum(axis=2)[:, None, :]
    typical_mass = softmax(np.log(shape_mass.sum(axis=2)).sum(axis=0) + np.log(_SHAPE_PRIOR))

    for_typical, for_shapes, for_midpoints = _quantiles(len(wins))
    typical = np.searchsorted(np.cumsum(typical_mass), for_typical)
    shapes = np.array([_draw(own, typical, at) for own, at in zip(shape_mass, for_shapes, strict=True)]).astype(int)
    cells = np.array(list(map(_draw, mass, shapes, for_midpoints)))
    drawn = midpoints[shapes, 0] + (cells - 0.5) * (midpoints[shapes, 1] - midpoints[shapes, 0])
    return _Curves(*(own.astype(np.float32) for own in (_SLOPES[shapes], _CEILINGS[shapes], _SHIFTS[shapes], drawn)))


def _draw(mass: _Array, rows: NDArray[np.integer], quantiles: _Array) -> _Array:
    """Where each quantile lies in its row of `mass`: 2.5 is the middle of column 2."""
    # With each row scaled to 1 and the rows laid end to end, one search serves all the draws.
    cumulative = np.append(0, np.cumsum(mass / mass.sum(axis=1, keepdims=True)))
    places: _Array = np.interp(rows + quantiles, cumulative, np.arange(len(cumulative))) - rows * mass.shape[1]
    return places
