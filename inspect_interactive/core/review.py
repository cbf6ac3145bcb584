"""What can be said of an episode once it is over: why it was lost, and which actions would have been better."""

from collections.abc import Sequence
from dataclasses import dataclass

from .actions import Action


@dataclass(frozen=True)
class Cause:
    """A kind of loss, in the words of the report."""

    label: str
    advice: str
    loss: bool = True
    """False for an ending that is neither a win nor a loss, such as rightly handing a case on."""


CAUSES = {
    "bad_format": Cause(
        "Bad format",
        "Read the rejected messages. If the model makes no tool calls, run with -T protocol=text; "
        "or fine-tune on `export --format sft`, which holds valid turns only.",
    ),
    "cut_off": Cause("Cut off", "Raise --max-tokens or the sample's limits, or lower the reasoning effort."),
    "refused": Cause("Refused or stopped", "Look for a provider's content filter, or a solver that stops early."),
    "wasted_questions": Cause(
        "Repeated or empty questions",
        "Have the model list what it already knows before it asks. "
        "`export --format dpo --cause wasted_questions` pairs each wasted question with a better one.",
    ),
    "guessed_early": Cause(
        "Guessed early",
        "Have the model check whether a second answer still fits before it submits. "
        "`export --format dpo --cause guessed_early` pairs each guess with the question to ask.",
    ),
    "ignored_evidence": Cause(
        "Ignored evidence",
        "Have the model test its answer against every reply before it submits, and give it more reasoning tokens.",
    ),
    "ignored_correction": Cause(
        "Ignored a correction",
        "Have the model restate its evidence after a correction. Train on the reference under -T perturb=revision.",
    ),
    "out_of_budget": Cause(
        "Ran out of budget",
        "Its questions told too little. Compare them with the reference's in the playback, "
        "and try a larger -T budget to see whether it then succeeds.",
    ),
    "wrong_answer": Cause(
        "Wrong answer", "The record cannot tell reasoning from evidence here. Read the playback, or try a lower level."
    ),
    "outplayed": Cause("Outplayed", "Start from the costliest turn in the playback, or try weaker opponents."),
    "unlucky": Cause("Unlucky", "Nothing to mend: its choices were as good as the reference's."),
    "judge_failure": Cause(
        "Judge failure", "These samples are unscored. Choose a judge with judge_audit, or raise its max_tokens."
    ),
}


@dataclass(frozen=True)
class Diagnosis:
    """The one cause of an episode's loss."""

    cause: str
    """A key of `CAUSES`, or a name of the environment's own."""
    turn: int
    """Counted from 1 over `Episode.turns`. One past the last where the player made no further valid action."""
    detail: str
    declared: Cause | None = None
    """The words for a cause that is not in `CAUSES`."""

    def __post_init__(self) -> None:
        if self.declared is None and self.cause not in CAUSES:
            raise ValueError(f"Give the cause {self.cause!r} its words with declared=Cause(label, advice).")

    @property
    def meaning(self) -> Cause:
        return self.declared or CAUSES[self.cause]


@dataclass(frozen=True)
class Review:
    """What only the environment can tell about an episode. Whatever it leaves out is judged by the general rules."""

    diagnosis: Diagnosis | None = None
    better_actions: dict[int, Action] | None = None
    """For each turn that was clearly a mistake, counted from 1, the action to prefer. None compares bits instead."""
    bankroll: tuple[float, ...] = ()
    """The running total of the winnings, for a game of many hands."""


def costliest_turn(losses: Sequence[float], unit: str) -> Diagnosis:
    """The diagnosis of a lost game, from what each turn gave away."""
    if not any(loss > 0 for loss in losses):
        return Diagnosis("unlucky", max(1, len(losses)), "No turn gave anything away.")
    worst = max(losses)
    return Diagnosis("outplayed", losses.index(worst) + 1, f"This turn gave away most: {worst:.4g} {unit}.")
