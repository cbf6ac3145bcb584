"""Scorers. They read the episode record, so a log can be scored again without a model."""

from .calibration import calibration
from .chess_rating import chess_rating
from .figures import inquiry, measures, payoff
from .horizon import horizon
from .robustness import robustness
from .solved import solved
from .turns_used import turns_used

__all__ = [
    "calibration",
    "chess_rating",
    "horizon",
    "inquiry",
    "measures",
    "payoff",
    "robustness",
    "solved",
    "turns_used",
]
