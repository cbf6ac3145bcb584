"""Which of two graphs a hidden one is a copy of, seen through the pieces into which half of its vertices fall."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ....core import Param
from .arrangement import Arrangement
from .kind import VERDICT, Experiments, Secrets
from .orders import as_items

Edges = Sequence[tuple[int, int]]

_VERDICTS = ("true", "false")


class Isomorphism(Arrangement):
    """Its size is the number of vertices. A place is a vertex of G or H, and a last row holds 0 for G and 1 for H."""

    track = "certify"
    quantity = "The number of components"
    _task = "counts the connected components"
    sizes = range(7, 17)
    changes = ("swap",)

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.listed = size // 2
        shared = [(a, b) for a in range(2, size) for b in (a + 1, 2 * a) if b <= size]
        self._graphs = ([(1, 2), *shared], [(1, 3), *shared])
        self._quantities = self._quantity_of(np.hstack([_component_sizes(size, edges) for edges in self._graphs]))
        self.count = 2 * math.factorial(size)
        self.rules = (
            f"The graph G has the vertices 1 to {size} and the edges {_written(self._graphs[0])}. The graph H is the "
            "same, but has the edge 1-3 in place of 1-2. They are not isomorphic. A coin toss chose one of the two, "
            "and its vertices were renumbered at random to give a hidden graph X. Prove or refute this claim: X is "
            "isomorphic to G.\n\n"
            f"The certificate is a list f(1), ..., f({size}) of the vertices of X such that f(a)-f(b) is an edge of X "
            "just when a-b is an edge of G, if the claim is true, or of H, if it is false.\n\n"
            f"An experiment is a list of exactly {self.listed} different vertices of X, such as "
            f'"{self.write_experiment(range(size))}". The judge deletes all the other vertices, and {self._task} '
            "of what is left. A vertex that is left with no edge counts as a component."
        )
        self.answer_params = (VERDICT, Param("certificate", f"The list f(1), ..., f({size}).", "integers"))

    def _quantity_of(self, component_sizes: NDArray[Any]) -> NDArray[Any]:
        return np.asarray((component_sizes > 0).sum(axis=0, dtype=np.int8))

    def draw(self, count: int, rng: RandomState) -> Secrets:
        return np.vstack([super().draw(count, rng), rng.randint(2, size=count).astype(np.int8)])

    def changed(self, secrets: Secrets, rng: RandomState) -> Secrets:
        other_graph = rng.randint(8, size=secrets.shape[1]) == 0
        return np.vstack([super().changed(secrets[:-1], rng), secrets[-1] ^ other_graph])

    def measure(self, experiments: Experiments, secrets: Secrets) -> NDArray[Any]:
        graph = secrets[-1].astype(np.intp) << self.size
        return np.asarray(self._quantities.take(graph + self.places_chosen(experiments, secrets)))

    def normal_form(self, secrets: Secrets) -> Secrets:
        """The edges of X in order, each as the bits of its two ends."""
        vertex_at = 1 << np.argsort(secrets[:-1], axis=0, kind="stable")
        as_g, as_h = (vertex_at[np.array(edges) - 1].sum(axis=1) for edges in self._graphs)
        return np.sort(np.where(secrets[-1], as_h, as_g), axis=0)

    def wins(self, args: Mapping[str, Any], secret: Secrets) -> bool:
        places = np.argsort(as_items(args["certificate"], self.size, self.size))
        claimed = np.append(places, _VERDICTS.index(args["verdict"]))
        return np.array_equal(self.normal_form(claimed), self.normal_form(secret))

    def solution(self, secret: Secrets) -> dict[str, Any]:
        return {"verdict": _VERDICTS[secret[-1]], "certificate": (np.argsort(secret[:-1]) + 1).tolist()}

    def describe(self, secret: Secrets) -> str:
        f = [0, *self.solution(secret)["certificate"]]
        edges = sorted((min(f[a], f[b]), max(f[a], f[b])) for a, b in self._graphs[secret[-1]])
        return f"The edges of X are {_written(edges)}"


class IsomorphismByLargestComponent(Isomorphism):
    quantity = "The number of vertices in the largest component"
    _task = "counts the vertices in the largest connected component"

    def _quantity_of(self, component_sizes: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(component_sizes.max(axis=0))


def _written(edges: Edges) -> str:
    return ", ".join(f"{a}-{b}" for a, b in edges)


def _component_sizes(size: int, edges: Edges) -> NDArray[Any]:
    """Column s is for the graph on the set s, as bits. It holds the size of each component once, and zeros."""
    present = (np.arange(2**size) >> np.arange(size)[:, None] & 1).astype(bool)
    vertices = np.arange(size, dtype=np.int8)[:, None]
    leaders = np.repeat(vertices, 2**size, axis=1)
    for a, b in np.array(edges) - 1:
        merging = present[a] & present[b] & (leaders == leaders[b])
        leaders = np.where(merging, leaders[a], leaders)
    return np.stack([(present & (leaders == vertex)).sum(axis=0, dtype=np.int8) for vertex in range(size)])
