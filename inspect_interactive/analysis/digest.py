"""What is kept of each sample once its episode has been read."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inspect_ai.log import EvalSample

from ..core.causes import diagnose
from ..core.environment import Ratio
from ..core.episode import Episode, Turn
from ..core.inquiry import INQUIRY_BOUNDS, INQUIRY_SHARES, inquiry_figures
from ..core.review import Diagnosis
from . import rulings
from .figures import ACCURACY, FORCED_RATE, shared_bounds
from .logs import tokens_of
from .results import Result, level_of, result_of


@dataclass(frozen=True)
class Digest:
    """A few hundred bytes. An unscored sample has no figures."""

    sample: str
    epoch: int
    result: Result
    ending: str
    """Or `error`."""
    diagnosis: Diagnosis | None = None
    measures: tuple[str, ...] = ()
    """The task's main figures, where it has its own."""
    cost: int = 0
    budget: int | None = None
    bits: tuple[float, ...] = ()
    """The uncertainty after no question, one question, and so on."""
    reference_bits: tuple[float, ...] = ()
    bankroll: Sequence[float] = ()
    """Chips won after each hand."""
    confidence: float | None = None
    twins: Sequence[str] = ()
    """The perturbations that were planned for its instance."""
    reached_false_reply: bool | None = None


def digest_sample(sample: EvalSample, episode: Episode | None, solvable: bool) -> Digest:
    digest = digest_episode(episode, solvable) if episode else digest_ruling(sample)
    figures = digest.result.figures
    if figures:
        player, roles = tokens_of(sample)
        figures["player_tokens"] = player, 1
        if roles:
            figures["role_tokens"] = roles, 1
    return replace(digest, sample=str(sample.id), epoch=sample.epoch)


def digest_episode(episode: Episode, solvable: bool) -> Digest:
    place, outcome, condition = episode.placement, episode.outcome, episode.spec.condition
    figures = _figures(episode, solvable) if episode.scorable else {}
    headline = (outcome.headline or ACCURACY) if figures else None
    opponent, result = (outcome.facts.get(name) if figures else None for name in ("opponent", "result"))
    shares = (*outcome.shares, *INQUIRY_SHARES, "played_out")
    main = [episode.traits.compare_by, outcome.headline or next(iter(outcome.measures), None), *outcome.intervals]
    found = Result(place.pair, place.cluster, condition, place.labels, headline, figures, opponent, result, shares)
    bounds = shared_bounds(episode.ending) | INQUIRY_BOUNDS | outcome.bounds
    return Digest(
        f"{place.pair}-{condition}",
        1,
        replace(found, bounds=bounds, level=level_of(episode.spec.params, place.labels)),
        "error" if episode.error else episode.ending or "error",
        diagnose(episode),
        tuple(name for name in (*main, *outcome.measures.keys() & {FORCED_RATE}) if name),
        episode.cost,
        episode.brief.budget,
        _bits(episode.turns),
        episode.baseline.bits if episode.baseline else (),
        array("d", episode.review.bankroll),
        outcome.facts.get("confidence"),
        twins=place.twins,
        reached_false_reply=episode.reached_false_reply,
    )


def _figures(episode: Episode, solvable: bool) -> dict[str, Ratio]:
    turns, rejected, solved = len(episode.turns), len(episode.rejections), episode.ending == "solved"
    figures = {**episode.outcome.measures, **inquiry_figures(episode), "invalid_rate": (rejected, rejected + turns)}
    if solvable or episode.outcome.headline is None:
        figures[ACCURACY] = float(solved), 1
    else:
        figures["played_out"] = float(episode.ending in ("solved", "wrong", "finished")), 1
    if episode.ending in ("solved", "finished"):
        figures |= {"mean_turns": (turns, 1), "mean_cost": (episode.cost, episode.brief.budget is not None)}
    if (confidence := episode.outcome.facts.get("confidence")) is not None:
        figures["brier"] = (confidence - solved) ** 2, 1
    return {name: ratio for name, ratio in figures.items() if ratio[1]}


def digest_ruling(sample: EvalSample) -> Digest:
    """A sample without an episode: a ruling of `judge_audit`, or one that failed before its episode opened."""
    result, ruling = replace(result_of(sample), headline=None, figures={}), sample.store.get(rulings.STORE_KEY)
    if ruling is None or sample.error:
        return Digest("", 0, result, "error")
    if ruling["verdict"] is None:
        return Digest("", 0, result, "judge_failed", Diagnosis("judge_failure", 1, "The reply stayed unreadable."))
    right = ruling["verdict"] == sample.target
    result = replace(result, headline=ACCURACY, figures={ACCURACY: (float(right), 1)})
    wrong = Diagnosis("wrong_answer", 1, f"It ruled {ruling['verdict']}, and the right verdict is {sample.target}.")
    return Digest("", 0, result, "solved") if right else Digest("", 0, result, "wrong", wrong)


def _bits(turns: Sequence[Turn]) -> tuple[float, ...]:
    appraisals = [turn.appraisal for turn in turns if turn.appraisal]
    if not appraisals:
        return ()
    # What an answer's verdict reveals was not found out by asking.
    after = () if turns[-1].final else (appraisals[-1].bits_after,)
    return *(appraisal.bits for appraisal in appraisals), *after
