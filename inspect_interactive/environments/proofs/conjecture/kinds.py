"""The kinds by name."""

from functools import cache
from typing import Any

from ....core.options import one_of, whole
from .convolution import Convolution
from .counterexample import Counterexample
from .invariant import Invariant
from .kind import ConjectureKind
from .minimal_polynomial import MinimalPolynomial
from .operation import Operation
from .summation import Summation

_ALL: tuple[type[ConjectureKind[Any]], ...] = (
    Invariant,
    Summation,
    MinimalPolynomial,
    Convolution,
    Operation,
    Counterexample,
)
_BY_NAME = {kind.name: kind for kind in _ALL}
KINDS = tuple(_BY_NAME)
LEVELS = range(1, 11)


@cache
def kind_of(name: str, level: int) -> ConjectureKind[Any]:
    return _BY_NAME[one_of("kind", name, _BY_NAME)](whole("level", level, LEVELS[0], LEVELS[-1]))
