"""Scorers that report named ratios, as total over total across clean samples."""

from collections.abc import Mapping, Sequence
from typing import Any

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, metric, scorer

from ..core import stats
from ..core.environment import Ratio
from ..core.episode import Episode
from ..core.inquiry import INQUIRY_BOUNDS, INQUIRY_SHARES, inquiry_figures
from .explanation import explain, explain_inquiry
from .headline import headline_figures, with_interval
from .plan import missing_episodes
from .record import details, episode_scorer, group_metric


@metric(scores="unreduced")
def pooled_figures() -> Metric:
    """Each figure as total over total. The main ones get a clustered interval, and the first a breakdown."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = details(scores)
        main = list(dict.fromkeys(name for row in rows for name in row["main"]))
        others = sorted({name for row in rows for name in row["figures"]} - set(main))
        missing = None if any(row.get("partial") for row in rows) else missing_episodes(scores)
        pooled: dict[str, float] = {}
        for name in main:
            estimate = _pool(rows, name, missing or ())
            is_headline = name == main[0] and any(row["by_label"] for row in rows)
            pooled |= headline_figures(name, estimate, missing) if is_headline else with_interval(name, estimate)
        pooled |= {name: _pool(rows, name).value for name in others}
        for label, value in sorted({item for row in rows if row["by_label"] for item in row["labels"].items()}):
            group = [row for row in rows if row["labels"].get(label) == value]
            pooled[group_metric(label, value, main[0])] = _pool(group, main[0]).value
        return pooled or {"samples": 0}

    return compute


def _pool(rows: Sequence[dict[str, Any]], name: str, missing: Sequence[dict[str, str]] = ()) -> stats.Estimate:
    rows = [row for row in rows if name in row["figures"]]
    share = all(name in row.get("shares", ()) for row in rows)
    bounds = stats.widest(row.get("bounds", {}).get(name, stats.UNKNOWN) for row in rows)
    results = [(row["cluster"], row["figures"][name]) for row in rows] + [(row["cluster"], None) for row in missing]
    return stats.pooled(results, share=share, bounds=bounds)


def _score(figures: Mapping[str, Ratio], main: list[str], explanation: str, by_label: bool, **facts: Any) -> Score:
    top, bottom = figures.get(main[0], (0.0, 0.0))
    metadata = {"figures": {k: list(v) for k, v in figures.items()}, "main": main, "by_label": by_label}
    metadata |= {name: fact for name, fact in facts.items() if fact}
    # The metric reads the ratios. A NaN here would drop the sample's other figures with the empty one.
    return Score(value=top / bottom if bottom else 0.0, explanation=explanation, metadata=metadata)


def _measured(episode: Episode, explanation: str) -> Score:
    outcome = episode.outcome
    if not any(bottom for _, bottom in outcome.measures.values()):
        return Score.unscored(reason="nothing_measured", explanation=explanation)
    first = outcome.headline or next(iter(outcome.measures))
    main = list(dict.fromkeys([first, *outcome.intervals]))
    by_label = outcome.headline is not None
    return _score(outcome.measures, main, explanation, by_label, shares=list(outcome.shares), bounds=outcome.bounds)


@scorer(metrics=[pooled_figures()])
def payoff() -> Scorer:
    """What the player won, with the game's other figures."""

    def score(episode: Episode) -> Score:
        result, facts = _measured(episode, explain(episode)), episode.outcome.facts
        if "opponent" in facts and "result" in facts:
            # Here `compare` finds head-to-head results without opening the samples.
            result.metadata = {**(result.metadata or {}), "opponent": facts["opponent"], "result": facts["result"]}
        return result

    return episode_scorer(score)


@scorer(metrics=[pooled_figures()])
def measures() -> Scorer:
    """A task's own figures beside `solved`, such as partial credit or calibration."""

    def score(episode: Episode) -> Score:
        figures = episode.outcome.measures.items()
        return _measured(episode, "\n".join(f"- `{k}`: {top / n:.4g}" for k, (top, n) in figures if n))

    return episode_scorer(score)


@scorer(metrics=[pooled_figures()])
def inquiry(partial: bool = False) -> Scorer:
    """The quality of the questions and of the stopping. The value is 1 if the evidence proved the answer.

    Args:
        partial: Only some of the task's instances have an exact posterior, so a sample without a score here is not
            taken for a missing result.
    """

    def score(episode: Episode) -> Score:
        figures = inquiry_figures(episode)
        if not figures:
            return Score.unscored(reason="no_posterior", explanation="No turn has an exact posterior.")
        facts = {"shares": list(INQUIRY_SHARES), "bounds": INQUIRY_BOUNDS, "partial": partial}
        return _score(figures, ["proven", "query_quality"], explain_inquiry(episode), by_label=False, **facts)

    return episode_scorer(score)
