"""Ways of playing an instance again with the same secret: in other words, or with a false reply."""

from ..environment import Environment
from ..episode import Placement
from .base import Perturbation
from .boundary import Boundary
from .noise import Noise
from .revision import Control, Revision

_CLASSES: dict[str, type[Perturbation]] = {
    "noise": Noise,
    "isomorphic": Perturbation,
    "boundary": Boundary,
    "revision": Revision,
}
PERTURBATIONS = tuple(_CLASSES)


def perturbation_of(environment: Environment, placement: Placement) -> Perturbation:
    if environment.spec.condition == "clean" and "revision" in placement.twins:
        return Control(environment)
    return _CLASSES.get(environment.spec.condition, Perturbation)(environment)
