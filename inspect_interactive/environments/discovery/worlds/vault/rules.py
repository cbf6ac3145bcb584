"""Levers shuffle hidden marbles and never reset. Pins fix a slot for good. Learn the levers, then reach a goal."""

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .....core import Rejected
from ...chains import ChainWorld, Effect, named_effect, vocabulary_size
from ...notation import Syntax, bare, parse, sections
from ...search.listing import all_chains
from ...world import Hypotheses, Model, Parts, Readings, Trials
from .marbles import CONTROL, LEVERS, Levers, Marbles

LONGEST_EXPERIMENT = 12
LONGEST_PLAN = 400


@dataclass(frozen=True)
class Vault(ChainWorld):
    goal: tuple[int, ...]
    """The marble that each slot must hold."""
    width: int
    """How many slots the gauge looks at."""
    listed: int

    resets = False
    slack = 1.4
    plan_description = "The controls that take the vault from where your experiments left it to the goal."

    @classmethod
    def at(cls, level: int, rng: random.Random) -> Self:
        steps, slots = 2 + level // 2, 4 + min(max((level - 1) // 2, level - 6), 4 + level // 5)
        goal = tuple(rng.sample(range(slots), slots))
        # Four slots have only 20 different cycles.
        listed = min(vocabulary_size(level), 3 * 2 ** (slots - 2) + 4 * (slots == 4))
        # A gauge of three reads the same for a vault and its mirror image, so no plan could be sure.
        width = 2 if slots < 8 else 4
        world = cls((), (steps - steps // 2, steps // 2), goal, width, listed)
        return replace(world, vocabulary=world.draw_vocabulary(rng))

    @property
    def size(self) -> int:
        return len(self.goal)

    def draw_vocabulary(self, rng: random.Random) -> tuple[str, ...]:
        cycles: dict[str, None] = {}
        while len(cycles) < self.listed:
            first, *rest = sorted(rng.sample(range(1, self.size + 1), rng.randint(2, min(self.size, 5))))
            cycles[f"({' '.join(map(str, [first, *rng.sample(rest, len(rest))]))})"] = None
        return tuple(cycles)

    def rules(self) -> str:
        short = ' or by name, as in "a: s2; s9; b: s4"' if self.vocabulary else ""
        goal = ", ".join(str(marble + 1) for marble in self.goal)
        return (
            f"A sealed vault has slots 1 to {self.size}, which at first hold marbles 1 to {self.size} in that order. "
            f"Its gauge looks at the marbles in slots 1 to {self.width}, counts the pairs of them in which the earlier "
            "slot holds the higher marble, and shows only whether that count is even or odd. It has two levers, and "
            f"each makes its own hidden steps in order: a makes {self.lengths[0]}, and b makes {self.lengths[1]}. "
            "A step is a cycle: (1 4 2) moves the marble in slot 1 to slot 4, that in slot 4 to slot 2, and that in "
            "slot 2 to slot 1. The levers together can bring any marbles to the gauge, in any order.\n\n"
            f"{self.listing()}\n\n"
            f"The controls p1 to p{self.size} each pin a slot, and that cannot be undone. The marble in a pinned slot "
            "never moves again. If a lever's whole effect would send another marble there, that marble goes on to "
            "where the lever would have sent the pinned one, and so on until it finds a slot that is not pinned.\n\n"
            f'An experiment is a run of up to {LONGEST_EXPERIMENT} controls, such as "abba" or "ab p3 a", after which '
            "you see the gauge. The vault never resets: each experiment goes on from where the one before it ended.\n\n"
            "Your model gives each lever's steps in order, with semicolons between them, in full, as in "
            f'"a: (1 2); (2 4 3); b: (1 3)"{short}. You must also give a plan of up to {LONGEST_PLAN} controls, or '
            f'"-" for none. It is carried out after your last experiment, and must leave marbles {goal} in slots 1 to '
            f"{self.size}. If you have pinned nothing, it is always possible to fill and pin the slots one by one, "
            "from slot 1 up."
        )

    @property
    def bits(self) -> float:
        return sum(min(steps * math.log2(self.listed), math.log2(math.factorial(self.size))) for steps in self.lengths)

    @property
    def readings(self) -> int:
        return 2

    def say(self, reading: int) -> str:
        return "odd" if reading else "even"

    def read_input(self, text: str) -> str:
        return self._controls(text, 1, LONGEST_EXPERIMENT)

    def _controls(self, text: str, fewest: int, most: int) -> str:
        text = bare(text).strip("- ")
        controls = CONTROL.findall(text)
        known = {*LEVERS, *(f"p{slot + 1}" for slot in range(self.size))}
        if CONTROL.sub("", text).strip(" ,;\n") or not fewest <= len(controls) <= most or set(controls) - known:
            raise Rejected(f"Give {fewest} to {most} controls, each of them a, b, or one of p1 to p{self.size}.")
        return " ".join("".join(c if c in LEVERS else f" {c} " for c in controls).split())

    def random_input(self, rng: random.Random) -> str:
        return "".join(rng.choices(LEVERS, k=rng.randint(1, 8)))

    def exam_input(self, rng: random.Random) -> str:
        return "".join(rng.choices(LEVERS, k=LONGEST_EXPERIMENT))

    def opening(self, rng: random.Random) -> list[str]:
        """One lever alone first, which thins out its chains before any two are tried together."""
        alone = 2 * self.size - 4
        mixed = [rng.choice(("b", "ab", "ba")) for _ in range(3 * self.budget // 4 - alone)]
        return ["a"] * alone + mixed

    def effect_of(self, step: str) -> Effect:
        return self._effect(parse(step, "moves"), ())

    def _effect(self, steps: Sequence[Syntax], vocabulary: Sequence[Effect]) -> Effect:
        effect = np.arange(self.size, dtype=np.int8)
        for step in steps:
            if step.data == "names":
                for name in step.children:
                    effect = named_effect(str(name), vocabulary)[effect]
                continue
            cycle = [int(str(slot)) - 1 for slot in step.children]
            if len(set(cycle)) < len(cycle) or not set(cycle) <= set(range(self.size)):
                raise Rejected(f"A cycle names different slots from 1 to {self.size}, with spaces between them.")
            moved = np.arange(self.size, dtype=np.int8)
            moved[cycle] = np.roll(cycle, -1)
            effect = moved[effect]
        return effect

    def predict(self, hypotheses: Hypotheses, inputs: Sequence[str]) -> Readings:
        fresh = Marbles.fresh([self.through(chains) for chains in self.chains(hypotheses)])
        # Inputs share the experiments that came before them, which are played once.
        columns = zip(*(text.split() for text in inputs), strict=False)
        shared = " ".join(runs[0] for runs in itertools.takewhile(lambda runs: len(set(runs)) == 1, columns))
        base = latest = shared, fresh.after(shared)
        readings = np.zeros((len(hypotheses), len(inputs)), int)
        for column, text in enumerate(inputs):
            done, marbles = latest if text.startswith(f"{latest[0]} ") else base
            latest = text, marbles.after(text[len(done) :])
            readings[:, column] = latest[1].gauge(self.width)
        return readings

    def write(self, parts: Parts) -> str:
        return "; ".join(f"{name}: {steps}" for name, steps in zip(LEVERS, self.written_chains(parts), strict=True))

    def read(self, text: str) -> Levers:
        chains = sections(parse(text, "moves"), LEVERS)
        return Levers([self._effect(steps, self.listed_effects) for steps in chains], self.width)

    def is_rich(self, parts: Parts) -> bool:
        """Any marbles can reach the gauge, and the slots can be filled and pinned in order from any state."""
        marbles = Marbles.fresh([self.through(chain) for chain in self.chains(np.array([parts]))])
        if len(marbles.routes(tuple(range(self.width)))) < math.perm(self.size, self.width):
            return False
        for slot in range(self.size):
            if len(marbles.routes((slot,))) < self.size - slot:
                return False
            marbles = marbles.after(f"p{slot + 1}")
        return True

    def plan(self, model: Model, inputs: Sequence[str]) -> str:
        assert isinstance(model, Levers)
        marbles, plan = model.after(" ".join(inputs)), []
        for slot, marble in enumerate(self.goal):
            pulls = marbles.routes((int(marbles.slots[0, marble]),)).get((slot,), "")
            plan.append(f"{pulls} p{slot + 1}".strip())
            marbles = marbles.after(plan[-1])
        return " ".join(plan)

    def plan_fault(self, model: Model, inputs: Sequence[str], plan: str) -> str | None:
        assert isinstance(model, Levers)
        held = model.after(" ".join([*inputs, self._controls(plan, 0, LONGEST_PLAN)])).held[0]
        return None if tuple(held) == self.goal else f"The plan leaves marbles {', '.join(map(str, held + 1))}."

    def search(self, trials: Trials, earlier: Hypotheses, seed: int) -> Hypotheses:
        # Imported here, so that a model's eval never loads the compiler.
        from .search import fitting_levers

        (a_chains, a_effects), (b_chains, b_effects) = (all_chains(self, length) for length in self.lengths)
        a, b = fitting_levers(a_effects, b_effects, self.width, trials).T
        return np.hstack([a_chains[a], b_chains[b]]).astype(int)
