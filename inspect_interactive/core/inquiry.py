"""The quality of an episode's questions and of its stopping, from the appraisals in its record.

A player must gain nothing here by stopping early or by keeping silent. So the doubt that it leaves, beyond what the
reference player leaves on the same instance, counts against it.
"""

from .environment import Ratio
from .episode import Appraisal, Episode

INQUIRY_SHARES = ("proven", "contradicts_evidence", "lucky_wins")
"""The figures that are yes or no in each episode."""
INQUIRY_BOUNDS: dict[str, tuple[float | None, float | None]] = {
    **dict.fromkeys(("query_quality", "redundant", "repeated"), (0, 1)),
    **dict.fromkeys(("bits_per_query", "queries_after_settled", "extra_turns"), (0, None)),
}


def inquiry_figures(episode: Episode) -> dict[str, Ratio]:
    """Empty where the episode has no exact posterior. Turns taken under a false reply are left out."""
    baseline = episode.baseline
    if baseline is None and not any(turn.appraisal for turn in episode.turns):
        return {}
    queries, answers = _sound(episode, final=False), _sound(episode, final=True)
    unsettled = [query for query in queries if not query.settled]
    unasked_bits = 0.0 if _stopped_as_advised(episode) else _excess_doubt(episode)
    queries_due = max(len(queries), baseline.turns - 1) if baseline and unasked_bits else len(queries)
    figures: dict[str, Ratio] = {
        "proven": (bool(answers) and answers[-1].support == 1, 1),
        "query_quality": (
            sum(query.gain for query in unsettled),
            sum(max(query.gain, query.reference_gain) for query in unsettled) + unasked_bits,
        ),
        "bits_per_query": (sum(query.gain for query in queries), queries_due),
        "redundant": (sum(query.redundant for query in queries), len(queries)),
        "repeated": (sum(query.repeated for query in queries), len(queries)),
        "queries_after_settled": (len(queries) - len(unsettled), 1),
    }
    if answers:
        figures["contradicts_evidence"] = (answers[-1].support == 0, 1)
    if episode.ending == "solved":
        lucky = is_lucky_win(episode)
        figures["lucky_wins"] = (lucky, 1)
        if baseline and baseline.solved and not lucky:
            figures["extra_turns"] = (max(0, len(episode.turns) - baseline.turns), 1)
    return {name: (float(top), float(bottom)) for name, (top, bottom) in figures.items()}


def is_lucky_win(episode: Episode) -> bool:
    """Whether the player won by a guess that the reference did not have to make."""
    answers = _sound(episode, final=True)
    if episode.ending != "solved" or not answers or answers[-1].support == 1:
        return False
    return episode.baseline is None or answers[-1].bits == 0 or _excess_doubt(episode) > 0


def _sound(episode: Episode, final: bool) -> list[Appraisal]:
    appraisals = [turn.appraisal for turn in episode.turns if turn.appraisal and turn.final == final]
    return [appraisal for appraisal in appraisals if not appraisal.misled and appraisal.hypotheses]


def _excess_doubt(episode: Episode) -> float:
    """The bits still open when the player answered or stopped, beyond those open when the reference answered."""
    reference = episode.baseline.bits if episode.baseline and episode.baseline.bits else (0.0,)
    left = reference[0]
    for turn in episode.turns:
        if turn.appraisal and not turn.appraisal.misled:
            left = turn.appraisal.bits if turn.final else turn.appraisal.bits_after
    return max(0.0, round(left - reference[-1], 9))


def _stopped_as_advised(episode: Episode) -> bool:
    """Whether the last turn was the very answer that the reference would have given there."""
    last = episode.turns[-1] if episode.turns else None
    return bool(last and last.final and last.appraisal and last.appraisal.reference_action == last.action)
