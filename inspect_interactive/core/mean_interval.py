"""The score test of a mean, and the interval that inverts it.

The variance under a supposed mean is that of the likeliest distribution with that mean, which may put weight on the
results seen and on one unseen result at the edge of what is possible (Owen, Empirical Likelihood, 2001). So the
interval follows a skew, stays inside the edges, and has a width when all results agree. For yes-or-no results it is
Wilson's (1927), and for pairs of them Tango's (1998).

That distribution weighs each result by 1 / (its distance from a pole), and the pole lies at the edge or beyond it.
Both functions look below the mean; negate the results to look above it.
"""

import math
from collections.abc import Callable, Sequence


def lower_end(results: Sequence[float], edge: float, quantile: float) -> float:
    """The least mean that the test accepts, if no result can lie below `edge`."""
    mean = math.fsum(results) / len(results)
    pull = quantile**2 / (len(results) + quantile**2)
    return mean - pull * _pole_distance(results, edge, lambda distance: pull * distance)


def z_above_zero(results: Sequence[float], edge: float) -> float:
    """By how many standard errors the mean exceeds 0, if no result can lie below `edge`, which is negative."""
    mean = math.fsum(results) / len(results)
    if mean <= 1e-9 * -edge:
        return 0.0
    return math.sqrt(len(results) * mean / (_pole_distance(results, edge, lambda _: mean) - mean))


def _pole_distance(results: Sequence[float], edge: float, wanted_drop: Callable[[float], float]) -> float:
    """How far below the mean the pole lies when the reweighted results lower the mean by `wanted_drop(distance)`."""
    from scipy.optimize import brentq

    mean = math.fsum(results) / len(results)
    deviations = [result - mean for result in results]

    def excess_drop(distance: float) -> float:
        weights = [1 / (distance + deviation) for deviation in deviations]
        drop = -sum(w * deviation for w, deviation in zip(weights, deviations, strict=True)) / sum(weights)
        return drop - wanted_drop(distance)

    # A pole exactly on a result would divide by zero.
    near = max(mean - edge, -min(deviations) * (1 + 1e-12))
    if near <= 0 or excess_drop(near) <= 0:
        return max(near, 0.0)
    far = 2 * near
    while excess_drop(far) > 0:
        near, far = far, 2 * far
    return float(brentq(excess_drop, near, far, xtol=1e-12 * near))
