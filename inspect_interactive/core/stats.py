"""Estimates with 95% intervals, which stay in the possible range and allow for missing results.

With nothing to estimate from, a figure is NaN. So is an end of an interval that the results cannot set.
docs/scores.md gives the method.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from .environment import Ratio
from .mean_interval import lower_end, z_above_zero

ALPHA = 0.05
Z_95 = 1.959963984540054
FEWEST_CLUSTERS = 6
"""Five coins all fall one way more often than once in twenty, so fewer clusters say nothing without a known range."""
_REACH = 3
"""Where the range is not known, an unseen result may lie this many standard deviations from the mean."""


class Bounds(NamedTuple):
    """The least and the most that a figure can be in one episode."""

    low: float = -math.inf
    high: float = math.inf
    wide: bool = False
    """They lie so far beyond usual results that they only say what a missing one could have been."""


UNKNOWN = Bounds()
SHARE = Bounds(0.0, 1.0)
NOT_NEGATIVE = Bounds(low=0.0)


class Estimate(NamedTuple):
    value: float = math.nan
    """From the results that are there."""
    low: float = math.nan
    high: float = math.nan
    stderr: float = math.nan
    """Where results are missing or all agree, their spread would flatter: it is then the longer arm over 1.96."""
    clusters: int = 0


class Tally(NamedTuple):
    """One cluster: the sums of its ratios, and the numbers of its episodes with and without a result."""

    top: float
    bottom: float
    scored: float = 1
    missing: float = 0


def widest(bounds: Iterable[Sequence[Any]]) -> Bounds:
    """The bounds that hold all of these, which may be as `Outcome.bounds` states them."""
    each = [
        Bounds(-math.inf if low is None else low, math.inf if high is None else high, any(wide))
        for low, high, *wide in bounds
    ]
    lows, highs, wides = zip(*each or [UNKNOWN], strict=True)
    return Bounds(min(lows), max(highs), any(wides))


def mean(values: Iterable[float]) -> float:
    values = list(values)
    return math.fsum(values) / len(values) if values else math.nan


def totals(rows: Iterable[tuple[Hashable, Ratio]]) -> dict[Hashable, Ratio]:
    """Numerators and denominators summed by key. Keys with an empty denominator are left out."""
    return {key: (own.top, own.bottom) for key, own in tallies(rows).items()}


def tallies(rows: Iterable[tuple[Hashable, Ratio | None]]) -> dict[Hashable, Tally]:
    """The same, where None is a missing result."""
    grouped: dict[Hashable, list[Tally]] = defaultdict(list)
    for key, own in rows:
        grouped[key].append(Tally(0, 0, 0, 1) if own is None else Tally(own[0], own[1]))
    summed = {key: add(own) for key, own in grouped.items()}
    return {key: own for key, own in summed.items() if own.bottom or own.missing}


def add(parts: Iterable[Tally]) -> Tally:
    return Tally(*map(math.fsum, zip(Tally(0, 0, 0, 0), *parts, strict=True)))


def pooled(rows: Iterable[tuple[Hashable, Ratio | None]], *, share: bool = False, bounds: Bounds = UNKNOWN) -> Estimate:
    """A figure from its ratios, each under the key of its cluster. None is a missing result."""
    return estimate(list(tallies(rows).values()), share=share, bounds=bounds)


def ratio(clusters: Sequence[Ratio], bounds: Bounds = UNKNOWN) -> Estimate:
    """A figure from one ratio for each cluster."""
    return pooled(enumerate(clusters), bounds=bounds)


def proportion(shares: Sequence[float]) -> Estimate:
    """The mean of one share per instance, with Wilson's interval. Epochs do not count as instances."""
    return estimate([Tally(own, 1) for own in shares], share=True)


def estimate(clusters: Sequence[Tally], *, share: bool = False, bounds: Bounds = UNKNOWN) -> Estimate:
    """A ratio of sums. A `share` is yes or no in each episode, and its clusters weigh the same."""
    seen = [own for own in clusters if own.bottom]
    if not seen:
        return Estimate()
    bounds, results = SHARE if share else bounds, _results(seen, share)
    value, missing = _value(seen, share), any(own.missing for own in clusters)
    all_same = math.isclose(*_extremes(seen), abs_tol=1e-12)
    ends = []
    for sign, bound in ((1, bounds.low), (-1, bounds.high)):
        known = math.isfinite(bound) and not bounds.wide
        filled = _filled(clusters, bound)
        if not filled or (not known and (len(clusters) < FEWEST_CLUSTERS or (all_same and not missing))):
            ends.append(math.nan)
            continue
        limit = bound if known else _extremes(filled)[sign < 0]
        worst = [sign * own for own in _results(filled, share)]
        if share:
            end = _wilson_lower_end(mean(worst) - sign * bound, len(worst)) + sign * bound
        else:
            edge = sign * bound if known else mean(worst) - _REACH * _deviation(worst)
            end = lower_end(worst, edge, _quantile(len(worst)))
        ends.append(sign * min(sign * value, max(end, sign * limit)) + 0.0)
    return _with_stderr(value, ends[0], ends[1], results, missing)


