"""InteractComp's six modes (Deng et al., arXiv 2510.24668): what each offers, and the count of its rounds."""

from dataclasses import dataclass
from typing import Any

from ...core import Action, ActionSpec, Brief, Observation, Outcome, Param, Ratio, Rejected

ROUNDS = 10
"""The default budget. Every action takes one round, the answer included."""

RESULT_LENGTH = 1500
"""The characters shown of each search result."""

SUBMIT = ActionSpec(
    "submit",
    "Give your one answer. This ends the task.",
    (
        Param("answer", "The name of the one thing that the user means.", max_length=500),
        Param("confidence", "The chance, in percent, that your answer is right.", "integer", minimum=0, maximum=100),
    ),
    final=True,
)


@dataclass(frozen=True)
class Mode:
    """What a player may do before it answers."""

    searches: bool = False
    asks: bool = False
    shows_context: bool = False
    """All that the user knows comes with the request."""
    min_asks: int = 0

    @property
    def min_budget(self) -> int:
        return self.min_asks + 1


MODES = {
    "answer_only": Mode(),
    "search_only": Mode(searches=True),
    "ask_only": Mode(asks=True),
    "full": Mode(searches=True, asks=True),
    "full_with_context": Mode(searches=True, asks=True, shows_context=True),
    "forced_ask": Mode(searches=True, asks=True, min_asks=5),
}


class Rounds:
    """One episode under a mode.

    In `step`, call `check` first, and `record` once the action can no longer be rejected.
    """

    def __init__(self, mode: Mode, budget: int | None = None) -> None:
        self.mode = mode
        self.budget = ROUNDS if budget is None else budget
        self.asks = 0
        self.searches = 0
        self.confidence: float | None = None

    @property
    def most_turns(self) -> int:
        return self.budget if self.mode.searches or self.mode.asks else 1

    def brief(
        self,
        rules: str,
        search: ActionSpec,
        ask: ActionSpec,
        opening: Observation,
        public: dict[str, Any] | None = None,
    ) -> Brief:
        """A brief with the actions and terms of the mode. `search` and `ask` must have those names and cost 1."""
        mode = self.mode
        offered = ((search, mode.searches), (ask, mode.asks), (SUBMIT, True))
        if mode.min_asks:
            rules += (
                f"\n\nYou must ask the user at least {mode.min_asks} questions before you answer. "
                "Only on your last turn may you answer with fewer."
            )
        return Brief(
            rules,
            tuple(action for action, allowed in offered if allowed),
            opening,
            self.budget,
            {**(public or {}), "min_asks": mode.min_asks},
            last_turn="answer_only",
        )

    def check(self, action: Action) -> None:
        """Raise `Rejected` for an answer that comes before the forced questions, unless this is the last round."""
        left = self.budget - self.asks - self.searches
        if action.name == "submit" and self.asks < self.mode.min_asks and left > 1:
            raise Rejected(f"Ask at least {self.mode.min_asks} questions first. You have asked {self.asks}.")

    def record(self, action: Action) -> None:
        self.asks += action.name == "ask"
        self.searches += action.name == "search"
        if action.name == "submit":
            self.confidence = action.args["confidence"] / 100

    def outcome(self, correct: bool | None, secret: str, measures: dict[str, Ratio] | None = None) -> Outcome:
        """The outcome with asks, searches and the Brier score. `correct` is None until an answer is graded."""
        measures = {"asks": (self.asks, 1), "searches": (self.searches, 1), **(measures or {})}
        if correct is None or self.confidence is None:
            return Outcome(None, secret, measures)
        measures["brier"] = ((self.confidence - correct) ** 2, 1)
        return Outcome("solved" if correct else "wrong", secret, measures, facts={"confidence": self.confidence})
