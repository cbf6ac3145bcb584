"""A labelled tree, seen through the subtrees that connect half of its vertices.

Two vertices would give their distance, and all but one would tell whether that one is a leaf.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core import Param, Rejected
from .kind import ComparisonKind, Experiments, Secrets


class LabelledTree(ComparisonKind):
    """Its size is the number of vertices. A secret hangs from any root; row v holds, as bits, v and all below it."""

    track = "identify"
    quantity = "The number of edges"
    _task = "counts the edges of the smallest connected part of the tree that holds them all"
    sizes = range(6, 17)

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.listed, self.count = size // 2, size ** (size - 2)
        self._bits = np.uint16(1) << np.arange(size, dtype=np.uint16)
        self.rules = (
            f"A tree on the vertices 1 to {size} is hidden. All such trees are equally likely. Identify it.\n\n"
            f"An experiment is a list of exactly {self.listed} different vertices, such as "
            f'"{self.write_experiment(range(size))}". The judge {self._task}.'
        )
        self.answer_params = (Param("answer", f"The {size - 1} edges, in the form 1-2, 2-5, ...", max_length=300),)

    def draw(self, count: int, rng: RandomState) -> Secrets:
        # Aldous (1990): join each vertex to a random one, or to its predecessor if that comes first, then relabel.
        labels, each = np.argsort(rng.random_sample((self.size, count)), axis=0), np.arange(count)
        branches = self._bits[labels]
        for vertex in range(self.size - 1, 0, -1):
            branches[np.minimum(rng.randint(self.size, size=count), vertex - 1), each] |= branches[vertex]
        return np.take_along_axis(branches, np.argsort(labels, axis=0), axis=0)

    def changed(self, secrets: Secrets, rng: RandomState) -> Secrets:
        u, v = rng.randint(self.size, size=(2, secrets.shape[1]))
        swapping = rng.randint(2, size=len(u)).astype(np.uint16)
        # Changing nothing is the same as exchanging a vertex with itself, or moving it below itself.
        return self._regrafted(self._exchanged(secrets, np.where(swapping, u, v), v), np.where(swapping, v, u), v)

    def _exchanged(self, secrets: Secrets, u: NDArray[Any], v: NDArray[Any]) -> Secrets:
        each, both = np.arange(len(u)), self._bits[u] ^ self._bits[v]
        held = secrets & both
        exchanged = secrets ^ both * ((held != 0) & (held != both))
        exchanged[u, each], exchanged[v, each] = exchanged[v, each], exchanged[u, each]
        return np.asarray(exchanged)

    def _regrafted(self, secrets: Secrets, u: NDArray[Any], v: NDArray[Any]) -> Secrets:
        """The branch of v is hung from u, unless it holds u."""
        branch = secrets[v, np.arange(len(v))]
        branch *= branch & self._bits[u] == 0
        above_v = (secrets & self._bits[v] != 0) & (secrets != branch)
        above_u = secrets & self._bits[u] != 0
        return np.asarray(secrets ^ branch * (above_v ^ above_u))

    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        chosen = self._bits[experiments[:, : self.listed]].sum(axis=1, dtype=np.uint16)[:, None]
        edges = np.zeros((len(experiments), secrets.shape[1]), np.int8)
        # An edge is needed if there are chosen vertices on both sides of it.
        for branch in secrets:
            below = chosen & branch
            edges += ((below != 0) & (below != chosen)).view(np.int8)
        return edges

    def normal_form(self, secrets: Secrets) -> Secrets:
        """For each edge, the side that lacks the first vertex."""
        return np.sort(np.where(secrets & 1, secrets ^ np.uint16(2**self.size - 1), secrets), axis=0)

    def wins(self, args: Mapping[str, Any], secret: Secrets) -> bool:
        # A path such as 1-2-5 stands for its edges.
        text = re.sub(r"(?<=[-–])\s*(\d+)(?=\s*[-–]\s*\d)", r"\1, \1", args["answer"])
        ends = [int(number) for number in re.findall(r"\d+", text)]
        edges = {(min(pair), max(pair)) for pair in zip(ends[::2], ends[1::2], strict=False)}
        listed = len(ends) == 2 * len(edges) == 2 * (self.size - 1) and ":" not in args["answer"]
        if not listed or not all(1 <= a < b <= self.size for a, b in edges):
            raise Rejected(
                f"Give {self.size - 1} different edges between vertices 1 to {self.size}, as in 1-2, 2-5, ..."
            )
        return edges == _edges(secret)

    def solution(self, secret: Secrets) -> dict[str, Any]:
        return {"answer": ", ".join(f"{a}-{b}" for a, b in sorted(_edges(secret)))}

    def describe(self, secret: Secrets) -> str:
        return f"The edges are {self.solution(secret)['answer']}"


class TreeByLargestComponent(LabelledTree):
    quantity = "The number of vertices in the largest component"
    _task = "deletes all the other vertices, and counts the vertices in the largest connected component of what is left"

    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        lines, children = self._lines_and_children(secrets)
        vertices = experiments.T[: self.listed]
        chosen = self._bits[vertices].sum(axis=0, dtype=np.uint16)[:, None]
        joined_to_parent = chosen & np.bitwise_or.reduce(children[vertices])
        # Two vertices are connected just if the same edges are missing above them.
        gaps = lines[vertices] & ~joined_to_parent
        sizes = [(gaps[first:] == gaps[first]).view(np.int8).sum(axis=0, dtype=np.int8) for first in range(len(gaps))]
        return np.asarray(np.max(sizes, axis=0))

    def _lines_and_children(self, secrets: Secrets) -> tuple[NDArray[Any], NDArray[Any]]:
        """For each vertex, as bits: itself and all above it, and those just below it."""
        bits = self._bits[:, None, None]
        lines = ((secrets[:, None] & self._bits[:, None] != 0) * bits).sum(axis=0, dtype=np.uint16)
        children = ((lines[:, None] ^ bits == lines) * bits).sum(axis=0, dtype=np.uint16)
        return lines, children


def _edges(secret: Secrets) -> set[tuple[int, int]]:
    """A vertex's parent has the smallest branch that holds more than its own."""
    branches, edges = list(enumerate(secret.tolist(), 1)), set()
    for vertex, own in branches:
        if above := [(branch, other) for other, branch in branches if branch & own == own != branch]:
            parent = min(above)[1]
            edges.add((min(vertex, parent), max(vertex, parent)))
    return edges
