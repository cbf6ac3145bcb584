"""One episode of `necessity`: an answer, a pruning, and a second answer in a fresh context."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...core import (
    Action,
    ActionSpec,
    Brief,
    Cause,
    Diagnosis,
    Environment,
    Episode,
    Observation,
    Outcome,
    Param,
    Player,
    Rejected,
    Review,
    Spec,
)
from ...core.offload import offload
from ...core.perturbations.noise import noisy_reply
from ...core.services import Services
from ...core.text import code_block
from ..deduction.calibration import reference_evidence
from ..deduction.environment import Deduction
from ..deduction.game import DeductionGame, Evidence
from . import players
from .evidence import REMOVE, lines, removable, shown

_FEWEST_EXTRAS = 3
_MOST_EXTRAS = 10
_DRAWS_FOR_EACH_EXTRA = 20

_NO_QUERIES = (
    "You make no queries yourself. You are given a numbered list of queries that were made, each with its true "
    "reply. Answer from that evidence. The queries mean this:"
)
_PRUNE = (
    "Your answer is recorded. The evidence above is enough to determine the right answer, but it may hold more than "
    f"is needed. Now use {REMOVE} once. What you keep must still determine the answer, and must cease to if any one "
    "more item is taken away. You will then answer again from the rules and the kept items alone, with no memory of "
    "this conversation."
)
_REMOVE = ActionSpec(
    REMOVE,
    "Remove items from the evidence, all at once. Use it only when you are asked to.",
    (Param("numbers", "The numbers of the items to remove; an empty list keeps all.", "integers", minimum=1),),
)

_BAD_PRUNING = Cause(
    "Bad pruning", "Have the model check, for each item, whether the others settle the answer without it."
)


@dataclass(frozen=True)
class _Pruning:
    removed: list[int]
    kept: Evidence
    sufficient: bool
    minimal: bool


class Necessity(Environment):
    """Parameters as for `Deduction`, whose game and secret it takes."""

    family = "necessity.play"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self._source = Deduction(spec, services)
        self.game, self.telling, self.secret = self._source.game, self._source.telling, self._source.secret
        self.evidence = _draw_evidence(self.game, self.secret, self.rng("evidence"))
        self._right: list[bool] = []
        self._pruning: _Pruning | None = None

    def brief(self) -> Brief:
        *queries, submit = self.telling.actions()
        meanings = "\n".join(map(_meaning, queries))
        opening = shown(self.telling, self.evidence)
        return Brief(
            f"{self.telling.rules()}\n\n{_NO_QUERIES}\n{meanings}",
            (replace(submit, description="Give your answer. You are not told whether it is right."), _REMOVE),
            # The session adds noise to replies only, and here the first replies stand in the opening.
            noisy_reply(opening, self.rng("noisy opening")) if self.spec.condition == "noise" else opening,
            public=self.telling.public,
            patience=1 if self.spec.params.get("paper") else 3,
        )

    async def step(self, action: Action) -> Observation:
        pruning_is_due = bool(self._right) and self._pruning is None
        if (action.name == REMOVE) != pruning_is_due:
            raise Rejected(f"Use {REMOVE} now." if pruning_is_due else "Submit your answer now.")
        if pruning_is_due:
            self._pruning = await offload(self._prune, action.args["numbers"])
            return replace(shown(self.telling, self._pruning.kept), fresh=True)
        self._right.append(self.telling.read_answer(action) == self.game.answer(self.secret))
        return Observation(self._verdict(self._pruning) if self._pruning else _PRUNE)

    def outcome(self) -> Outcome:
        first, second = (*self._right, False, False)[:2]
        pruning = self._pruning
        minimal = pruning is not None and pruning.minimal
        measures = {
            "first_accuracy": (float(first), 1.0),
            "second_accuracy": (float(second), 1.0),
            "share_removed": (len(pruning.removed) / len(self.evidence), 1.0) if pruning else (0.0, 0.0),
            "kept_sufficient": (float(pruning is not None and pruning.sufficient), 1.0),
            "kept_minimal": (float(minimal), 1.0),
        }
        return Outcome(
            None if len(self._right) < 2 else "solved" if first and second and minimal else "wrong",
            self._source.outcome().secret,
            {**measures, "evidence_items": (float(len(self.evidence)), 1.0)},
            intervals=tuple(measures),
            facts=self.telling.public,
            shares=("first_accuracy", "second_accuracy", "kept_sufficient", "kept_minimal"),
            bounds={"share_removed": (0, 1)},
        )

    @classmethod
    def review(cls, episode: Episode) -> Review:
        """The first of the three steps that went wrong."""
        if episode.ending != "wrong":
            return Review()
        passed = {name: bool(figure) for name, (figure, _) in episode.outcome.measures.items()}
        if not passed["first_accuracy"]:
            return Review(Diagnosis("ignored_evidence", 1, "The evidence given ruled this answer out."))
        if not passed["kept_minimal"]:
            fault = "more than is needed" if passed["kept_sufficient"] else "too little to settle the answer"
            return Review(Diagnosis("bad_pruning", 2, f"It kept {fault}.", _BAD_PRUNING))
        return Review(Diagnosis("ignored_evidence", 3, "The evidence that it kept ruled this answer out."))

    def exhibit(self) -> str:
        removed = self._pruning.removed if self._pruning else []
        items = enumerate(lines(self.telling, self.evidence))
        marked = "\n".join(f"{'removed' if place in removed else 'kept   '} {line}" for place, line in items)
        return f"**Evidence**\n\n{code_block(marked)}"

    def sibling(self) -> Spec:
        return as_necessity(self._source.sibling())

    def most_turns(self) -> Mapping[str, int]:
        return {"player": 3}

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return {"reference": players.reference, "blind": players.blind, "random": players.random_pruning}

    @classmethod
    def perturbations(cls, spec: Spec) -> tuple[str, ...]:
        return ("noise", "isomorphic", "boundary")

    def _prune(self, numbers: list[int]) -> _Pruning:
        if max(numbers, default=0) > len(self.evidence):
            raise Rejected(f"The items are numbered 1 to {len(self.evidence)}.")
        removed = sorted({number - 1 for number in numbers})
        kept = tuple(item for place, item in enumerate(self.evidence) if place not in removed)
        sufficient = self.game.settled(self.game.fitting(kept))
        return _Pruning(removed, kept, sufficient, sufficient and not removable(self.game, kept))

    def _verdict(self, pruning: _Pruning) -> str:
        first, second = ("right" if right else "wrong" for right in self._right)
        kept = "sufficient and minimal" if pruning.minimal else "sufficient, but not minimal"
        return (
            f"The first answer was {first}, and the second {second}. "
            f"The kept evidence was {kept if pruning.sufficient else 'not sufficient'}."
        )


def as_necessity(spec: Spec) -> Spec:
    """The same game and secret as a spec of `Deduction`."""
    return replace(spec, family=Necessity.family, version=Necessity.version)


def _draw_evidence(game: DeductionGame, secret: int, rng: random.Random) -> Evidence:
    """What the reference asks, which is sufficient, shuffled among half as many random queries."""
    replies = dict(reference_evidence(game, secret))
    extras = min(max(len(replies) // 2, _FEWEST_EXTRAS), _MOST_EXTRAS)
    wanted = len(replies) + extras
    # A small menu may have no further query.
    for _ in range(extras * _DRAWS_FOR_EACH_EXTRA):
        if len(replies) == wanted:
            break
        move = game.random_move(rng.choice(game.entry.menu), rng)
        replies[move] = game.reply(move, secret)
    return tuple(rng.sample(list(replies.items()), len(replies)))


def _meaning(query: ActionSpec) -> str:
    params = "".join(f"\n    {param.name}: {param.description}" for param in query.params)
    return f"- {query.signature}: {query.description}{params}"
