"""The names under which a metric reports an estimate."""

import math
from collections.abc import Sized

from ..core.stats import Estimate


def with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def headline_figures(name: str, estimate: Estimate, missing: Sized | None) -> dict[str, float]:
    """A task's first figures. Inspect View's header shows five, and about eight letters of each name."""
    return {
        name: estimate.value,
        "stderr": estimate.stderr,
        "ci_low": estimate.low,
        "ci_high": estimate.high,
        "missing": math.nan if missing is None else len(missing),
        **with_interval(name, estimate),
    }
