"""A device of hidden registers. Buttons change them, and only one shows, once, at the end."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..automaton import BUTTONS, NO_PRESS, WORDS, Automaton, final_states, read_word
from ..chains import ChainWorld, Effect, vocabulary_size
from ..notation import parse, sections
from ..search.listing import Indices, all_chains, fitting_pairs
from ..steps import Variables
from ..world import Hypotheses, Parts, Readings, Trials

BASE = 3


@dataclass(frozen=True)
class Registers(ChainWorld):
    registers: int
    listed: int

    slack = 1.5

    @classmethod
    def at(cls, level: int, rng: random.Random) -> Self:
        steps = max(2 + level // 2, 3 * level // 2 - 4)
        world = cls((), (steps - steps // 2, steps // 2), registers=3 + level // 8, listed=vocabulary_size(level))
        return replace(world, vocabulary=world.draw_vocabulary(rng))

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.registers, BASE)

    def draw_vocabulary(self, rng: random.Random) -> tuple[str, ...]:
        return self.variables.draw_steps(self.listed, rng)

    def rules(self) -> str:
        short = ' or by name, as in "a: s2; s9; b: s4"' if self.vocabulary else ""
        return (
            f"A device has the registers {', '.join(self.variables.names)}. Each holds 0 to {BASE - 1} and starts at "
            f"0. Its display shows x alone. It has two buttons, and each runs its own hidden steps in order: a runs "
            f"{self.lengths[0]}, and b runs {self.lengths[1]}. Every step matters to what the display shows.\n\n"
            f"{self.listing()}\n\n{self.variables.notation}\n\n{WORDS}\n\n"
            "Your model gives each button's steps in order, with semicolons between them, in full, as in "
            f'"a: y = y + 1; x = z; b: if y > z then z = 2"{short}.'
        )

    @property
    def readings(self) -> int:
        return BASE

    def read_input(self, text: str) -> str:
        return read_word(text)

    def random_input(self, rng: random.Random) -> str:
        return "".join(rng.choices(BUTTONS, k=rng.randint(3, 12)))

    def opening(self, rng: random.Random) -> list[str]:
        """Each button alone first, which thins out its chains before any two are tried together."""
        alone = [button * n for button, steps in zip(BUTTONS, self.lengths, strict=True) for n in range(1, 2 * steps)]
        return alone + [self.random_input(rng) for _ in range(3 * self.budget // 4 - len(alone))]

    def effect_of(self, step: str) -> Effect:
        return self.variables.effect(parse(step, "steps"), ())

    def predict(self, hypotheses: Hypotheses, inputs: Sequence[str]) -> Readings:
        following = [self.through(chains) for chains in self.chains(hypotheses)]
        return np.take(self.variables.values["x"], final_states(following, inputs))

    def write(self, parts: Parts) -> str:
        return "; ".join(f"{name}: {steps}" for name, steps in zip(BUTTONS, self.written_chains(parts), strict=True))

    def read(self, text: str) -> Automaton:
        chains = sections(parse(text, "steps"), BUTTONS)
        return self._automaton([self.variables.effect(steps, self.listed_effects) for steps in chains])

    def is_rich(self, parts: Parts) -> bool:
        """It has too many different states for a device with a register fewer, once it has the steps for that."""
        automaton = self._automaton([self.through(chain)[0] for chain in self.chains(np.array([parts]))])
        return automaton.size() > min(self.variables.size // BASE, 4 * len(parts) - 3)

    def search(self, trials: Trials, earlier: Hypotheses, seed: int) -> Hypotheses:
        shows = self.variables.values["x"]
        chains, effects = {}, {}
        for button, length in zip(BUTTONS, self.lengths, strict=True):
            listed, table = all_chains(self, length)
            alone = [(word, seen) for word, seen in trials if set(word) == {button}]
            rows = _sift(shows, {button: table}, {button: np.arange(len(table))}, alone)[button]
            chains[button], effects[button] = listed[rows], table[rows]
        mixed = sorted(((word, seen) for word, seen in trials if len(set(word)) > 1), key=lambda trial: len(trial[0]))

        def sift(first: Indices, second: Indices) -> tuple[Indices, Indices]:
            rows = _sift(shows, effects, {"a": first, "b": second}, mixed)
            return rows["a"], rows["b"]

        return fitting_pairs(chains["a"], chains["b"], sift)

    def _automaton(self, effects: Sequence[Effect]) -> Automaton:
        return Automaton([effect.tolist() for effect in effects], self.variables.values["x"].tolist())


def _sift(
    shows: NDArray[Any], effects: dict[str, NDArray[Any]], rows: dict[str, Indices], trials: Trials
) -> dict[str, Indices]:
    """Of devices given by a row of effects for each button, those that fit the trials."""
    for word, seen in trials:
        states = np.zeros(1, int)
        for press in word.strip(NO_PRESS):
            states = effects[press][rows[press], states]
        fits = np.flatnonzero(shows[states] == seen)
        rows = {button: indices[fits] for button, indices in rows.items()}
    return rows


WORLD = Registers
