"""A matrix seen through a bilinear form. Two well-spaced vectors spell out a whole block of it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from ....core import Param
from ....services.maths import Unreadable
from ....services.maths.reader import read_matrix
from .answers import integers, write_list
from .kind import ProbeArguments, Secret, unit
from .linear import Linear

Cell = tuple[int, int]


@dataclass(frozen=True)
class _Shape:
    words: str
    source: Callable[[int, int], Cell]
    """The free entry that a cell repeats."""
    sign: Callable[[int, int], int] = lambda i, j: 1


_ANY = _Shape("", lambda i, j: (i, j))
_SYMMETRIC = _Shape(" It is symmetric.", lambda i, j: (min(i, j), max(i, j)))
_SKEW = _Shape(" It is the negative of its transpose.", _SYMMETRIC.source, lambda i, j: (i < j) - (i > j))
_TOEPLITZ = _Shape(
    " It is constant along every diagonal that runs down and to the right.", lambda i, j: (max(i - j, 0), max(j - i, 0))
)
# By level: the order, the shape, the entries, the largest component, the plan.
_LEVELS = {
    1: (2, _ANY, range(10), 100, [([1, 0], [10, 1]), ([0, 1], [10, 1])]),
    2: (3, _ANY, range(10), 1000, [([1000, 1, 0], [100, 10, 1]), ([0, 0, 1], [100, 10, 1])]),
    3: (4, _SKEW, range(-4, 5), 100, [([1, 0, 0, 0], [0, 100, 10, 1]), ([0, 1, 100, 0], [0, 0, 1, 10])]),
    4: (4, _TOEPLITZ, range(-4, 5), 10_000, [([10_000, 0, 0, 1], [1, 10, 100, 1000])]),
    5: (
        5,
        _SYMMETRIC,
        range(-4, 5),
        1000,
        [
            ([1, 1000, 0, 0, 0], [1, 10, 100, 0, 0]),
            ([0, 0, 0, 1, 1000], [0, 0, 100, 1, 10]),
            ([1, 100, 1000, 0, 0], [0, 0, 1000, 1, 10]),
        ],
    ),
}


class Matrix(Linear):
    probe_help = "Get the number u^T A v, which is the sum of u[i]*A[i][j]*v[j] over all rows i and columns j."
    answer_help = "The matrix, as a list of its rows, each a list in square brackets."

    def __init__(self, level: int) -> None:
        self._order, self._shape, values, limit, plan = _LEVELS[level]
        self._cells = [(i, j) for i, j in product(range(self._order), repeat=2) if self._shape.sign(i, j)]
        self._free = [cell for cell in self._cells if self._shape.source(*cell) == cell]
        super().__init__(len(self._free), values)
        self.plan = [{"u": u, "v": v} for u, v in plan]
        self.lengths = {"u": self._order, "v": self._order}
        self.probe_params = tuple(
            Param(name, f"A vector of {self._order} numbers.", "integers", minimum=-limit, maximum=limit)
            for name in self.lengths
        )
        self.rules = (
            f"A {self._order} by {self._order} matrix A is hidden. "
            f"Its entries are integers {self.value_range}.{self._shape.words}"
        )

    def weights(self, probe: ProbeArguments) -> list[int]:
        weights = dict.fromkeys(self._free, 0)
        for i, j in self._cells:
            weights[self._shape.source(i, j)] += self._shape.sign(i, j) * probe["u"][i] * probe["v"][j]
        return list(weights.values())

    def obvious_probe(self, index: int) -> ProbeArguments:
        i, j = self._free[index % self.length]
        return {"u": unit(self._order, i), "v": unit(self._order, j)}

    def _rows(self, secret: Secret) -> list[list[int]]:
        free = dict(zip(self._free, secret, strict=True))
        span = range(self._order)
        return [[self._shape.sign(i, j) * free.get(self._shape.source(i, j), 0) for j in span] for i in span]

    def write(self, secret: Secret) -> str:
        return f"[{', '.join(map(write_list, self._rows(secret)))}]"

    def read(self, text: str) -> Secret | None:
        matrix = read_matrix(text)
        if matrix.shape != (self._order, self._order):
            raise Unreadable(f"Give a matrix of {self._order} rows and {self._order} columns.")
        entries = integers(matrix)
        if entries is None:
            return None
        secret = tuple(entries[i * self._order + j] for i, j in self._free)
        return secret if entries == tuple(entry for row in self._rows(secret) for entry in row) else None
