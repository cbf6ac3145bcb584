"""Who answers the probes: a judge who holds one secret, or one who fixes none."""

import random
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

import numpy as np

from ...core.seeds import stream
from .budgets import stored_calibration
from .calibration import Stuck, Unsolvable, budget_of, cost_of, draw_secret, walk
from .game import DeductionGame, Evidence, Query
from .telling import FIXED_SECRET

_MOST_TIE_BREAKS = 20


class GameJudge(ABC):
    terms: str
    """What the rules say of the secret."""
    budget: int
    secret: int
    """A hypothesis that fits every reply so far."""

    @abstractmethod
    def __init__(self, game: DeductionGame, rng: random.Random) -> None: ...

    @abstractmethod
    def reply(self, move: Query) -> int: ...

    @abstractmethod
    def accepts(self, answer: Any) -> bool: ...


class FixedJudge(GameJudge):
    terms = FIXED_SECRET

    def __init__(self, game: DeductionGame, rng: random.Random) -> None:
        self._game = game
        self.secret, self.budget = draw_secret(game, rng), budget_of(game)

    def reply(self, move: Query) -> int:
        return self._game.reply(move, self.secret)

    def accepts(self, answer: Any) -> bool:
        return bool(answer == self._game.answer(self.secret))


class TrainingJudge(FixedJudge):
    """Avoids only the secrets that are stored as too hard. To try the reference on each would double the cost."""

    def __init__(self, game: DeductionGame, rng: random.Random) -> None:
        stored = stored_calibration(game)
        known = stored is not None and stored.overruns is not None
        self._game, self.budget = game, budget_of(game)
        self.secret = draw_secret(game, rng) if known else rng.randrange(len(game.rows))


class AdversarialJudge(GameJudge):
    """Gives the reply that leaves most answers, then most hypotheses. The budget is what the reference needs."""

    terms = (
        "What is hidden is not fixed in advance. Each reply is the least helpful one that fits these rules and all "
        "earlier replies. Your answer wins only if the replies leave no other answer possible, so a guess always loses."
    )

    def __init__(self, game: DeductionGame, rng: random.Random) -> None:
        self._game = game
        self._evidence: Evidence = ()
        self.secret = int(game.rows[0])
        for _ in range(_MOST_TIE_BREAKS):
            self._tie_break = rng.getrandbits(64)
            with suppress(Stuck):
                self.budget = cost_of(game, walk(game, self._least_helpful))
                return
        raise Unsolvable(f"In {game.entry.id} the reference cannot beat the adversarial judge.")

    def reply(self, move: Query) -> int:
        code = self._least_helpful(self._evidence, move)
        self._evidence += ((move, code),)
        self.secret = int(self._game.fitting(self._evidence)[0])
        return code

    def accepts(self, answer: Any) -> bool:
        game = self._game
        rows = game.fitting(self._evidence)
        refuting = rows[game.answers[rows] != game.goal.answer.kind.code(answer)]
        if len(refuting):
            self.secret = int(refuting[0])
        return not len(refuting)

    def _least_helpful(self, evidence: Evidence, move: Query) -> int:
        rows = self._game.fitting(evidence)
        codes, replies, hypotheses = np.unique(self._game.column(move, rows), return_inverse=True, return_counts=True)
        answers = np.unique(self._game.answers[rows], return_inverse=True)[1]
        answers_left = np.bincount(np.unique(answers * len(codes) + replies) % len(codes))
        doubt = answers_left * (len(rows) + 1) + hypotheses
        return int(stream(self._tie_break, len(rows)).choice(codes[doubt == doubt.max()].tolist()))


JUDGES: dict[str, type[GameJudge]] = {"fixed": FixedJudge, "adversarial": AdversarialJudge}
