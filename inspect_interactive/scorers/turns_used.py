"""How long the player took."""

from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, metric, scorer

from ..core.episode import Episode
from ..core.inquiry import is_lucky_win
from ..core.stats import mean
from .record import details, episode_scorer


@metric(scores="unreduced")
def turn_figures() -> Metric:
    """Mean turns and cost over clean samples that were solved or played out, and the share of invalid actions.

    Efficiency is accuracy in percent, without lucky wins, over mean turns. Tasks that cannot be solved have none.
    `mean_seconds` is the player's latency for a turn.
    """

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = details(scores)
        complete = [row for row in rows if row["ending"] in ("solved", "finished")]
        turns = mean(row["value"] for row in complete)
        figures = {"mean_turns": turns, "mean_cost": mean(row["cost"] for row in complete)}
        if all(row["solvable"] for row in rows):
            earned = mean(row["ending"] == "solved" and not row.get("lucky") for row in rows)
            figures["efficiency"] = 100 * earned / turns if turns else float("nan")
        invalid = sum(row["invalid_actions"] for row in rows)
        sent = invalid + sum(row["value"] for row in rows)
        figures["invalid_rate"] = invalid / sent if sent else float("nan")
        played = sum(row["value"] for row in rows)
        figures["mean_seconds"] = sum(row["seconds"] for row in rows) / played if played else float("nan")
        return figures

    return compute


@scorer(metrics=[turn_figures()])
def turns_used() -> Scorer:
    """The number of valid actions, the submission included."""

    def score(episode: Episode) -> Score:
        metadata = {
            "cost": episode.cost,
            "seconds": round(sum(turn.seconds for turn in episode.turns), 3),
            "invalid_actions": len(episode.rejections),
            "solvable": episode.outcome.headline is None or episode.ending == "solved",
            "lucky": is_lucky_win(episode),
        }
        return Score(value=len(episode.turns), metadata=metadata)

    return episode_scorer(score)
