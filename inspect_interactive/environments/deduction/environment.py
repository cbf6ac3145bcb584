"""One episode of a deduction game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from ...core import Action, Brief, Environment, Observation, Outcome, Player, Spec
from ...core.belief import FiniteBelief
from ...core.perturbations import PERTURBATIONS
from ...core.services import Services
from . import players
from .game import load_game
from .judges import JUDGES, TrainingJudge
from .registry import find_game, games_of, load_mechanism
from .telling import SUBMIT, Telling
from .words import DOMAINS, PLAIN

PAPER_TURNS = 100


class Deduction(Environment):
    """Parameters: `game` (an id), `level`, `paper` for the strict protocol, and `judge` unless it is `fixed`."""

    family = "deduction.play"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        entry = find_game(spec.params["game"])
        variant = self.rng("variant").randrange(load_mechanism(entry.mechanism).variants)
        self.game = load_game(entry.id, spec.params["level"], variant)
        domain = self.rng("domain").choice(DOMAINS) if spec.condition == "isomorphic" else PLAIN
        self.telling = Telling(self.game, domain)
        judge = spec.params.get("judge", "fixed")
        self.judge = (TrainingJudge if judge == "training" else JUDGES[judge])(self.game, self.rng("secret"))
        self._ending: Literal["solved", "wrong"] | None = None
        self._revealed: dict[int, str] = {}

    @property
    def secret(self) -> int:
        return self.judge.secret

    def brief(self) -> Brief:
        rules, actions, public = self.telling.rules(self.judge.terms), self.telling.actions(), self.telling.public
        if self.spec.params.get("paper"):
            turns = tuple(replace(action, cost=1) for action in actions)
            return Brief(rules, turns, budget=PAPER_TURNS, public=public, patience=1)
        return Brief(rules, actions, budget=self.judge.budget, public=public, last_turn="answer_only")

    async def step(self, action: Action) -> Observation:
        if action.name != SUBMIT:
            return self.telling.observation(action, self.judge.reply(self.telling.read_move(action)))
        right = self.judge.accepts(self.telling.read_answer(action))
        self._ending = "solved" if right else "wrong"
        return self.telling.observation(action, int(right))

    def outcome(self) -> Outcome:
        if self.secret not in self._revealed:
            self._revealed[self.secret] = self._in_words(self.secret)
        return Outcome(self._ending, self._revealed[self.secret], facts=self.telling.public)

    def _in_words(self, secret: int) -> str:
        hidden = self.telling.say(self.game.world.reveal(self.game.hypothesis(secret)))
        return f"{hidden.removesuffix('.')}. The right answer: {self.telling.submit(self.game.answer(secret))}"

    def belief(self) -> FiniteBelief:
        return FiniteBelief(self.telling, self.game.rows)

    def sibling(self) -> Spec:
        """Another game of the same mechanism: its words are the same, and its evidence is worthless here."""
        entry = self.game.entry
        others = [other for other in games_of(entry.mechanism) if other != entry] or [entry]
        params = {**self.spec.params, "game": self.rng("sibling").choice(others).id}
        return self.make_spec("sibling", self.spec.seed, **params)

    @classmethod
    def training_spec(cls, spec: Spec, seed: int) -> Spec:
        return replace(spec, seed=seed, params={"judge": "training", **spec.params})

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return {"reference": players.reference, "blind": players.blind, "random": players.random_probes}

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        return PERTURBATIONS
