"""Whether a hidden symmetric matrix modulo 2 is invertible, seen through the ranks of its sums with other matrices.

Once a sum is invertible, a change of rank one reads a linear form of its inverse, and a larger change reads several.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core import Param, Rejected
from ....core.belief import Codes
from ....core.services import Services
from .kind import VERDICT, ComparisonKind, Experiments


class Inverse(ComparisonKind):
    """Its size is the number of rows. A line of a matrix is held as the bits of an integer, the first entry lowest."""

    track = "certify"
    quantity = "The rank"

    def __init__(self, size: int) -> None:
        self._n = size
        self._lines = np.zeros((size, 1), np.uint8)
        for i, j in zip(*np.triu_indices(size), strict=True):
            entry = np.zeros((size, 1), np.uint8)
            entry[i], entry[j] = 1 << j, 1 << i
            self._lines = np.hstack([self._lines, self._lines | entry])
        self.count = self._lines.shape[1]
        self.rules = (
            f"A symmetric {size} by {size} matrix A of zeros and ones is hidden. All such matrices, with any diagonal, "
            "are equally likely. All arithmetic is modulo 2. Prove or refute this claim: A is invertible.\n\n"
            "If the claim is true, the certificate is the inverse of A, row by row. If it is false, the certificate "
            f"is a list u1, v1, u2, v2, ... of 1 to {size - 1} pairs of vectors such that every entry A[i][j] is "
            "u1[i]*v1[j] + u2[i]*v2[j] + ... "
            f"Write a row or a vector as {size} digits, with commas between them: {self._write(np.eye(size)[:2])}, ..."
            f"\n\nIn a probe you choose any {size} by {size} matrix B of zeros and ones, symmetric or not. The judge "
            "finds the rank of A + B, modulo 2."
        )
        self.experiment_param = Param("matrix", f"The {size} rows of B.", max_length=500)
        self.answer_params = (VERDICT, Param("certificate", "The certificate for that verdict.", max_length=1000))

    def measure(self, experiments: Experiments, rows: Codes) -> Codes:
        hidden = self._lines.take(rows, axis=1)
        lines = [line ^ added[:, None] for line, added in zip(hidden, experiments.T.astype(np.uint8), strict=True)]
        rank = np.zeros(lines[0].shape, np.int8)
        # Gaussian elimination: adding the pivot line makes another smaller just where that has its highest bit.
        for done, pivot in enumerate(lines, 1):
            rank += pivot != 0
            for line in lines[done:]:
                np.minimum(line, line ^ pivot, out=line)
        return rank

    def read_experiment(self, written: Any) -> list[int]:
        matrix = self._read(written)
        if len(matrix) != self._n:
            raise Rejected(f"Give {self._n} rows.")
        return list((matrix @ (1 << np.arange(self._n))).tolist())

    def write_experiment(self, experiment: list[int]) -> Any:
        return self._write(self._entries(np.array(experiment)))

    def propose(self, rows: Codes, rng: RandomState) -> Experiments:
        return self.vary(self.vary(self._lines[:, rows].T, rng), rng)

    def vary(self, experiments: Experiments, rng: RandomState) -> Experiments:
        # Add a matrix of rank one, which half the time is symmetric.
        u, v = rng.randint(2**self._n, size=(2, len(experiments)))
        v[::2] = u[::2]
        return np.asarray(experiments ^ self._entries(u) * v[:, None])

    async def read_answer(self, args: Mapping[str, Any], services: Services) -> Any:
        """The one matrix for which the certificate proves the verdict, or None."""
        vectors = self._read(args["certificate"])
        if args["verdict"] == "true":
            if len(vectors) != self._n:
                raise Rejected(f"For that verdict, give the {self._n} rows of the inverse.")
            return _inverse(vectors)
        if len(vectors) % 2 or len(vectors) > 2 * (self._n - 1):
            raise Rejected(f"For that verdict, give 1 to {self._n - 1} pairs of vectors.")
        return vectors[::2].T @ vectors[1::2] % 2

    def wins(self, answer: Any, rows: Codes) -> Codes:
        if answer is None:
            return np.zeros(len(rows), bool)
        return np.asarray((answer @ (1 << np.arange(self._n)) == self._lines[:, rows].T).all(axis=1))

    def solution(self, row: int) -> dict[str, Any]:
        matrix = self._entries(self._lines[:, row])
        inverse = _inverse(matrix)
        if inverse is not None:
            return {"verdict": "true", "certificate": self._write(inverse)}
        vectors = []
        while matrix.any():
            i, j = np.argwhere(matrix)[0]
            vectors += [matrix[:, j], matrix[i]]
            matrix = matrix ^ np.outer(matrix[:, j], matrix[i])
        return {"verdict": "false", "certificate": self._write(np.array(vectors) if vectors else matrix[:2])}

    def describe(self, row: int) -> str:
        return f"A = {self._write(self._entries(self._lines[:, row]))}"

    def _entries(self, lines: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(lines[:, None] >> np.arange(self._n) & 1)

    def _read(self, text: str) -> NDArray[Any]:
        digits = re.sub(r"""[\s,;()\[\]"'&]|\\\\|\\(?:begin|end)\{[pb]matrix\}""", "", text)
        if not re.fullmatch(f"(?:[01]{{{self._n}}})+", digits):
            raise Rejected(f"Write each row or vector as {self._n} digits 0 and 1, with commas between and no names.")
        return np.array(list(map(int, digits))).reshape(-1, self._n)

    @staticmethod
    def _write(vectors: NDArray[Any]) -> str:
        return ", ".join("".join(str(int(entry)) for entry in vector) for vector in vectors)


def _inverse(matrix: NDArray[Any]) -> NDArray[Any] | None:
    """Modulo 2, by Gauss-Jordan elimination; None for a singular matrix."""
    n = len(matrix)
    both = np.hstack([matrix, np.eye(n, dtype=int)])
    for column in range(n):
        if not both[column:, column].any():
            return None
        pivot = column + int(both[column:, column].argmax())
        both[[column, pivot]] = both[[pivot, column]]
        others = (both[:, column] == 1) & (np.arange(n) != column)
        both[others] ^= both[column]
    return both[:, n:]
