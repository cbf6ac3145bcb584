"""One seat facing a hidden world. The names below are what a new environment needs."""

from .actions import Action, ActionSpec, Param, Rejected
from .environment import Environment, Outcome, Ratio, Spec, Traits
from .episode import Episode
from .review import Cause, Diagnosis, Review
from .view import Brief, Observation, Player, View

__all__ = [
    "Action",
    "ActionSpec",
    "Brief",
    "Cause",
    "Diagnosis",
    "Environment",
    "Episode",
    "Observation",
    "Outcome",
    "Param",
    "Player",
    "Ratio",
    "Rejected",
    "Review",
    "Spec",
    "Traits",
    "View",
]
