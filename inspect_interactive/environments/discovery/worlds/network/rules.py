"""A causal network of gates with hidden nodes. The player sets switches, forces lamps, and gets noisy readings."""

import itertools
import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .....core import Rejected
from .....core.text import clip
from ...notation import EXPRESSIONS, Values, bare, evaluate, is_binary, parse, stored_modulo
from ...world import Hypotheses, Model, Parts, Readings, Trials, World

LAMPS = "pqrt"
FREE = 2
"""In a setting, a lamp that is not forced."""

_FORMS = (
    "({0} and {1}) or {2}",
    "({0} or {1}) and {2}",
    "({0} and {1}) xor {2}",
    "({0} xor {1}) and {2}",
    "({0} xor {1}) or {2}",
    "({0} and {1}) or (not u and {2})",
    "({0} and {1}) or ({0} and {2}) or ({1} and {2})",
    "{0} xor {1} xor {2}",
    "({0} and {1} and {2}) xor u xor v",
)
_MOST_SWITCHES = 12
"""The judge goes through every setting."""
_PROBES = 128
_REDRAWS_PER_NODE = 12
_LEAST_INFLUENCE = 0.12


@dataclass(frozen=True)
class Responses(Model):
    world: "Network"
    shows: NDArray[Any]
    """The reading under every setting."""

    def run(self, text: str) -> int:
        return int(self.shows[np.ravel_multi_index(self.world.setting(text), self.world.shape)])

    def difference(self, other: Self) -> str | None:
        differing = np.flatnonzero(self.shows != other.shows)
        if not differing.size:
            return None
        settings = np.array(np.unravel_index(differing, self.world.shape)).T
        return self.world.spelled(settings[(settings == FREE).sum(axis=1).argmax()].tolist())


