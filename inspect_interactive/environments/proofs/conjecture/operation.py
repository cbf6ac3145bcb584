"""The linear law of a finite operation whose elements have been renamed."""

import itertools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ....services.maths import Unreadable
from .algebra import read_integers
from .kind import ConjectureKind, Inputs, LevelSetting, Numbers, SecretNumbers, assignments, grid, within


class OperationSize(NamedTuple):
    largest_factor: int
    shifts: str
    """Which of s and t are hidden. The others are 0."""
    conditions: int
    """How many of `CONDITIONS` are on offer. With none, one law holds for all pairs."""


# The modulus is the number of elements. Above 13, too few random weights are a permutation for one to be drawn.
# Through one bit, a larger a or b, or a hidden s, would leave most secrets with a twin that gives the same replies.
LEVELS = {
    1: LevelSetting(5, OperationSize(2, "", 0), 8),
    2: LevelSetting(5, OperationSize(4, "", 0), 8),
    3: LevelSetting(7, OperationSize(6, "", 0), 10),
    4: LevelSetting(7, OperationSize(6, "t", 0), 10),
    5: LevelSetting(11, OperationSize(10, "", 0), 13),
    6: LevelSetting(11, OperationSize(10, "st", 0), 14),
    7: LevelSetting(13, OperationSize(7, "st", 6), 18),
    8: LevelSetting(7, OperationSize(3, "", 0), 20, one_bit_bound=3),
    9: LevelSetting(7, OperationSize(3, "", 4), 23, one_bit_bound=3),
    10: LevelSetting(7, OperationSize(3, "t", 5), 24, one_bit_bound=3),
}

CONDITIONS: Mapping[str, Callable[[int, int], bool]] = {
    "x + y is even": lambda x, y: (x + y) % 2 == 0,
    "x < y": lambda x, y: x < y,
    "x + y leaves 0 or 1 on division by 4": lambda x, y: (x + y) % 4 < 2,
    "x and y differ by at most 3": lambda x, y: abs(x - y) <= 3,
    "x + 2*y leaves 0 or 1 on division by 5": lambda x, y: (x + 2 * y) % 5 < 2,
    "x + y < 12": lambda x, y: x + y < 12,
}


