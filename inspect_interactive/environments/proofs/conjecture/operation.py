"""The linear law of a finite operation whose elements have been renamed."""

import itertools
import math
from collections.abc import Mapping, Sequence

import numpy as np

from ....services.maths import Unreadable
from .algebra import read_integers
from .kind import ConjectureKind, Inputs, LevelSetting, Numbers, SecretNumbers, assignments, grid

# The size is the number of elements, at most 9.
LEVELS = {
    1: LevelSetting(4, 8),
    2: LevelSetting(5, 8),
    3: LevelSetting(6, 9),
    4: LevelSetting(7, 9),
    5: LevelSetting(8, 9),
    6: LevelSetting(5, 18),
    7: LevelSetting(6, 18),
    8: LevelSetting(7, 20),
    9: LevelSetting(8, 21),
    10: LevelSetting(9, 23),
}


class Operation(ConjectureKind[int]):
    name = "operation"
    levels = LEVELS
    quantity = "x # y"
    shown = "x # y"

    def list_secrets(self) -> Numbers:
        """a, b, c and the labels. Of labellings that differ by a linear map, and so give the same operations, one."""
        size = self.size
        units = [unit for unit in range(size) if math.gcd(unit, size) == 1]
        labels = np.array([(0, *rest) for rest in itertools.permutations(range(1, size))], np.int8)
        orders = [labels * unit % size @ size ** np.arange(size) for unit in units]
        labels = labels[np.argmin(orders, axis=0) == 0].T
        laws = grid(units, units, range(size))
        return np.vstack([laws.repeat(labels.shape[1], axis=1), np.tile(labels, laws.shape[1])])

    def rules(self) -> str:
        size = self.size
        return (
            f"A hidden operation # combines two of the numbers 0 to {size - 1} into one of them. It is linear in "
            f"disguise: for some permutation L of 0 to {size - 1} and some whole numbers a, b and c,\n"
            f"  L(x # y) = a*L(x) + b*L(y) + c  (mod {size})\n"
            f"for all x and y. Both a and b are coprime to {size}.\n\n"
            f"Find such a law. The certificate lists {size + 3} whole numbers: `{', '.join(self._parts)}`. It must "
            "hold for all pairs x, y. Several certificates do, and any of them wins."
        )

    @property
    def _parts(self) -> list[str]:
        return ["a", "b", "c", *(f"L({element})" for element in range(self.size))]

    def input_ranges(self) -> Mapping[str, range]:
        return {"x": range(self.size), "y": range(self.size)}

    def results(self, secrets: Numbers, inputs: Inputs) -> list[Numbers]:
        (a, b, c), labels = secrets[:3], secrets[3:]
        label = (a * labels[inputs[0]] + b * labels[inputs[1]] + c) % self.size
        return [(labels == label).argmax(axis=0)]

    def report(self, inputs: Inputs, result: Sequence[int]) -> str:
        return f"{inputs[0]} # {inputs[1]} = {result[0]}."

    def describe(self, secret: SecretNumbers) -> str:
        return assignments(self._parts, secret)

    def read(self, certificate: str) -> list[int]:
        law = [number % self.size for number in read_integers(certificate, self._parts)]
        if len(set(law[3:])) < self.size:
            raise Unreadable(f"L must be a permutation of 0 to {self.size - 1}.")
        return law

    def proves(self, law: list[int], secret: SecretNumbers) -> bool:
        both = np.array([law, secret]).T
        return all(np.ptp(self.results(both, pair)[0]) == 0 for pair in self.legal_inputs)

    def find_certificate(self, secret: SecretNumbers) -> str:
        return ", ".join(map(str, secret))
