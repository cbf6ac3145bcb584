"""What the figures that every task shares are called, what they mean, and which way is better."""

import re
from typing import Literal, NamedTuple

from ..core import Traits

Direction = Literal["higher", "lower"]

ACCURACY, HORIZON, FORCED_RATE = "accuracy", "horizon", "forced_rate"


_BOUNDS: dict[str, tuple[float | None, float | None]] = {
    **dict.fromkeys((ACCURACY, FORCED_RATE, "invalid_rate", "brier", "played_out"), (0, 1)),
    **dict.fromkeys(("mean_cost", "mean_seconds", "player_tokens", "role_tokens"), (0, None)),
}


def shared_bounds(ending: str | None) -> dict[str, tuple[float | None, float | None]]:
    """The least and the most that each can be. An answer is a turn, but a game may end before the player's first."""
    return _BOUNDS | {"mean_turns": (int(ending == "solved"), None)}


class Term(NamedTuple):
    label: str
    meaning: str
    percentage: bool = False


TERMS = {
    ACCURACY: Term("Accuracy", "The share of instances that were solved.", percentage=True),
    HORIZON: Term("Horizon", "The level at which the player wins half of the time."),
    "played_out": Term("Played to the end", "Games that no limit or forfeit cut short.", percentage=True),
    "mean_turns": Term("Turns to finish", "Valid actions, in episodes that were solved or played out."),
    "mean_cost": Term("Budget spent to finish", "In episodes that were solved or played out."),
    "extra_turns": Term("Turns over the reference", "In wins that were no guess, where the reference won too."),
    "query_quality": Term(
        "Query quality", "How informative the questions were, against the reference's.", percentage=True
    ),
    "bits_per_query": Term("Bits per query", "Expected information. One bit halves the possible answers."),
    "redundant": Term("Redundant queries", "Questions whose reply was certain beforehand.", percentage=True),
    "repeated": Term("Repeated queries", "Questions that had been asked before.", percentage=True),
    "queries_after_settled": Term("Queries after it was settled", "Asked when the answer was certain."),
    "proven": Term(
        "Answers proven", "Episodes that ended in an answer that the replies made certain.", percentage=True
    ),
    "lucky_wins": Term("Wins that were guesses", "Wins in more doubt than the reference leaves.", percentage=True),
    "brier": Term("Brier score", "The squared gap between stated confidence and result. It ranks nobody."),
    "contradicts_evidence": Term(
        "Answers against the evidence", "Answers that the replies ruled out.", percentage=True
    ),
    "invalid_rate": Term("Invalid messages", "Messages that held no legal action.", percentage=True),
    FORCED_RATE: Term("Forced moves", "Moves that the game made for the player after failed retries.", percentage=True),
    "epochs_agree": Term("Epochs with the same ending", "Between repeats of one instance.", percentage=True),
    "change": Term(
        "Change under perturbation",
        "With noise, a false reply or another disturbance, less the same instances without.",
    ),
    "player_tokens": Term("Player, per episode", "Tokens read and written."),
    "role_tokens": Term("Judges and opponents", "Their tokens, per episode."),
}

_MERITS = re.compile(
    r"(.*_)?(accuracy|horizon)|efficiency|rating|pass_at_\d+|played_out|proven|query_quality|bits_per_query"
)
"""Shirking tops none of these. It does top what is spent, counts of faults, and the calibration of a sure loser."""
_COSTS_AND_FAULTS = re.compile(
    r"mean_(turns|cost|seconds)|extra_turns|(player|role)_tokens|redundant|repeated|queries_after_settled|lucky_wins"
    r"|contradicts_evidence|(invalid|forced)_rate|brier|calibration_error|(.*_)?false_(accept|reject)|unreadable"
)


def label_of(figure: str) -> str:
    return TERMS[figure].label if figure in TERMS else figure.replace("_", " ").capitalize()


def is_percentage(figure: str | None) -> bool:
    return figure in TERMS and TERMS[figure].percentage


def direction_of(figure: str, traits: Traits, compared_by: str) -> Direction | None:
    """None for a figure that describes a player and ranks nobody, such as its turns or its rate of cooperation."""
    if figure in traits.lower_is_better:
        return "lower"
    return "higher" if figure == compared_by or _MERITS.fullmatch(figure) else None


def usual_direction(figure: str) -> Direction | None:
    """Of a figure that ranks nobody. Whoever names it in a gate wants to know whether it rose."""
    return "lower" if _COSTS_AND_FAULTS.fullmatch(figure) else None


def unit_of(figure: str, traits: Traits) -> str:
    if figure == HORIZON:
        return "level won half of the time"
    if figure == ACCURACY:
        return "share of instances solved"
    return traits.units.get(figure, "")
