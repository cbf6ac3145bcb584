"""The kinds of hidden object, by name."""

from collections.abc import Callable
from functools import cache

from ....core import options
from .closed_form import ClosedForm
from .gcd import Gcd
from .graph import Graph
from .kind import ObjectKind
from .matrix import Matrix
from .ode import Ode
from .permutation import Permutation
from .polynomial import Polynomial
from .rational import Rational
from .recurrence import Recurrence
from .residues import Residues

_KINDS: dict[str, Callable[[int], ObjectKind]] = {
    "polynomial": Polynomial,
    "permutation": Permutation,
    "residues": Residues,
    "matrix": Matrix,
    "recurrence": Recurrence,
    "closed_form": ClosedForm,
    "gcd": Gcd,
    "rational": Rational,
    "graph": Graph,
    "ode": Ode,
}
KINDS = tuple(_KINDS)


@cache
def kind_of(name: str, level: int) -> ObjectKind:
    """The rules of a kind and level. They hold no secret, so episodes and players share them."""
    return _KINDS[options.one_of("kind", name, KINDS)](options.whole("level", level, 1, 5))
