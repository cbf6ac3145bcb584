"""Scorers that report named ratios, as total over total across clean samples."""

from collections.abc import Mapping, Sequence
from typing import Any

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, metric, scorer

from ..core import stats
from ..core.environment import Ratio
from ..core.episode import Episode
from ..core.inquiry import INQUIRY_SHARES, inquiry_figures
from .explanation import explain, explain_inquiry
from .record import details, episode_scorer, group_metric


@metric(scores="unreduced")
def pooled_figures() -> Metric:
    """Each figure as total over total. The main ones get a clustered interval, and the first a breakdown."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = details(scores)
        main = list(dict.fromkeys(name for row in rows for name in row["main"]))
        others = sorted({name for row in rows for name in row["figures"]} - set(main))
        pooled: dict[str, float] = {}
        for name in main:
            estimate = _pool(rows, name)
            pooled |= {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
        pooled |= {name: _pool(rows, name).value for name in others}
        for label, value in sorted({item for row in rows if row["by_label"] for item in row["labels"].items()}):
            group = [row for row in rows if row["labels"].get(label) == value]
            pooled[group_metric(label, value, main[0])] = _pool(group, main[0]).value
        return pooled or {"samples": 0}

    return compute


def _pool(rows: Sequence[dict[str, Any]], name: str) -> stats.Estimate:
    rows = [row for row in rows if name in row["figures"]]
    share = all(name in row.get("shares", ()) for row in rows)
    return stats.pooled(((row["cluster"], row["figures"][name]) for row in rows), share=share)


def _score(
    figures: Mapping[str, Ratio], main: list[str], shares: Sequence[str], explanation: str, by_label: bool = False
) -> Score:
    top, bottom = figures.get(main[0], (0.0, 0.0))
    metadata = {"figures": {k: list(v) for k, v in figures.items()}, "main": main, "by_label": by_label}
    if shares:
        metadata["shares"] = list(shares)
    # The metric reads the ratios. A NaN here would drop the sample's other figures with the empty one.
    return Score(value=top / bottom if bottom else 0.0, explanation=explanation, metadata=metadata)


def _measured(episode: Episode, explanation: str) -> Score:
    outcome = episode.outcome
    if not any(bottom for _, bottom in outcome.measures.values()):
        return Score.unscored(reason="nothing_measured", explanation=explanation)
    first = outcome.headline or next(iter(outcome.measures))
    main = list(dict.fromkeys([first, *outcome.intervals]))
    return _score(outcome.measures, main, outcome.shares, explanation, by_label=outcome.headline is not None)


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
def inquiry() -> Scorer:
    """The quality of the questions and of the stopping. The value is 1 if the evidence proved the answer."""

    def score(episode: Episode) -> Score:
        figures = inquiry_figures(episode)
        if not figures:
            return Score.unscored(reason="no_posterior", explanation="No turn has an exact posterior.")
        return _score(figures, ["proven", "query_quality"], INQUIRY_SHARES, explain_inquiry(episode))

    return episode_scorer(score)
