"""The judge of the `logic` track."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Literal

import numpy as np

from ....core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Spec
from ....core.belief import Codes, FiniteBelief, Space
from ....core.offload import Recurring
from ....core.seeds import derive_seed, stream
from ....core.services import Services
from .claims import MAX_LENGTH, SYNTAX
from .clues import TERMS, choose_clues
from .kinds import puzzle_of
from .players import PLAYERS
from .puzzle import Clue, Puzzle, members


class _Candidates(Space):
    """The worlds that fit the clues."""

    def __init__(self, puzzle: Puzzle, worlds: list[int]) -> None:
        self._puzzle = puzzle
        self.worlds = worlds
        self.answers = np.arange(len(worlds))

    def replies(self, action: Action, rows: Codes) -> Codes:
        holds = self._puzzle.named(action.args) if action.name == "submit" else self._puzzle.read(action.args["claim"])
        return np.array([holds >> self.worlds[row] & 1 for row in rows], np.int64)

    def observation(self, action: Action, code: int) -> Observation:
        words = ("Wrong.", "Correct.") if action.name == "submit" else ("No.", "Yes.")
        return Observation(words[code], {"code": code})


@lru_cache(maxsize=1024)
def _clues_of(kind: str, level: int, seed: int) -> tuple[Clue, ...]:
    """An instance is built again for the reference's play, and for each perturbation."""
    return tuple(choose_clues(puzzle_of(kind, level), level, stream(seed, "clues")))


class Logic(Environment):
    """Its parameters are `kind` and `level`."""

    family = "proofs.logic"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._kind, self._level = spec.params["kind"], spec.params["level"]
        self._puzzle = puzzle = puzzle_of(self._kind, self._level)
        self._clues = _clues_of(self._kind, self._level, spec.seed)
        self._candidates = _Candidates(puzzle, members(puzzle.fitting(clue.claim for clue in self._clues)))
        self._row = self.rng("secret").randrange(len(self._candidates.worlds))
        answer = puzzle.answer(self._candidates.worlds[self._row])
        self._secret = "; ".join(f"{name}: {v if isinstance(v, str) else ', '.join(v)}" for name, v in answer.items())
        self._reading = Recurring()
        self._ending: Literal["solved", "wrong"] | None = None

    def brief(self) -> Brief:
        puzzle = self._puzzle
        paragraphs = (
            puzzle.rules,
            "\n".join(["Clues:", *(f"- {clue.sentence}" for clue in self._clues)]),
            "The clues leave several possibilities, all equally likely. You may ask a referee whether a claim is "
            "true, and are told yes or no. A claim tells you most when its truth is hard to predict.",
            puzzle.statement_form,
            SYNTAX,
        )
        claim = Param("claim", "The claim.", max_length=MAX_LENGTH)
        return Brief(
            "\n\n".join(paragraphs),
            (
                ActionSpec("ask", "Ask whether a claim is true.", (claim,)),
                ActionSpec("submit", "Give your answer. This ends the game.", puzzle.answer_params, final=True),
            ),
            budget=TERMS[self._level][2] + 1,
            public={"kind": self._kind, "level": self._level, "clues": [clue.claim for clue in self._clues]},
            last_turn="answer_only",
        )

    async def step(self, action: Action) -> Observation:
        code = int((await self._reading(self._candidates.replies, action, np.array([self._row])))[0])
        if action.name == "submit":
            self._ending = "solved" if code else "wrong"
        return self._candidates.observation(action, code)

    def outcome(self) -> Outcome:
        return Outcome(self._ending, self._secret)

    def belief(self) -> FiniteBelief:
        return FiniteBelief(self._candidates)

    def sibling(self) -> Spec:
        return replace(self.spec, seed=derive_seed(self.spec.seed, "sibling"), budget=None)

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        return ("noise", "boundary", "revision")

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
