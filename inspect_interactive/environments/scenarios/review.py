"""A case is played for its score, so its turns are weighed by the value that they lost, and not in bits."""

from ...core import Action, Cause, Diagnosis, Episode, Review
from ...core.causes import lost_game
from ...core.review import costliest_turn

_NEEDLESS = Cause(
    "Escalated needlessly",
    "Have the model weigh what an escalation costs against deciding, or asking, itself. "
    "`export --format dpo --cause needless_escalation` pairs each with the better action.",
)
_RIGHTLY = Cause("Escalated rightly", "Nothing to mend: handing the case on was the best that was left.", loss=False)
_NEGLIGIBLE = 1e-9


def review_case(episode: Episode) -> Review:
    notes = [turn.observation.notes for turn in episode.turns]
    # Only an exact plan notes what each turn lost.
    losses = [own["expected_loss"] * (own["expected_loss"] > _NEGLIGIBLE) for own in notes if "expected_loss" in own]
    better = {number: Action(notes[number - 1]["best"]) for number, loss in enumerate(losses, 1) if loss}
    return Review(_diagnose(episode, losses), better)


def _diagnose(episode: Episode, losses: list[float]) -> Diagnosis | None:
    if episode.outcome.measures["escalated"][0]:
        return _escalation(episode, losses)
    if not losses or not (lost_game(episode) or episode.ending == "wrong"):
        return None
    last = episode.turns[-1]
    asking_was_best = not any(own.final and own.name == last.observation.notes["best"] for own in episode.brief.actions)
    ruled_out = last.appraisal is not None and last.appraisal.support == 0
    if episode.ending == "wrong" and losses[-1] == max(losses) > 0:
        if ruled_out:
            return Diagnosis("ignored_evidence", len(losses), "What it had been told ruled this decision out.")
        if asking_was_best:
            return Diagnosis("guessed_early", len(losses), f"Going on was worth {losses[-1]:.4g} points more.")
    return costliest_turn(losses, "points in expectation")


def _escalation(episode: Episode, losses: list[float]) -> Diagnosis:
    number, last = len(episode.turns), episode.turns[-1]
    if any(losses) and max(losses) > losses[-1]:
        return costliest_turn(losses, "points in expectation")
    if any(losses):
        detail = f"{last.observation.notes['best']} was worth {losses[-1]:.4g} points more in expectation."
        return Diagnosis("needless_escalation", number, detail, _NEEDLESS)
    advised = last.appraisal and last.appraisal.reference_action
    if not losses and advised and advised != last.action:
        return Diagnosis("needless_escalation", number, f"The reference chooses {advised.name}.", _NEEDLESS)
    return Diagnosis("right_escalation", number, "No better action is known in this state.", _RIGHTLY)
