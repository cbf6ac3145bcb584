"""One node of the decision tree: what was known, what the action was worth, and what the reference would do and why."""

import math
from typing import Any

from ...core.episode import Appraisal, Episode, Turn
from ...core.text import clip

_SAME_BITS = 0.005
"""The page shows two decimals."""


def node(episode: Episode, turn: Turn, appraisal: Appraisal) -> dict[str, Any]:
    words, names_action = _advice(episode, turn, appraisal)
    return {
        "state": _state(appraisal),
        "gain": round(appraisal.gain, 2),
        "support": appraisal.support,
        # Significant digits, so that a rare reply keeps a chance above zero.
        "branches": [[b.reply, _chance(b.probability), b.hypotheses, b.taken] for b in appraisal.branches],
        "others": appraisal.branch_count - len(appraisal.branches),
        "reference": clip(str(appraisal.reference_action), 300) if names_action else None,
        "advice": words,
    }


def _chance(probability: float) -> float:
    return float(f"{probability:.3g}") if probability < 0.99 else probability


def _state(appraisal: Appraisal) -> str:
    count, bits = appraisal.hypotheses, appraisal.bits
    if not count:
        return "no hypothesis fits the replies"
    fitting = f"{count:,} {'hypothesis' if count == 1 else 'hypotheses'}"
    if appraisal.settled:
        state = f"{fitting}, so the answer is certain" if count == 1 else f"{fitting}, all with the same answer"
    elif bits > math.log2(count) + _SAME_BITS:
        # A player may know which thing is meant before it has seen that thing's name.
        state = f"{fitting}, not all seen by name yet, so {bits:.2f} bits about the answer are missing"
    else:
        state = f"{fitting}, {bits:.2f} bits about the answer"
    return f"{state}, under a false reply" if appraisal.misled else state


def _advice(episode: Episode, turn: Turn, appraisal: Appraisal) -> tuple[str, bool]:
    """The words, and whether they follow the reference's action."""
    advised = appraisal.reference_action
    if advised is None or not appraisal.hypotheses:
        return "", False
    if advised == turn.action:
        return "The reference does the same.", False
    if episode.outcome.headline is not None:
        if turn.observation.notes.get("expected_loss", 1) < 1e-9:
            return "This is as good as the reference's choice.", False
        return "It plays for the expected score, costs included, and not for bits.", True
    if any(action.final and action.name == advised.name for action in episode.brief.actions):
        if appraisal.support == 1:
            return "This is as good as the reference's answer.", False
        if appraisal.settled:
            return "The answer is certain.", True
        return "That is a guess: it finds no question that tells more and leaves enough budget to answer.", True
    return _advised_question(turn, appraisal)


def _advised_question(turn: Turn, appraisal: Appraisal) -> tuple[str, bool]:
    best, gain = appraisal.reference_gain, appraisal.gain
    if appraisal.settled:
        return "The answer was already certain, so no question could add to it.", False
    if best > gain + _SAME_BITS:
        return f"That is worth {best:.2f} bits.", True
    if best * turn.cost > gain * appraisal.reference_cost and appraisal.reference_cost < turn.cost:
        return f"That is worth {best:.2f} bits, but costs {appraisal.reference_cost} and not {turn.cost}.", True
    if turn.final:
        return "That tells little by itself, but is a step of its plan to make the answer certain.", True
    return "This question is worth at least as much as the reference's.", False
