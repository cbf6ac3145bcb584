"""A graph seen through a quadratic form. Powers of two separate a clique's edges, and few cliques cover them all."""

import re
from itertools import combinations

from ....core import Param
from ....services.maths import Unreadable
from .kind import ProbeArguments, Secret, unit
from .linear import Linear

# By level: the vertices, the largest weight, and cliques that cover every pair of vertices.
_LEVELS = {
    1: (4, 100, "123 124 134"),
    2: (5, 4, "123 145 245 345"),
    3: (6, 16, "1234 1256 3456"),
    4: (7, 4, "123 145 167 246 257 347 356"),
    5: (8, 16, "1234 1256 1278 3456 3478 5678"),
}
# The products of two of these are different powers of two.
_SPREAD = (1, 2, 4, 16)
_EDGE = re.compile(r"(?<!\d)(\d)\s*(--?|[–−,])?\s*(\d)(?!\d)")


class Graph(Linear):
    probe_help = "Give each vertex a weight. Get the sum, over all edges, of the product of the weights at both ends."
    answer_help = 'The edges in any order, each written as i-j, with commas between them; or "none".'

    def __init__(self, level: int) -> None:
        self._order, limit, cliques = _LEVELS[level]
        vertices = range(1, self._order + 1)
        self._pairs = list(combinations(vertices, 2))
        super().__init__(len(self._pairs), (0, 1))
        self.plan = [
            {"weights": [_SPREAD[clique.index(str(v))] if str(v) in clique else 0 for v in vertices]}
            for clique in cliques.split()
        ]
        self.lengths = {"weights": self._order}
        self.probe_params = (
            Param("weights", f"The weights of vertices 1 to {self._order}.", "integers", minimum=0, maximum=limit),
        )
        self.rules = (
            f"A graph on the vertices 1 to {self._order} is hidden. Any two different vertices may be joined by "
            "one edge or by none. Edges have no direction."
        )

    def weights(self, probe: ProbeArguments) -> list[int]:
        return [probe["weights"][i - 1] * probe["weights"][j - 1] for i, j in self._pairs]

    def obvious_probe(self, index: int) -> ProbeArguments:
        i, j = self._pairs[index % self.length]
        return {"weights": unit(self._order, i - 1, j - 1)}

    def write(self, secret: Secret) -> str:
        return ", ".join(f"{i}-{j}" for (i, j), joined in zip(self._pairs, secret, strict=True) if joined) or "none"

    def read(self, text: str) -> Secret | None:
        found = _EDGE.findall(text)
        edges = {tuple(sorted((int(i), int(j)))) for i, _, j in found}
        # "1-2,3,4" may mean three edges at vertex 1.
        is_mixed = len({joint == "," for _, joint, _ in found}) > 1
        rest = re.sub(r"""[\s,;.()\[\]{}"'$\\]|\band\b""", "", _EDGE.sub("", text.casefold()))
        if is_mixed or (rest and (edges or rest not in ("none", "∅"))) or not edges <= set(self._pairs):
            raise Unreadable(f'Write each edge as i-j, with two different vertices from 1 to {self._order}, or "none".')
        return tuple(int(pair in edges) for pair in self._pairs)