def paired(
    pairs: Sequence[tuple[Tally, Tally]], *, share: bool = False, bounds: Bounds = UNKNOWN, margin: float = 0
) -> tuple[Estimate, float]:
    """The first figure less the second, from clusters that both were given, and the p-value of no difference.

    The interval holds 0 exactly when p is at least 0.05. Without an interval, p is 1. With a positive `margin`, p is
    that of the first leading by no more than the margin, and is under 0.05 when the interval lies above it.
    """
    firsts, seconds = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if not (add(firsts).bottom and add(seconds).bottom):
        return Estimate(), 1.0
    bounds = SHARE if share else bounds
    value = _value(firsts, share) - _value(seconds, share)
    known = math.isfinite(bounds.high - bounds.low) and not bounds.wide
    missing = any(own.missing for own in (*firsts, *seconds))
    least, most = bounds[:2] if known else _extremes([*firsts, *seconds])
    if (least == most and (known or not missing)) or (not known and len(pairs) < FEWEST_CLUSTERS):
        return Estimate(value, clusters=len(pairs)), 1.0

    def lead(ahead: Sequence[Tally], behind: Sequence[Tally]) -> tuple[float, float, list[float]]:
        """The lower end of a lead and its p-value, if every missing result goes against it."""
        ahead, behind = _filled(ahead, bounds.low), _filled(behind, bounds.high)
        if not (ahead and behind):
            return math.nan, 1.0, []
        least, most = bounds[:2] if known else _extremes([*ahead, *behind])
        own, other = _results(ahead, share), _results(behind, share)
        leads = [a - b for a, b in zip(own, other, strict=True)]
        centre = mean(leads)
        # Players who are equal could as well have differed the other way.
        reach = max(_REACH * _deviation(leads), 2 * abs(centre)) or most - least
        edge = least - most if known else max(least - most, centre - reach)
        end = max(least - most, lower_end(leads, edge, Z_95 if share else _quantile(len(leads))))
        # With k clusters that differ, no test can honestly be surer than k coins that all fall one way.
        coins = 2.0 ** (1 - sum(abs(own) > 1e-9 * (most - least) for own in leads))
        z = z_above_zero([own - margin for own in leads], edge - margin)
        p = min(1.0, max(coins, _p_value(z, None if share else len(leads))))
        return (end if coins < ALPHA else min(end, 0.0)), p, leads

    (low, p_ahead, leads), (high, p_behind, _) = lead(firsts, seconds), lead(seconds, firsts)
    # Where its first argument is NaN, so is a minimum or a maximum.
    found = _with_stderr(value, min(low, value), max(0.0 - high, value), leads or [value] * len(pairs), missing)
    return found, p_ahead if margin else min(p_ahead, p_behind)


def ratio_change(pairs: Sequence[tuple[Ratio, Ratio]], bounds: Bounds = UNKNOWN) -> Estimate:
    """The second ratio of sums less the first, from clusters that hold both."""
    return paired([(Tally(*after), Tally(*before)) for before, after in pairs], bounds=bounds)[0]


def proportion_change(changes: Sequence[float]) -> Estimate:
    """The mean of paired changes in a share."""
    return paired([(Tally(max(own, 0), 1), Tally(max(-own, 0), 1)) for own in changes], share=True)[0]


def why_no_interval(found: Estimate, missing: int = 0) -> str:
    """Why an end of the interval is NaN, in words for the reader. Empty if neither is."""
    if not (math.isnan(found.low) or math.isnan(found.high)):
        return ""
    if math.isnan(found.value):
        return "there are no results"
    if missing and found.clusters + missing >= FEWEST_CLUSTERS:
        return "a missing result could have been anything"
    if found.clusters < FEWEST_CLUSTERS:
        return f"it takes {FEWEST_CLUSTERS} independent results"
    return "all results are the same"


def _extremes(clusters: Sequence[Tally]) -> tuple[float, float]:
    figures = [own.top / own.bottom for own in clusters if own.bottom]
    return min(figures), max(figures)


def _filled(clusters: Sequence[Tally], figure: float) -> list[Tally]:
    """The clusters, if every missing episode was of the usual length and had this figure. Empty if that is infinite."""
    if not any(own.missing for own in clusters):
        return list(clusters)
    if math.isinf(figure):
        return []
    total = add(clusters)
    usual = total.bottom / total.scored
    return [Tally(own.top + own.missing * usual * figure, own.bottom + own.missing * usual) for own in clusters]


def _value(clusters: Sequence[Tally], share: bool) -> float:
    total = add(clusters)
    return mean(own.top / own.bottom for own in clusters if own.bottom) if share else total.top / total.bottom


def _results(clusters: Sequence[Tally], share: bool) -> list[float]:
    """One number for each cluster, whose mean is the figure and whose spread is its uncertainty (the delta method)."""
    if share:
        return [own.top / own.bottom for own in clusters]
    value, usual = _value(clusters, share), mean(own.bottom for own in clusters)
    return [value + (own.top - value * own.bottom) / usual for own in clusters]


def _deviation(results: Sequence[float]) -> float:
    centre = mean(results)
    return math.sqrt(math.fsum((own - centre) ** 2 for own in results) / max(1, len(results) - 1))


def _with_stderr(value: float, low: float, high: float, results: Sequence[float], missing: bool) -> Estimate:
    stderr = _deviation(results) / math.sqrt(len(results))
    if missing or stderr <= 1e-12 * max(1, abs(value)) or math.isnan(high - low):
        stderr = math.nan if math.isnan(high - low) else max(value - low, high - value) / Z_95
    return Estimate(value, low, high, stderr, len(results))


def _wilson_lower_end(share: float, n: int) -> float:
    half = Z_95 * math.sqrt(max(0.0, share * (1 - share)) / n + Z_95**2 / (4 * n * n))
    return (share + Z_95**2 / (2 * n) - half) / (1 + Z_95**2 / n)


def _quantile(clusters: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(clusters, 1 - ALPHA / 2))


def _p_value(z: float, clusters: int | None) -> float:
    """Student's for that many clusters, or the normal one for None."""
    from scipy.special import stdtr

    return math.erfc(z / math.sqrt(2)) if clusters is None else 2 * float(stdtr(clusters, -z))
