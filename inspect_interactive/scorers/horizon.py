"""The level at which the player wins half of the time."""

import math

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import TaskState

from ..core.episode import STORE_KEY
from ..core.stats import Estimate
from .headline import headline_figures, with_interval
from .plan import missing_episodes
from .record import episode_scorer
from .solved import answer_of


@metric(scores="unreduced")
def horizon_figures() -> Metric:
    """The horizon over clean samples with its interval, and what is known of each group's own."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        from ..core.horizon import Trial, fit_with_unplaced

        rows = [sample.score.metadata or {} for sample in scores]
        rows = [row for row in rows if row.get("condition") == "clean"]
        trials = [Trial(row["pair"], row["level"], row["won"], row["group"]) for row in rows]
        # An episode that failed never reaches a metric. Another epoch of its instance may tell its level.
        unseen, known = missing_episodes(scores) or [], {trial.instance: trial for trial in trials}
        missing = [*unseen, *(row for row in rows if row["won"] is None)]
        trials += [known[row["pair"]]._replace(won=None) for row in unseen if row["pair"] in known]
        unplaced = len({row["pair"] for row in unseen} - known.keys())

        def estimate(own: list[Trial]) -> Estimate:
            fit = fit_with_unplaced(own, unplaced)
            return Estimate(fit.value, fit.low, fit.high, fit.stderr)

        figures = headline_figures("horizon", estimate(trials), missing)
        for group in sorted({trial.group for trial in trials} - {""}):
            own = [trial for trial in trials if trial.group == group]
            # Inspect's terminal shows about eleven letters of a name, and `_low` and `_high` should be among them.
            name = group if group.isidentifier() and group not in figures else f"{rows[0]['by']}_{group}"
            figures |= {key: end for key, end in with_interval(name, estimate(own)).items() if not math.isnan(end)}
        return figures

    return compute


@scorer(metrics=[horizon_figures()])
def horizon(by: str | None = None) -> Scorer:
    """The episode's level, and whether it was won. The metric fits the level at which half of them are won.

    Args:
        by: A label, such as `world`, whose groups differ in difficulty. They weigh the same in the overall figure, and
            each gets a horizon of its own.
    """
    outcome = episode_scorer(lambda episode: Score(value=int(episode.ending == "solved"), answer=answer_of(episode)))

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
        won = None if math.isnan(result.as_float()) else result.as_bool()
        # Inspect hides a plain NaN from metrics, and the fit must see the episodes that have no score.
        result.value = {"level": int(level), "won": math.nan if won is None else int(won)}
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

    # `inspect-interactive horizon` groups its episodes in the same way.
    vars(score)["groups_by"] = by
    return score
