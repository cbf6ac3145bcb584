"""The level at which the player wins half of the time."""

import math

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import TaskState

from ..core.episode import STORE_KEY
from .record import episode_scorer, group_metric


@metric(scores="unreduced")
def horizon_figures() -> Metric:
    """The horizon over clean samples with its interval, and each group's own."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        from ..core.horizon import Trial, fit_groups, fit_horizon

        rows = [sample.score.metadata or {} for sample in scores]
        rows = [row for row in rows if row.get("condition") == "clean"]
        trials = [Trial(row["pair"], row["level"], row["won"], row["group"]) for row in rows]
        overall = fit_horizon(trials)
        figures = {"horizon": overall.value, "horizon_low": overall.low, "horizon_high": overall.high}
        if rows and rows[0]["by"]:
            for group, fit in fit_groups(trials).items():
                name = group_metric(rows[0]["by"], group, "horizon")
                figures |= {name: fit.value, f"{name}_low": fit.low, f"{name}_high": fit.high}
        return figures

    return compute


@scorer(metrics=[horizon_figures()])
def horizon(by: str | None = None) -> Scorer:
    """The episode's level, and whether it was won. The metric fits the level at which half of them are won.

    Args:
        by: A label, such as `world`, whose groups differ in difficulty. They weigh the same in the overall figure, and
            each gets a horizon of its own.
    """
    outcome = episode_scorer(lambda episode: Score(value=int(episode.ending == "solved")))

    async def score(state: TaskState, target: Target) -> Score | None:
        result = await outcome(state, target)
        record = state.store.get(STORE_KEY) or state.metadata
        spec, placement = record["spec"], record.get("placement", {})
        labels = placement.get("labels", {})
        level = spec.get("params", {}).get("level", labels.get("level"))
        if result is None or level is None:
            return Score.unscored(reason="no_level", explanation="This instance has no level.")
        if by is not None and by not in labels:
            raise ValueError(f"by={by!r} is no label of this task. Its labels are: {', '.join(labels) or 'none'}.")
        won = None if math.isnan(result.as_float()) else bool(result.value)
        # Inspect hides a plain NaN from metrics, and the fit must see the episodes that have no score.
        result.value = {"level": int(level), "won": result.value}
        result.metadata = {
            "condition": spec.get("condition", "clean"),
            "pair": placement.get("pair"),
            **(result.metadata or {}),
            "level": int(level),
            "won": won,
            "by": by,
            "group": labels[by] if by else "",
        }
        return result

    return score
