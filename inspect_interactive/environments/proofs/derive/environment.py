"""The rules of the `derive` track."""

from collections.abc import Mapping

from ....core import Action, ActionSpec, Brief, Environment, Observation, Outcome, Param, Player, Spec
from ....core.options import LEVELS, one_of, whole
from ....core.services import Service, Services
from ....services.maths import ALGEBRA, compute
from .catalogue import KINDS, draw, pose
from .claims import MAX_PARTS, is_answer, rule_on
from .players import PLAYERS

BUDGET = 6
"""Five replies of three kinds tell at most 3^5 answers apart, and every kind and level has thousands."""

_RULES = f"""\
Solve the problem below. A judge holds a full derivation, and will check your claims about the intermediate quantities.

A claim is an equation or an inequality (=, !=, <, <=, >, >=), or has the form "a divides b" for whole numbers. Its \
sides combine rational numbers and the quantities with + - * / and small whole powers, as in "2*U + V^2 >= 7/3". Up to \
{MAX_PARTS} claims may be joined by "and". The reply is yes (all are true), no (all are false), both (some are true \
and some false) or irrelevant (one of them involves no quantity). The judge compares exactly, and a claim that \
divides by zero is false. The final answer has no name, so a claim cannot mention it.

The answer is a rational number and must be exact: a rounded decimal is wrong. You need not finish the arithmetic, \
here or in a claim: an expression such as (3^40 - binomial(20, 7))/5! is read as its value. Write out every term \
in numbers, with no sum sign, dots or names of quantities. After a wrong answer, play goes on."""

_ACTIONS = (
    ActionSpec("check", "Have the judge rule on a claim.", (Param("claim", "The claim.", max_length=1000),)),
    ActionSpec("submit", "Give your answer.", (Param("answer", "An exact expression.", max_length=1000),), final=True),
)


class Derive(Environment):
    """A generated problem of a given `kind` and `level`."""

    family = "proofs.derive"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        self.kind = one_of("kind", spec.params["kind"], KINDS)
        self.level = whole("level", spec.params["level"], LEVELS[0], LEVELS[-1])
        self.givens = draw(self.kind, self.level, self.rng("secret"))
        self.problem = pose(self.kind, self.level, self.givens)
        self._solved = False

    def brief(self) -> Brief:
        return Brief(
            _RULES,
            _ACTIONS,
            Observation(f"Problem: {self.problem.statement}"),
            budget=BUDGET,
            public={"kind": self.kind, "level": self.level, "givens": self.givens},
            last_turn="answer_only",
        )

    async def step(self, action: Action) -> Observation:
        if action.name == "check":
            values = {name: str(value) for name, value in self.problem.values.items()}
            verdict = await compute(self.services, rule_on, action.args["claim"], values)
            return Observation(verdict, {"verdict": verdict})
        self._solved = await compute(self.services, is_answer, action.args["answer"], str(self.problem.answer))
        return Observation("Correct." if self._solved else "Incorrect.", {"correct": self._solved})

    def outcome(self) -> Outcome:
        return Outcome("solved" if self._solved else None, self.problem.derivation)

    def local_services(self) -> Mapping[str, Service]:
        return ALGEBRA

    def sibling(self) -> Spec:
        # Another kind, so that the earlier game is no worked example.
        kind = self.rng("sibling").choice([kind for kind in KINDS if kind != self.kind])
        return self.make_spec(self.spec.seed, "sibling", kind=kind, level=min(self.level, 2))

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return PLAYERS
