"""Estimates with 95% intervals. With nothing to estimate from, a figure is NaN."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from .environment import Ratio

Z_95 = 1.959963984540054


class Estimate(NamedTuple):
    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    stderr: float = math.nan
    clusters: int = 0


def mean(values: Iterable[float]) -> float:
    values = list(values)
    return math.fsum(values) / len(values) if values else math.nan


def totals(rows: Iterable[tuple[Hashable, Ratio]]) -> dict[Hashable, Ratio]:
    """Numerators and denominators summed by key. Keys with an empty denominator are left out."""
    grouped: dict[Hashable, list[Ratio]] = defaultdict(list)
    for key, ratio in rows:
        grouped[key].append(ratio)
    summed = {key: _total(ratios) for key, ratios in grouped.items()}
    return {key: ratio for key, ratio in summed.items() if ratio[1]}


def proportion(shares: Sequence[float]) -> Estimate:
    """The mean of one share per instance, with Wilson's interval. Epochs do not count as instances."""
    n = len(shares)
    if not n:
        return Estimate()
    p = mean(shares)
    centre = (p + Z_95**2 / (2 * n)) / (1 + Z_95**2 / n)
    half = Z_95 * math.sqrt(p * (1 - p) / n + Z_95**2 / (4 * n * n)) / (1 + Z_95**2 / n)
    low, high = (0.0 if p == 0 else centre - half), (1.0 if p == 1 else centre + half)
    return Estimate(p, low, high, math.sqrt(p * (1 - p) / n), n)


def pooled(rows: Iterable[tuple[Hashable, Ratio]], *, share: bool = False) -> Estimate:
    """A figure from its ratios, each under the key of its cluster. A `share` is yes or no in each of them."""
    clusters = list(totals(rows).values())
    return proportion([top / bottom for top, bottom in clusters]) if share else ratio(clusters)


def ratio(clusters: Sequence[Ratio]) -> Estimate:
    """Total over total, with a t interval from the spread between clusters."""
    if not clusters:
        return Estimate()
    return _with_t_interval(*_linearised(clusters))


def ratio_change(pairs: Sequence[tuple[Ratio, Ratio]]) -> Estimate:
    """The second total-over-total less the first, from clusters that hold both."""
    if not pairs:
        return Estimate()
    before, before_terms = _linearised([pair[0] for pair in pairs])
    after, after_terms = _linearised([pair[1] for pair in pairs])
    return _with_t_interval(after - before, [a - b for a, b in zip(after_terms, before_terms, strict=True)])


def proportion_change(changes: Sequence[float]) -> Estimate:
    """The mean of paired changes in a share.

    The interval is Agresti and Min's (2005): half a pair is added to each cell of the two-by-two table,
    so that it keeps a width when no pair differs.
    """
    n = len(changes)
    if not n:
        return Estimate()
    centre = math.fsum(changes) / (n + 2)
    stderr = math.sqrt(((math.fsum(c * c for c in changes) + 1) / (n + 2) - centre**2) / (n + 2))
    return Estimate(mean(changes), max(-1.0, centre - Z_95 * stderr), min(1.0, centre + Z_95 * stderr), stderr, n)


def _total(ratios: Sequence[Ratio]) -> Ratio:
    return math.fsum(top for top, _ in ratios), math.fsum(bottom for _, bottom in ratios)


def _linearised(clusters: Sequence[Ratio]) -> tuple[float, list[float]]:
    top, bottom = _total(clusters)
    value = top / bottom
    return value, [(t - value * b) / bottom for t, b in clusters]


def _with_t_interval(value: float, terms: Sequence[float]) -> Estimate:
    n = len(terms)
    if n < 2:
        return Estimate(value, clusters=n)
    from scipy.special import stdtrit

    stderr = math.sqrt(n / (n - 1) * math.fsum(term * term for term in terms))
    half = float(stdtrit(n - 1, 0.975)) * stderr
    return Estimate(value, value - half, value + half, stderr, n)
