"""A game in the words of one telling: its rules and tools, and the way between actions and moves."""

from functools import lru_cache
from typing import Any, Self

import numpy as np

from ...core import Action, ActionSpec, Brief, Observation, Param, Rejected
from ...core.belief import Codes, Space
from .game import DeductionGame, Query, load_game
from .model import Arg
from .words import PLAIN, SETTINGS, Vocabulary

SUBMIT = "submit"
ANSWER_COST = 1
FIXED_SECRET = "What is hidden was drawn at random from all that these rules allow, and stays the same throughout."


@lru_cache(maxsize=512)
def _vocabulary(words: tuple[tuple[str, str], ...], telling: str) -> Vocabulary:
    return Vocabulary(dict(words), telling)


class Telling(Space):
    """All of it is public."""

    def __init__(self, game: DeductionGame, name: str = PLAIN) -> None:
        self.game, self.name = game, name
        self.answers = game.answers
        self.say = _vocabulary(tuple(game.mechanism.words.items()), name)
        self._keys = {self.say.identifier(probe.name): key for key, probe in game.probes.items()}
        self._latest: tuple[Action, Query] | None = None

    @classmethod
    def of(cls, brief: Brief) -> Self:
        """The telling that a brief describes."""
        public = brief.public
        return cls(load_game(public["game"], public["level"], public["variant"]), public["telling"])

    @property
    def public(self) -> dict[str, Any]:
        game = self.game
        return {"game": game.entry.id, "level": game.level, "variant": game.variant, "telling": self.name}

    def rules(self, terms: str = FIXED_SECRET) -> str:
        """`terms` says how the secret is chosen."""
        parts = (SETTINGS.get(self.name), self.game.world.rules, terms, self.game.goal.question)
        return self.say("\n\n".join(part for part in parts if part))

    def actions(self) -> tuple[ActionSpec, ...]:
        say = self.say
        probes = [
            ActionSpec(
                say.identifier(probe.name),
                say(f"{probe.description} {probe.only_if[1]}" if probe.only_if else probe.description),
                tuple(map(self._param, probe.args)),
                probe.cost,
            )
            for probe in self.game.probes.values()
        ]
        answer = (self._param(self.game.goal.answer),)
        return (*probes, ActionSpec(SUBMIT, "Give your one answer. This ends the game.", answer, ANSWER_COST, True))

    def read_move(self, action: Action) -> Query:
        """Raises `Rejected`."""
        # The judge and the posterior each read the same action. Threads may share a telling, hence the local name.
        if (latest := self._latest) and latest[0] is action:
            return latest[1]
        key = self._keys[action.name]
        probe = self.game.probes[key]
        move = Query(key, tuple(self._read(arg, action) for arg in probe.args))
        if probe.only_if and not self.game.legal(move):
            raise Rejected(self.say(probe.only_if[1]))
        self._latest = action, move
        return move

    def read_answer(self, action: Action) -> Any:
        """Raises `Rejected`."""
        return self._read(self.game.goal.answer, action)

    def ask(self, move: Query) -> Action:
        probe, say = self.game.probes[move.probe], self.say
        args = zip(probe.args, move.values, strict=True)
        return Action(say.identifier(probe.name), {say.identifier(a.name): a.kind.write(v, say) for a, v in args})

    def submit(self, answer: Any) -> Action:
        arg = self.game.goal.answer
        return Action(SUBMIT, {self.say.identifier(arg.name): arg.kind.write(answer, self.say)})

    def replies(self, action: Action, rows: Codes) -> Codes:
        if action.name == SUBMIT:
            return np.asarray(self.answers[rows] == self.game.goal.answer.kind.code(self.read_answer(action)))
        return self.game.column(self.read_move(action), rows)

    def observation(self, action: Action, code: int) -> Observation:
        if action.name == SUBMIT:
            return Observation("Your answer is right." if code else "Your answer is wrong.", {"code": code})
        return Observation(self.say(self.game.probes[self._keys[action.name]].reply(code)), {"code": code})

    def _param(self, arg: Arg) -> Param:
        return arg.kind.param(self.say.identifier(arg.name), self.say(arg.description), self.say)

    def _read(self, arg: Arg, action: Action) -> Any:
        name = self.say.identifier(arg.name)
        return arg.kind.read(action.args[name], name, self.say)