class Operation(ConjectureKind[OperationSize]):
    """A shape is a, b, s, t and k. The weights are c, then d if there is one, then L(2), L(3) and so on.

    A linear map of the labels changes only c and d, so L(0) = 0 and L(1) = 1 lose nothing.
    """

    name = "operation"
    levels = LEVELS
    quantity = "{x} # {y}"

    def __init__(self, level: int) -> None:
        super().__init__(level)
        self.narrow = False  # An element is a residue already.
        self._constants = "cd" if self.size.conditions else "c"
        self._letters = "ab" + self._constants + self.size.shifts + ("k" if self.size.conditions else "")
        self._parts = [*self._letters, *(f"L({element})" for element in range(self.modulus))]

    def list_shapes(self) -> Numbers:
        largest, shifts, conditions = self.size
        factors = range(1, largest + 1)
        shift_values = (range(self.modulus if letter in shifts else 1) for letter in "st")
        shapes = grid(factors, factors, *shift_values, range(1, max(conditions, 1) + 1))
        return shapes[:, shapes[0] != shapes[1]] if conditions else shapes

    def list_weights(self) -> Numbers:
        constants = itertools.product(within(self.half), repeat=len(self._constants))
        labels = itertools.permutations(label for label in within(self.half) if label not in (0, 1))
        return np.array([first + second for first, second in itertools.product(constants, labels)]).T

    @property
    def weight_count(self) -> int:
        return len(self._constants) + self.modulus - 2

    def allows(self, secrets: Numbers) -> Numbers:
        labels = self._law(secrets)["L"]
        return np.asarray(np.bitwise_or.reduce(1 << labels) == 2**self.modulus - 1)

    def rules(self) -> str:
        size, (largest, shifts, conditions) = self.modulus, self.size
        left, right = ("L(x + s)" if "s" in shifts else "L(x)"), ("L(y + t)" if "t" in shifts else "L(y)")
        law = f"  L(x # y) = a*{left} + b*{right} + c"
        if conditions:
            listed = "".join(f"\n  {k}. {text}" for k, text in enumerate(list(CONDITIONS)[:conditions], 1))
            law += (
                f"  if condition k holds,\n  L(x # y) = b*{left} + a*{right} + d  if it does not.\n"
                f"The conditions are about x and y as ordinary numbers:{listed}"
            )
        return (
            f"A hidden operation # combines two of the numbers 0 to {size - 1} into one of them. It is linear in "
            f"disguise. For some permutation L of 0 to {size - 1} and some whole numbers {', '.join(self._letters)}, "
            f"this holds for all x and y, with all its arithmetic modulo {size}:\n{law}\n"
            f"The hidden a and b are from 1 to {largest}{', and they differ' if conditions else ''}.\n\n"
            f"Find such a law. The certificate lists {len(self._parts)} whole numbers: `{', '.join(self._parts)}`. "
            "Several certificates hold for all pairs x, y, and any of them wins."
        )

    def input_ranges(self) -> Mapping[str, range]:
        return {"x": range(self.modulus), "y": range(self.modulus)}

    def _law(self, secrets: Any) -> dict[str, Any]:
        """The letters and the labels L, of one secret or of many."""
        shapes, weights = self.split(np.asarray(secrets))
        letters = zip("abstk" + self._constants, [*shapes, *weights[: len(self._constants)]], strict=True)
        return {**dict(letters), "L": self._labels(weights)}

    def _labels(self, weights: Numbers) -> Numbers:
        zero = 0 * weights[0]
        return np.asarray(np.array([zero, zero + 1, *weights[len(self._constants) :]]) % self.modulus)

    def _holds(self, k: Any, inputs: Inputs) -> Any:
        return np.array([not self.size.conditions or holds(*inputs) for holds in CONDITIONS.values()])[k - 1]

    def _product(self, law: Mapping[str, Any], inputs: Inputs) -> int:
        (x, y), labels = inputs, list(law["L"])
        a, b, c = (law[letter] for letter in ("abc" if self._holds(law["k"], inputs) else "bad"))
        label = a * labels[(x + law["s"]) % self.modulus] + b * labels[(y + law["t"]) % self.modulus] + c
        return labels.index(label % self.modulus)

    def value(self, secret: SecretNumbers, inputs: Inputs) -> int:
        return self._product(self._law(secret), inputs)

    def equation(self, shapes: Numbers, inputs: Inputs, residue: int) -> Numbers:
        (a, b, s, t, k), (x, y) = shapes, inputs
        holds, columns = self._holds(k, inputs), np.arange(shapes.shape[1])
        factors = np.zeros((self.modulus, len(columns)), np.int16)
        factors[(x + s) % self.modulus, columns] = np.where(holds, a, b)
        factors[(y + t) % self.modulus, columns] += np.where(holds, b, a)
        factors[residue] -= 1
        return np.vstack([*(holds, ~holds)[: len(self._constants)], factors[2:], factors[1]])

    def residues(self, totals: Numbers, weights: Numbers) -> Numbers:
        # The equation for the product 0, whose label is 0, adds up to the label of the product.
        matches = np.array([totals == label for label in self._labels(weights)])
        # While the labels are no permutation yet, one that no element has could turn out to be any element's.
        return np.where(matches.any(axis=0), matches.argmax(axis=0), np.arange(weights.shape[1]) % self.modulus)

    def _certificate(self, secret: SecretNumbers) -> list[int]:
        law = self._law(secret)
        return [int(number) for number in (*(law[letter] for letter in self._letters), *law["L"])]

    def describe(self, secret: SecretNumbers) -> str:
        return assignments(self._parts, self._certificate(secret))

    def read(self, certificate: str) -> dict[str, Any]:
        numbers = read_integers(certificate, self._parts)
        law: dict[str, Any] = {"s": 0, "t": 0, "k": 1, **dict(zip(self._letters, numbers, strict=False))}
        law["L"] = [label % self.modulus for label in numbers[len(self._letters) :]]
        if len(set(law["L"])) < self.modulus:
            raise Unreadable(f"L must be a permutation of 0 to {self.modulus - 1}.")
        if not 1 <= law["k"] <= max(self.size.conditions, 1):
            raise Unreadable(f"k must be from 1 to {self.size.conditions}.")
        return law

    def proves(self, law: dict[str, Any], secret: SecretNumbers) -> bool:
        truth = self._law(secret)
        return all(self._product(law, pair) == self._product(truth, pair) for pair in self.legal_inputs)

    def find_certificate(self, secret: SecretNumbers) -> str:
        return ", ".join(map(str, self._certificate(secret)))
