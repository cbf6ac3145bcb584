"""Whether the player ended up right."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, metric, scorer

from ..core import stats
from ..core.episode import Episode
from ..core.text import clip
from .explanation import explain, literal
from .headline import headline_figures
from .plan import missing_episodes, planned_reducer
from .record import details, episode_scorer, group_metric
from .reducers import reduced


@metric(scores="unreduced")
def clean_accuracy() -> Metric:
    """Accuracy over clean samples with its Wilson interval, and by each of the task's groups."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        missing = missing_episodes(scores)
        rows = [*details(scores), *(missing or ())]
        if reducer := planned_reducer(scores):
            rows = reduced(rows, reducer)
        groups: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)
        for row in rows:
            for label in row.get("labels", {}).items():
                groups[label].append(row)
        return {
            **headline_figures("accuracy", _accuracy(rows), missing),
            **{group_metric(*group, "accuracy"): _accuracy(groups[group]).value for group in sorted(groups)},
        }

    return compute


def _accuracy(rows: Iterable[dict[str, Any]]) -> stats.Estimate:
    return stats.pooled(((row["pair"], (row["value"], 1) if "value" in row else None) for row in rows), share=True)


@scorer(metrics=[clean_accuracy()])
def solved() -> Scorer:
    """1 if the episode was solved, else 0. A fault of the machinery or of the judge leaves it unscored."""

    def score(episode: Episode) -> Score:
        return Score(value=int(episode.ending == "solved"), answer=answer_of(episode), explanation=explain(episode))

    return episode_scorer(score)


def answer_of(episode: Episode) -> str | None:
    """The last one given, for Inspect View."""
    answers = [clip(str(turn.action), 500) for turn in episode.turns if turn.final]
    return literal(answers[-1]) if answers else None
