"""A hidden Boolean rule that lights a lamp."""

import random
from collections.abc import Mapping
from itertools import permutations, product
from typing import Any

import numpy as np

from ....core import Param, Rejected
from .claims import MAX_LENGTH, Claim, Worlds, read_claim, statements, where, write_claim
from .puzzle import Clue, Puzzle, pack

# By level: the switches, and the shape of the rule.
_LEVELS = {
    1: ("abcd", "P and Q"),
    2: ("abcde", "P and Q and R"),
    3: ("abcde", "P and Q and (R or S)"),
    4: ("abcdef", "P and Q and (R xor (S and T))"),
    5: ("abcdef", "P and ((Q and R and S) or (T and U))"),
}


class HiddenRule(Puzzle):
    fillers = frozenset({"the", "lamp", "is", "at"})

    def __init__(self, level: int) -> None:
        switches, shape = _LEVELS[level]
        self._shape = read_claim(shape)
        self._slots = list(statements(self._shape))
        self._settings = ["".join(digits) for digits in product("01", repeat=len(switches))]
        # A rule is known by the set of settings at which it lights the lamp.
        self._all_settings = (1 << len(self._settings)) - 1
        self._switches = {s: pack(np.array([row[i] == "1" for row in self._settings])) for i, s in enumerate(switches)}
        self._fillings = self._distinct_rules()
        self._numbers = {lit: number for number, lit in enumerate(self._fillings)}
        self.size = len(self._fillings)
        tables = np.array(list(self._fillings), np.uint64)
        self.variables = {row: pack(tables >> np.uint64(i) & np.uint64(1)) for i, row in enumerate(self._settings)}
        self.answer_params = (
            Param(
                "rule",
                f"The rule in any equivalent form, written like a claim but with the letters a to {switches[-1]} "
                "as its basic statements.",
                max_length=MAX_LENGTH,
            ),
        )
        self.rules = (
            f"A lamp is wired to the switches {', '.join(switches)}. It is lit exactly when a hidden rule holds. "
            f"The rule has the shape\n{shape}\nwhere each capital stands for a different switch, either plain "
            '("a": switch a is on) or negated ("not a"). Find the rule.'
        )
        first_alone = "1".ljust(len(switches), "0")
        self.statement_form = (
            f"A basic statement is a setting: {len(switches)} digits for the switches a to {switches[-1]} in order, "
            f'1 for on and 0 for off. It says that the lamp is lit at that setting. So "{first_alone}" '
            "says that the lamp is lit when a alone is on."
        )

    def _distinct_rules(self) -> dict[int, dict[str, Claim]]:
        rules: dict[int, dict[str, Claim]] = {}
        for chosen in permutations(self._switches, len(self._slots)):
            plain = dict(zip(self._slots, chosen, strict=True))
            # Orders that give the same plain rule give the same negated ones.
            if self._lit(_fill(self._shape, plain)) not in rules:
                for literals in product(*((switch, ["not", switch]) for switch in chosen)):
                    filling: dict[str, Claim] = dict(zip(self._slots, literals, strict=True))
                    rules.setdefault(self._lit(_fill(self._shape, filling)), filling)
        return rules

    def _lit(self, rule: Claim) -> int:
        return where(rule, self._switches.__getitem__, self._all_settings)

    def statement(self, words: tuple[str, ...]) -> Worlds | None:
        lit = self.variables.get(words[-1]) if words else None
        if lit is None:
            return None
        return {(): lit, ("lit",): lit, ("dark",): self.everything ^ lit}.get(words[:-1])

    def clue(self, rng: random.Random) -> Clue:
        first, second = rng.sample(self._settings, 2)
        clues = [
            Clue(f"The lamp is dark at {first}.", ["not", first]),
            Clue(f"The lamp is lit at {first}.", first),
            Clue(f"The lamp is lit at {first} or at {second}, or at both.", ["or", first, second]),
        ]
        return rng.choice(clues)

    def answer(self, world: int) -> dict[str, Any]:
        return {"rule": write_claim(_fill(self._shape, list(self._fillings.values())[world]))}

    def named(self, answer: Mapping[str, Any]) -> Worlds:
        rule = read_claim(answer["rule"])
        if not set(statements(rule)) <= self._switches.keys():
            raise Rejected(f"The basic statements of a rule are the letters {', '.join(self._switches)}.")
        number = self._numbers.get(self._lit(rule))
        return 0 if number is None else 1 << number


def _fill(shape: Claim, filling: Mapping[str, Claim]) -> Claim:
    return filling[shape] if isinstance(shape, str) else [shape[0], *(_fill(part, filling) for part in shape[1:])]
