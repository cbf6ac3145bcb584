"""What the figures that every task shares are called, what they mean, and which way is better."""

import re
from typing import Literal, NamedTuple

from ..core import Traits

Direction = Literal["higher", "lower"]

ACCURACY, HORIZON, FORCED_RATE = "accuracy", "horizon", "forced_rate"


BOUNDS: dict[str, tuple[float | None, float | None]] = {
    **dict.fromkeys((ACCURACY, FORCED_RATE, "invalid_rate", "brier", "played_out"), (0, 1)),
    **dict.fromkeys(("mean_turns", "mean_cost", "mean_seconds", "player_tokens", "role_tokens"), (0, None)),
}
"""The least and the most that each can be."""


class Term(NamedTuple):
    label: str
    meaning: str
    better: Direction | None = None
    percentage: bool = False


TERMS = {
    ACCURACY: Term("Accuracy", "The share of instances that were solved.", "higher", True),
    HORIZON: Term("Horizon", "The level at which the player wins half of the time.", "higher"),
    "played_out": Term("Played to the end", "Games that no limit or forfeit cut short.", "higher", True),
    "mean_turns": Term("Turns to finish", "Valid actions, in episodes that were solved or played out.", "lower"),
    "mean_cost": Term("Budget spent to finish", "In episodes that were solved or played out.", "lower"),
    "extra_turns": Term(
        "Turns over the reference", "In wins that were no guess, where the reference won too.", "lower"
    ),
    "query_quality": Term(
        "Query quality", "How informative the questions were, against the reference's.", "higher", True
    ),
    "bits_per_query": Term("Bits per query", "Expected information. One bit halves the possible answers.", "higher"),
    "redundant": Term("Redundant queries", "Questions whose reply was certain beforehand.", "lower", True),
    "repeated": Term("Repeated queries", "Questions that had been asked before.", "lower", True),
    "queries_after_settled": Term("Queries after it was settled", "Asked when the answer was certain.", "lower"),
    "proven": Term("Answers proven", "Episodes that ended in an answer that the replies made certain.", "higher", True),
    "lucky_wins": Term("Wins that were guesses", "Wins in more doubt than the reference leaves.", "lower", True),
    "brier": Term("Brier score", "The squared error of the stated confidence. 0 is best.", "lower"),
    "contradicts_evidence": Term("Answers against the evidence", "Answers that the replies ruled out.", "lower", True),
    "invalid_rate": Term("Invalid messages", "Messages that held no legal action.", "lower", True),
    FORCED_RATE: Term("Forced moves", "Moves that the game made for the player after failed retries.", "lower", True),
    "epochs_agree": Term("Epochs with the same ending", "Between repeats of one instance.", "higher", True),
    "change": Term(
        "Change under perturbation",
        "With noise, a false reply or another disturbance, less the same instances without.",
    ),
    "player_tokens": Term("Player, per episode", "Tokens read and written.", "lower"),
    "role_tokens": Term("Judges and opponents", "Their tokens, per episode.", "lower"),
}

_HIGHER = re.compile(r"(.*_)?(accuracy|horizon)|efficiency|rating|pass_at_\d+")
_LOWER = re.compile(r"(.*_)?false_(accept|reject)|unreadable|calibration_error|mean_seconds")


def label_of(figure: str) -> str:
    return TERMS[figure].label if figure in TERMS else figure.replace("_", " ").capitalize()


def is_percentage(figure: str | None) -> bool:
    return figure in TERMS and TERMS[figure].percentage


def direction_of(figure: str, traits: Traits, compared_by: str) -> Direction | None:
    """None where nothing says which way is better, as for a rate of cooperation."""
    if figure in traits.lower_is_better or _LOWER.fullmatch(figure):
        return "lower"
    if figure == compared_by or _HIGHER.fullmatch(figure):
        return "higher"
    return TERMS[figure].better if figure in TERMS else None


def unit_of(figure: str, traits: Traits) -> str:
    if figure == HORIZON:
        return "level won half of the time"
    if figure == ACCURACY:
        return "share of instances solved"
    return traits.units.get(figure, "")
