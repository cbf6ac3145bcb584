"""Why an answer was wrong."""

from ...core import Cause, Diagnosis
from ...core.episode import Episode

_NO_FIT = Cause(
    "Found no model that fits",
    "Its answer contradicts its own readings. Give it more reasoning tokens or a Python tool, or try a lower level.",
)
_UNTESTED = Cause(
    "Stopped testing too soon",
    "Its answer fitted its readings, and budget was left. Have it look for inputs on which a rival model differs.",
)
_MISSED = Cause(
    "Experiments missed a part",
    "Its answer fitted its readings, and little budget was left. Compare its experiments with the reference's.",
)
_BAD_PLAN = Cause("Right model, wrong plan", "Have the model play its plan through before it submits.")
_NEARLY_ALL = 0.9
"""A player who spent this share of the budget is not told that it stopped too soon."""


def diagnose(episode: Episode) -> Diagnosis:
    facts, turn = episode.outcome.facts, len(episode.turns)
    if facts["difference"] is None:
        return Diagnosis("bad_plan", turn, facts["plan_fault"], _BAD_PLAN)
    if facts["extra_misfit"] > 0:
        detail = f"Readings that it gets wrong, beyond any due to noise: {facts['extra_misfit']}. {facts['difference']}"
        return Diagnosis("no_fit", turn, detail, _NO_FIT)
    if episode.cost < _NEARLY_ALL * (episode.brief.budget or 0):
        return Diagnosis("untested_model", turn, facts["difference"], _UNTESTED)
    return Diagnosis("missed_part", turn, facts["difference"], _MISSED)
