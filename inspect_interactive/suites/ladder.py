"""Which level `horizon` plays next, and when it stops."""

import math
from collections.abc import Sequence

from ..core.horizon import Horizon

_LEAST_ROUND = 5
_ASIDE = 0.12


def round_size(groups: int) -> int:
    """Instances in a round: the same number for each group."""
    return groups * math.ceil(_LEAST_ROUND / groups)


def next_level(fit: Horizon, levels: Sequence[int]) -> int:
    """A level at which a win and a loss seem about as likely, since an episode there says most about the horizon."""
    if not fit.rungs:
        # Low levels are the cheaper ones to play.
        return levels[(len(levels) - 1) // 3]
    if math.isnan(fit.value):
        # The horizon lies beyond the levels played: go halfway to that end of the ladder.
        if fit.rungs[-1].chance > 0.5:
            beyond = [level for level in levels if level > fit.rungs[-1].level]
            return beyond[(len(beyond) - 1) // 2] if beyond else levels[-1]
        beyond = [level for level in levels if level < fit.rungs[0].level]
        return beyond[len(beyond) // 2] if beyond else levels[0]
    # A little to either side, so that wins and losses stay even. That measures the slope too, which sets the width.
    ahead = 2 * sum(rung.wins for rung in fit.rungs) > sum(rung.instances for rung in fit.rungs)
    aim = 0.5 - _ASIDE if ahead else 0.5 + _ASIDE
    lower = [level for level in levels if level < fit.rungs[0].level]
    higher = [level for level in levels if level > fit.rungs[-1].level]
    if higher and (math.isnan(fit.high) or fit.rungs[-1].chance > aim):
        return higher[0]
    if lower and (math.isnan(fit.low) or fit.rungs[0].chance < aim):
        return lower[-1]
    side = [level for level in levels if (level > fit.value) == ahead] or levels
    wanted, _ = min(fit.curve, key=lambda point: abs(point[1] - aim))
    return min(side, key=lambda level: abs(level - wanted))


def is_settled(fit: Horizon, levels: Sequence[int], precision: float) -> bool:
    """The interval is narrow enough, or it lies at an end of the ladder, beyond which nothing can be played."""
    played = {rung.level for rung in fit.rungs}
    if math.isnan(fit.high):
        return levels[-1] in played and fit.low >= levels[-1] - (0 if math.isnan(fit.value) else precision)
    if math.isnan(fit.low):
        return levels[0] in played and fit.high <= levels[0] + (0 if math.isnan(fit.value) else precision)
    return fit.high - fit.low <= 2 * precision
