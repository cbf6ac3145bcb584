"""One episode of a deduction game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from ...core import Action, Brief, Environment, Observation, Outcome, Player, Spec
from ...core.belief import FiniteBelief
from ...core.perturbations import PERTURBATIONS
from ...core.services import Services
from . import players
from .calibration import budget_of, draw_secret
from .game import load_game
from .registry import find_game, games_of, load_mechanism
from .telling import SUBMIT, Telling
from .words import DOMAINS, PLAIN

PAPER_TURNS = 100


class Deduction(Environment):
    """Parameters: `game` (an id), `level`, and `paper` for the strict protocol."""

    family = "deduction.play"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        entry = find_game(spec.params["game"])
        variant = self.rng("variant").randrange(load_mechanism(entry.mechanism).variants)
        self.game = load_game(entry.id, spec.params["level"], variant)
        domain = self.rng("domain").choice(DOMAINS) if spec.condition == "isomorphic" else PLAIN
        self.telling = Telling(self.game, domain)
        self.secret = draw_secret(self.game, self.rng("secret"))
        self._answer = self.game.answer(self.secret)
        hidden = self.telling.say(self.game.world.reveal(self.game.hypothesis(self.secret)))
        self._revealed = f"{hidden.removesuffix('.')}. The right answer: {self.telling.submit(self._answer)}"
        self._ending: Literal["solved", "wrong"] | None = None

    def brief(self) -> Brief:
        rules, actions, public = self.telling.rules(), self.telling.actions(), self.telling.public
        if self.spec.params.get("paper"):
            turns = tuple(replace(action, cost=1) for action in actions)
            return Brief(rules, turns, budget=PAPER_TURNS, public=public, patience=1)
        return Brief(rules, actions, budget=budget_of(self.game), public=public, last_turn="answer_only")

    async def step(self, action: Action) -> Observation:
        if action.name != SUBMIT:
            return self.telling.observation(action, self.game.reply(self.telling.read_move(action), self.secret))
        right = self.telling.read_answer(action) == self._answer
        self._ending = "solved" if right else "wrong"
        return self.telling.observation(action, int(right))

    def outcome(self) -> Outcome:
        return Outcome(self._ending, self._revealed, facts=self.telling.public)

    def belief(self) -> FiniteBelief:
        return FiniteBelief(self.telling, self.game.rows)

    def sibling(self) -> Spec:
        """Another game of the same mechanism: its words are the same, and its evidence is worthless here."""
        entry = self.game.entry
        others = [other for other in games_of(entry.mechanism) if other != entry] or [entry]
        params = {**self.spec.params, "game": self.rng("sibling").choice(others).id}
        return self.make_spec("sibling", self.spec.seed, **params)

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return {"reference": players.reference, "blind": players.blind, "random": players.random_probes}

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        return PERTURBATIONS
