"""The quality of an episode's questions and of its stopping, from the appraisals in its record."""

from .environment import Ratio
from .episode import Episode

INQUIRY_SHARES = ("proven", "contradicts_evidence", "lucky_wins")
"""The figures that are yes or no in each episode."""


def inquiry_figures(episode: Episode) -> dict[str, Ratio]:
    """Empty where the episode has no exact posterior. Turns taken under a false reply are left out."""
    appraised = [(turn, turn.appraisal) for turn in episode.turns if turn.appraisal]
    if not appraised:
        return {}
    sound = [(turn, a) for turn, a in appraised if not a.misled and a.hypotheses]
    queries = [a for turn, a in sound if not turn.final]
    answers = [a for turn, a in sound if turn.final]
    unsettled = [a for a in queries if not a.settled]
    figures: dict[str, Ratio] = {
        "query_quality": (
            sum(a.gain for a in unsettled),
            sum(max(a.gain, a.reference_gain) for a in unsettled),
        ),
        "bits_per_query": (sum(a.gain for a in queries), len(queries)),
        "redundant": (sum(a.redundant for a in queries), len(queries)),
        "repeated": (sum(a.repeated for a in queries), len(queries)),
        "queries_after_settled": (len(queries) - len(unsettled), 1),
    }
    if answers:
        last = answers[-1]
        figures["proven"] = (last.support == 1, 1)
        figures["contradicts_evidence"] = (last.support == 0, 1)
        if episode.ending == "solved":
            figures["lucky_wins"] = (last.support != 1, 1)
    if episode.ending == "solved" and episode.baseline and episode.baseline.solved:
        figures["extra_turns"] = (len(episode.turns) - episode.baseline.turns, 1)
    return {name: (float(top), float(bottom)) for name, (top, bottom) in figures.items()}
