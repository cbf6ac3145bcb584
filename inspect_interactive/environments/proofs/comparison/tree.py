"""A labelled tree, seen through the sizes of the subtrees that connect chosen vertices.

Two vertices give their distance, and three tell where their paths meet. No probe isolates an edge at a fair price.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import RandomState

from ....core import Param, Rejected
from ....core.belief import Codes
from ....core.services import Services
from .kind import ComparisonKind, Experiments


class LabelledTree(ComparisonKind):
    """Its size is the number of vertices, at most 9."""

    track = "identify"
    quantity = "The number of edges"

    def __init__(self, size: int) -> None:
        self._n, self.count = size, size ** (size - 2)
        self._parents, self._branches = _all_trees(size)
        self.rules = (
            f"A tree on the vertices 1 to {size} is hidden. All {self.count} such trees are equally likely. "
            "Identify it.\n\nIn a probe you choose two or more vertices. The judge counts the edges of the smallest "
            "connected part of the tree that holds them all. For two vertices that is their distance."
        )
        self.experiment_param = Param("vertices", "The chosen vertices.", "integers", minimum=1, maximum=size)
        self.answer_params = (Param("answer", f"The {size - 1} edges, in the form 1-2, 2-5, ...", max_length=300),)

    def measure(self, experiments: Experiments, rows: Codes) -> Codes:
        chosen = (experiments @ (1 << np.arange(self._n))).astype(np.int16)[:, None]
        edges = np.zeros((len(experiments), len(rows)), np.int8)
        # An edge is needed if there are chosen vertices on both sides of it.
        for branch in self._branches.take(rows, axis=1):
            below = chosen & branch
            edges += (below != 0) & (below != chosen)
        return edges

    def read_experiment(self, written: Any) -> list[int]:
        if len(set(written)) < 2:
            raise Rejected("Choose at least two different vertices.")
        return [int(vertex in written) for vertex in range(1, self._n + 1)]

    def write_experiment(self, experiment: list[int]) -> Any:
        return [vertex for vertex, chosen in enumerate(experiment, 1) if chosen]

    def propose(self, rows: Codes, rng: RandomState) -> Experiments:
        subsets = np.arange(2**self._n)[:, None] >> np.arange(self._n) & 1
        return np.asarray(subsets[subsets.sum(axis=1) >= 2])

    async def read_answer(self, args: Mapping[str, Any], services: Services) -> Any:
        ends = [int(digit) for digit in re.findall(r"\d", args["answer"])]
        edges = {frozenset(pair) for pair in zip(ends[::2], ends[1::2], strict=False)}
        listed = len(ends) == 2 * len(edges) == 2 * (self._n - 1) and ":" not in args["answer"]
        if not listed or not all(len(edge) == 2 and min(edge) >= 1 and max(edge) <= self._n for edge in edges):
            raise Rejected(f"Give {self._n - 1} different edges between vertices 1 to {self._n}, as in 1-2, 2-5, ...")
        return edges

    def wins(self, answer: Any, rows: Codes) -> Codes:
        joined = np.zeros((self._n, self._n), bool)
        for a, b in answer:
            joined[a - 1, b - 1] = joined[b - 1, a - 1] = True
        return np.asarray(joined[np.arange(self._n - 1)[:, None], self._parents[:, rows]].all(axis=0))

    def solution(self, row: int) -> dict[str, Any]:
        edges = sorted(sorted(edge) for edge in enumerate(self._parents[:, row].tolist()))
        return {"answer": ", ".join(f"{a + 1}-{b + 1}" for a, b in edges)}

    def describe(self, row: int) -> str:
        return f"The edges are {self.solution(row)['answer']}"


def _all_trees(n: int) -> tuple[Codes, Codes]:
    """For each vertex but the last, which is the root: its parent, and as bits the vertices of its branch.

    The trees, one to a column, are decoded from their Prüfer sequences. Vertices count from 0 here.
    """
    sequences = np.indices((n,) * (n - 2), np.int8).reshape(n - 2, -1)
    trees = np.arange(sequences.shape[1])
    sequences = np.vstack([sequences, np.full(len(trees), n - 1, np.int8)])
    still_parents = np.bitwise_or.accumulate(np.int16(1) << sequences[::-1], axis=0)[::-1]
    parents = np.zeros((n - 1, len(trees)), np.int8)
    branches = np.repeat((1 << np.arange(n, dtype=np.int16))[:, None], len(trees), axis=1)
    remaining = np.full(len(trees), 2**n - 1, np.int16)
    for parent, inner in zip(sequences, still_parents, strict=True):
        leaves = remaining & ~inner
        lowest = leaves & -leaves
        leaf = np.bitwise_count(lowest - 1)
        parents[leaf, trees] = parent
        branches[parent, trees] |= branches[leaf, trees]
        remaining ^= lowest
    return parents, branches[:-1]
