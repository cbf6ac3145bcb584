"""Whether the confidence that a player states matches how often it is right."""

import math
from collections import defaultdict
from collections.abc import Sequence

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, metric, scorer

from ..core import stats
from ..core.episode import Episode
from .headline import with_interval
from .plan import missing_episodes
from .record import details, episode_scorer

BINS = 5


def confidence_bin(confidence: float) -> int:
    """A bin holds its lower edge, and the last holds 1 too."""
    return min(int(round(confidence * BINS, 9)), BINS - 1)


def calibration_error(answers: Sequence[tuple[float, bool]]) -> float:
    """The gap between mean confidence and accuracy in each of five equal bins, weighted by the bin's size."""
    gaps: dict[int, float] = defaultdict(float)
    for confidence, correct in answers:
        gaps[confidence_bin(confidence)] += confidence - correct
    return math.fsum(map(abs, gaps.values())) / len(answers) if answers else math.nan


@metric(scores="unreduced")
def calibration_figures() -> Metric:
    """Over clean samples with an answer: the Brier score, the calibration error, and confidence less accuracy."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = details(scores)
        # An episode without an answer is missing too, so that silence in doubt cannot narrow the interval.
        missing = [(row["cluster"], None) for row in missing_episodes(scores) or ()]
        brier = stats.pooled([*((row["cluster"], (row["value"], 1)) for row in rows), *missing], bounds=stats.SHARE)
        answers = [(row["confidence"], row["ending"] == "solved") for row in rows]
        return {
            **with_interval("brier", brier),
            "calibration_error": calibration_error(answers),
            "mean_confidence": stats.mean(confidence for confidence, _ in answers),
            "overconfidence": stats.mean(confidence - correct for confidence, correct in answers),
            "answers": len(answers),
        }

    return compute


@scorer(metrics=[calibration_figures()])
def calibration() -> Scorer:
    """The Brier score of the stated confidence. An episode without an answer is unscored, and counted."""

    def score(episode: Episode) -> Score:
        confidence = episode.outcome.facts.get("confidence")
        if confidence is None:
            return Score.unscored(reason="no_answer", explanation="No answer was given, so no confidence was stated.")
        correct = episode.ending == "solved"
        return Score(
            value=(confidence - correct) ** 2,
            explanation=f"{confidence:.0%} confident, and {'right' if correct else 'wrong'}.",
            metadata={"confidence": confidence},
        )

    return episode_scorer(score)