@dataclass(frozen=True)
class Network(World):
    """Each node has four parts: its gate, and its three causes."""

    switches: int
    nodes: tuple[str, ...]
    listed: int

    exhaustive = False
    slack = 1.7

    @classmethod
    def at(cls, level: int, rng: random.Random) -> Self:
        count = max(2 + level // 3, min(3 * level // 2 - 5, 5 + 2 * level // 3))
        lamps = 2 + count // 15
        places = [(lamp + 1) * count // lamps - 1 for lamp in range(lamps)]
        hidden = (f"h{number}" for number in itertools.count(1))
        nodes = tuple(LAMPS[places.index(place)] if place in places else next(hidden) for place in range(count))
        switches = min(3 + level // 2 + level // 5, _MOST_SWITCHES)
        world = cls((), switches, nodes, listed=8 + level // 3, noise=cls.noise_at(level))
        return replace(world, vocabulary=world.draw_vocabulary(rng))

    @classmethod
    def noise_at(cls, level: int) -> float:
        return 0.04

    def draw_vocabulary(self, rng: random.Random) -> tuple[str, ...]:
        gates: dict[tuple[int, ...], str] = {}
        while len(gates) < self.listed:
            form = rng.choice(_FORMS)
            gate = form.format(
                *(name if f"not {name}" in form else rng.choice((name, f"not {name}")) for name in "uvw")
            )
            # Gates that differ only in the order of their causes count as one.
            orders = itertools.permutations(range(3))
            gates.setdefault(min(tuple(_table(gate).transpose(order).flat) for order in orders), gate)
        return tuple(gates.values())

    @cached_property
    def lamps(self) -> list[str]:
        return [node for node in self.nodes if node in LAMPS]

    @cached_property
    def names(self) -> list[str]:
        return [f"s{number + 1}" for number in range(self.switches)] + list(self.nodes)

    @cached_property
    def tables(self) -> NDArray[Any]:
        return np.array([_table(gate).ravel() for gate in self.vocabulary], np.int8)

    @property
    def shape(self) -> tuple[int, ...]:
        """A setting has the switches, then each lamp but the last, which causes nothing."""
        return (2,) * self.switches + (3,) * (len(self.lamps) - 1)

    @cached_property
    def all_settings(self) -> NDArray[Any]:
        return np.indices(self.shape, np.int8).reshape(len(self.shape), -1)

    def rules(self) -> str:
        gates = "\n".join(f"g{number}(u, v, w) = {gate}" for number, gate in enumerate(self.vocabulary, 1))
        listing = f"Every gate is one of these, and may occur more than once:\n{gates}"
        switches = "1011001010011"[: self.switches]
        short = ' or by its gate, as in "p = g2(s3, s1, s2)"' if self.vocabulary else ""
        return (
            f"A network has the switches s1 to s{self.switches} and the nodes {', '.join(self.nodes)}, each 0 or 1. "
            "The nodes are worked out in that order. Each is a hidden gate of three different causes, which are "
            f"switches or earlier nodes. Only the lamps {', '.join(self.lamps)} can be seen. Every switch and every "
            "node matters to some lamp, and each cause matters to its node.\n\n"
            f"{listing if self.vocabulary else 'You are not told from what list the gates come.'}\n\n"
            f'An experiment sets the switches in order, such as "{switches}". It may also force any lamp but the last, '
            f'as in "{switches} p=0": that lamp then ignores its causes, and later nodes get the forced value. You '
            f"see every lamp, but each reading, even a forced lamp's, is wrong with a chance of {self.noise:.0%}, "
            "independently. The fault is in the reading alone and reaches no node. Repeats are read afresh.\n\n"
            "Your model defines nodes in order, with semicolons between them. It must define each lamp, and may have "
            f'any further nodes. Give a node in full, as in "h1 = (s1 and not s2) xor s3"{short}. {EXPRESSIONS} '
            "Your model is judged free of noise, with lamps forced as well as free."
        )

    @property
    def options(self) -> tuple[int, ...]:
        causes = range(self.switches, len(self.names))
        return tuple(count for earlier in causes for count in (self.listed, earlier, earlier, earlier))

    @property
    def readings(self) -> int:
        return 1 << len(self.lamps)

    @property
    def bits_per_reading(self) -> float:
        doubt = -sum(chance * math.log2(chance) for chance in (self.noise, 1 - self.noise))
        return len(self.lamps) * (1 - doubt)

    def say(self, reading: int) -> str:
        return " ".join(f"{lamp}={reading >> bit & 1}" for bit, lamp in enumerate(self.lamps))

    def observe(self, reading: int, rng: random.Random) -> int:
        return reading ^ sum((rng.random() < self.noise) << bit for bit in range(len(self.lamps)))

    def errors(self, predicted: Readings, seen: Readings) -> NDArray[Any]:
        wrong: NDArray[Any] = np.bitwise_count(predicted ^ seen).astype(int)
        return wrong

    def setting(self, text: str) -> tuple[int, ...]:
        forceable = "".join(self.lamps[:-1])
        read = re.fullmatch(f"([01]{{{self.switches}}})((?:[{forceable}]=[01])*)", re.sub(r"[\s,]", "", bare(text)))
        forced = dict(zip(read[2][0::3], read[2][2::3], strict=True)) if read else {}
        if not read or 3 * len(forced) != len(read[2]):
            raise Rejected(
                f"An experiment is a text of exactly {self.switches} digits 0 or 1. A forced lamp may follow, as in "
                f'"p=1", once each for: {", ".join(forceable)}.'
            )
        return (*map(int, read[1]), *(int(forced.get(lamp, FREE)) for lamp in forceable))

    def spelled(self, setting: Sequence[int]) -> str:
        forced = [f"{lamp}={v}" for lamp, v in zip(self.lamps, setting[self.switches :], strict=False) if v != FREE]
        return " ".join(["".join(map(str, setting[: self.switches])), *forced])

    def read_input(self, text: str) -> str:
        return self.spelled(self.setting(text))

    def random_input(self, rng: random.Random) -> str:
        switches = [rng.randrange(2) for _ in range(self.switches)]
        return self.spelled(switches + [rng.choice((0, 1, FREE, FREE, FREE, FREE)) for _ in self.lamps[:-1]])

    def opening(self, rng: random.Random) -> list[str]:
        """Under noise, more of the budget must go on doubts that come up later."""
        return [self.random_input(rng) for _ in range(self.budget // 2)]

    def predict(self, hypotheses: Hypotheses, inputs: Sequence[str]) -> Readings:
        return self._readings(hypotheses, np.array([self.setting(text) for text in inputs], np.int8).T)

    def _readings(self, hypotheses: Hypotheses, settings: NDArray[Any], inverted: int | NDArray[Any] = -1) -> Readings:
        """`inverted` is, for each hypothesis, a part whose cause reaches its gate inverted."""
        rows = np.arange(len(hypotheses))
        values = np.zeros((len(self.names), len(rows), settings.shape[1]), np.int8)
        values[: self.switches] = settings[: self.switches, None]
        forced = dict(zip(self.lamps, settings[self.switches :], strict=False))
        for index, node in enumerate(self.nodes):
            u, v, w = (values[hypotheses[:, i], rows] ^ (i == inverted) for i in range(4 * index + 1, 4 * index + 4))
            value = self.tables[hypotheses[:, [4 * index]], 4 * u + 2 * v + w]
            values[self.switches + index] = _unless_forced(value, forced.get(node))
        readings: Readings = np.sum([values[self.names.index(lamp)] << bit for bit, lamp in enumerate(self.lamps)], 0)
        return readings

    def write(self, parts: Parts) -> str:
        def definition(gate: int, *causes: int) -> str:
            names = dict(zip("uvw", causes, strict=True))
            return re.sub(r"\b[uvw]\b", lambda found: self.names[names[found[0]]], self.vocabulary[gate])

        return "; ".join(f"{node} = {definition(*parts[4 * i : 4 * i + 4])}" for i, node in enumerate(self.nodes))

    def read(self, text: str) -> Responses:
        settings = self.all_settings.astype(int)
        values = dict(zip(self.names, settings[: self.switches], strict=False))
        forced = dict(zip(self.lamps, settings[self.switches :], strict=False))
        gates = {f"g{number}": partial(_through_gate, _table(gate)) for number, gate in enumerate(self.vocabulary, 1)}
        for step in parse(text, "steps"):
            if step.data != "assignment" or any(len(side.children) > 1 for side in step.children):
                raise Rejected('Each definition has the form "node = expression".')
            node, expression = (side.children[0] for side in step.children)
            if node in values:
                raise Rejected("A node is defined once, and a switch never.")
            value = _bits(evaluate(stored_modulo(expression, 2), values, gates), clip(node, 20))
            value = np.broadcast_to(value, settings.shape[1])
            values[str(node)] = _unless_forced(value, forced.get(node))
        if missing := [lamp for lamp in self.lamps if lamp not in values]:
            raise Rejected(f"The model does not define {missing[0]}.")
        return Responses(self, np.sum([values[lamp] << bit for bit, lamp in enumerate(self.lamps)], axis=0))

    def model(self, parts: Sequence[int]) -> Responses:
        return Responses(self, self._readings(np.array([parts]), self.all_settings)[0])

    def draw(self, rng: random.Random) -> Parts | None:
        """The wiring stays. Gates are drawn again, one at a time, while that leaves no more causes idle."""
        parts = self._wiring(rng)
        settings = np.array([self.setting(self.random_input(rng)) for _ in range(_PROBES)], np.int8).T
        idle = self._idle_causes(parts, settings)
        for _ in range(_REDRAWS_PER_NODE * len(self.nodes)):
            if not idle:
                return (
                    tuple(parts) if set(range(self.switches)) <= set(np.reshape(parts, (-1, 4))[:, 1:].flat) else None
                )
            changed, place = list(parts), 4 * rng.randrange(rng.choice(idle) // 4, len(self.nodes))
            changed[place : place + 4] = rng.randrange(self.listed), *rng.sample(parts[place + 1 : place + 4], 3)
            if len(still_idle := self._idle_causes(changed, settings)) <= len(idle):
                parts, idle = changed, still_idle
        return None

    def _wiring(self, rng: random.Random) -> list[int]:
        """Each node takes first what nothing uses yet, so that switches and hidden nodes have an effect."""
        parts: list[int] = []
        unused = set(range(self.switches))
        for own, node in enumerate(self.nodes, self.switches):
            needed = math.ceil(len(unused) / (len(self.names) - own))
            causes = rng.sample(sorted(unused), min(needed + rng.randrange(2), len(unused), 3))
            causes += rng.sample([cause for cause in range(own) if cause not in causes], 3 - len(causes))
            parts += [rng.randrange(self.listed), *rng.sample(causes, 3)]
            unused = unused - set(causes) | (set() if node in LAMPS else {own})
        return parts

    def _idle_causes(self, parts: list[int], settings: NDArray[Any]) -> list[int]:
        """The causes that could be inverted with hardly any effect on the lamps."""
        causes = np.array([part for part in range(len(parts)) if part % 4])
        readings = self._readings(np.tile(parts, (len(causes) + 1, 1)), settings, np.array([-1, *causes])[:, None])
        idle: list[int] = causes[(readings[1:] != readings[0]).mean(axis=1) < _LEAST_INFLUENCE].tolist()
        return idle

    def search(self, trials: Trials, earlier: Hypotheses, seed: int) -> Hypotheses:
        # Imported here, so that a model's eval never loads the compiler.
        from .search import fitting_networks

        lamps = [self.names.index(lamp) for lamp in self.lamps]
        settings = np.array([(*self.setting(text), FREE) for text, _ in trials]).T
        readings = np.array([seen for _, seen in trials])
        forcing = settings[self.switches :]
        rows = (
            settings[: self.switches],
            forcing != FREE,
            forcing == 1,
            [readings >> b & 1 for b in range(len(lamps))],
        )
        return fitting_networks(self.options, self.tables, lamps, np.vstack(rows), earlier, seed)


@cache
def _table(gate: str) -> NDArray[Any]:
    (assignment,) = parse(f"node = {gate}", "steps")
    return evaluate(assignment.children[1].children[0], dict(zip("uvw", np.indices((2, 2, 2)), strict=True)), {})


def _through_gate(table: NDArray[Any], causes: list[Values]) -> Values:
    if len(causes) != 3:
        raise Rejected("A gate takes three causes.")
    value: Values = table[tuple(_bits(cause, "A gate's cause") for cause in causes)]
    return value


def _bits(value: Values, subject: str) -> Values:
    """A sum may be meant as or, as xor or as a count, so none of them is assumed."""
    if not is_binary(value):
        raise Rejected(f"{subject} must always be 0 or 1. Use or, xor, % 2 or a comparison.")
    return value.astype(np.int8)


def _unless_forced(value: Values, forced: Values | None) -> Values:
    return value if forced is None else np.where(forced == FREE, value, forced)
