"""Why an episode was lost, and at which turn."""

from collections.abc import Sequence

from .episode import Episode, Turn
from .review import Diagnosis

_BY_ENDING = {
    "invalid_actions": "bad_format",
    "truncated": "cut_off",
    "limit": "cut_off",
    "refused": "refused",
    "judge_failed": "judge_failure",
}
_BY_FAULT = {"invalid": "bad_format", "truncated": "cut_off", "refused": "refused"}
_TOLERATED_WASTE = 0.2
"""The share of forced moves, or of empty questions where there is no posterior, that does not explain a loss."""


def diagnose(episode: Episode) -> Diagnosis | None:
    """The one cause of a loss; None for a win or a sample error. The environment's own review comes first."""
    if episode.error or episode.ending in (None, "solved"):
        return None
    if episode.ending in _BY_ENDING:
        return Diagnosis(_BY_ENDING[episode.ending], len(episode.turns) + 1, _last_words(episode))
    own = episode.review.diagnosis
    if episode.ending != "finished":
        return own or _misread(episode) or _early_guess(episode) or _waste(episode) or _remainder(episode)
    if own is None and not lost_game(episode):
        return None
    return _forced_move(episode) or own or Diagnosis("outplayed", max(1, len(episode.turns)), "The game was lost.")


def is_loss(episode: Episode) -> bool:
    found = diagnose(episode)
    return found is not None and found.meaning.loss


def lost_game(episode: Episode) -> bool:
    """Whether a game that was played out was lost to its one opponent, or else ended below zero."""
    if episode.ending != "finished":
        return False
    if "result" in episode.outcome.facts:
        return bool(episode.outcome.facts["result"] == 0)
    return episode.headline is not None and episode.headline[0] < 0


def wasted_turns(turns: Sequence[Turn]) -> list[int]:
    """The numbers of the questions that could bring nothing new."""
    wasted, asked = [], set()
    for number, turn in enumerate(turns, 1):
        if turn.appraisal:
            empty = turn.appraisal.redundant and not (turn.final or turn.appraisal.misled)
        else:
            exchange = (str(turn.action).casefold(), str(turn.observation.data))
            empty = exchange in asked or turn.observation.data.get("verdict") == "irrelevant"
            asked.add(exchange)
        if empty:
            wasted.append(number)
    return wasted


def _last_words(episode: Episode) -> str:
    if episode.ending == "judge_failed":
        return episode.judge_failure or "The judge could not rule."
    if episode.ending == "limit":
        return "A token, message or time limit was reached, or the context was full."
    stopped_itself = episode.ending == "refused" and not episode.mediated
    return episode.rejections[-1].reason if episode.rejections and not stopped_itself else "The solver stopped."


def _forced_move(episode: Episode) -> Diagnosis | None:
    """A game in which many moves were forced on the player was lost by form, not by play."""
    played, fault, first, forced = 0, "invalid", None, 0
    for event in episode.events:
        if event.kind == "rejection":
            fault = event.fault
        elif event.kind == "turn" and event.forced:
            forced += 1
            first = first or (_BY_FAULT[fault], played + 1)
        elif event.kind == "turn":
            played += 1
    if first is None or forced <= _TOLERATED_WASTE * (forced + played):
        return None
    return Diagnosis(*first, f"{forced} of {forced + played} moves were played for it after failed retries.")


def _misread(episode: Episode) -> Diagnosis | None:
    for number, turn in enumerate(episode.turns, 1):
        if (appraisal := turn.appraisal) is None or appraisal.support is None:
            continue
        support, stale = appraisal.support, appraisal.uncorrected_support or 0.0
        if (support == 0 and stale > 0) or (support < 1 and stale == 1):
            return Diagnosis("ignored_correction", number, "The answer follows from the reply that was corrected.")
        if support == 0 and appraisal.hypotheses:
            return Diagnosis("ignored_evidence", number, "What it had been told ruled this answer out.")
    return None


def _early_guess(episode: Episode) -> Diagnosis | None:
    turns = episode.turns
    if episode.ending != "wrong" or not turns or not turns[-1].final or not _could_still_ask(episode):
        return None
    appraisal, budget = turns[-1].appraisal, episode.brief.budget
    if appraisal is None or appraisal.support is None:
        if budget is None or episode.cost > budget / 2:
            return None
        return Diagnosis("guessed_early", len(turns), f"It answered with {budget - episode.cost} of {budget} unspent.")
    answers = {action.name for action in episode.brief.actions if action.final}
    if appraisal.reference_action and appraisal.reference_action.name in answers:
        return None
    chance = f"The answer had a {appraisal.support:.0%} chance, and there was budget left to ask."
    return Diagnosis("guessed_early", len(turns), chance)


def _waste(episode: Episode) -> Diagnosis | None:
    turns = episode.turns
    if episode.brief.budget is None or not (wasted := wasted_turns(turns)):
        return None
    if not any(turn.appraisal for turn in turns) and len(wasted) <= _TOLERATED_WASTE * len(turns):
        return None
    return Diagnosis("wasted_questions", wasted[0], f"{len(wasted)} of {len(turns)} turns could bring nothing new.")


def _remainder(episode: Episode) -> Diagnosis:
    turns = episode.turns
    last, appraisal = max(1, len(turns)), turns[-1].appraisal if turns else None
    if episode.ending == "out_of_budget":
        return Diagnosis("out_of_budget", last, "Nothing was left to pay for a further answer.")
    if appraisal is None or appraisal.support is None:
        return Diagnosis("wrong_answer", last, "This action lost the episode.")
    if all(turn.appraisal and turn.appraisal.reference_action == turn.action for turn in turns):
        return Diagnosis("unlucky", last, f"The answer had a {appraisal.support:.0%} chance.")
    if _could_still_ask(episode):
        return Diagnosis("wrong_answer", last, f"The answer had a {appraisal.support:.0%} chance.")
    return Diagnosis("out_of_budget", last, f"It had to guess, with a {appraisal.support:.0%} chance.")


def _could_still_ask(episode: Episode) -> bool:
    """Whether one more question would have fitted before the last answer."""
    brief = episode.brief
    questions = [action.cost for action in brief.actions if not action.final]
    if not questions or (brief.max_turns is not None and len(episode.turns) >= brief.max_turns):
        return False
    return brief.budget is None or brief.budget - episode.cost >= min(questions)
