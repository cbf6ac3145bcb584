"""Ways of playing an instance again with the same secret: in other words, or with a false reply."""

from ..environment import Environment
from ..episode import Placement
from .base import Perturbation
from .boundary import Boundary
from .noise import Noise
from .revision import Control, Revision

PERTURBATIONS: dict[str, type[Perturbation]] = {
    "noise": Noise,
    "isomorphic": Perturbation,
    "boundary": Boundary,
    "revision": Revision,
}


def perturbation_of(environment: Environment, placement: Placement) -> Perturbation:
    if environment.spec.condition == "clean" and "revision" in placement.twins:
        return Control(environment)
    return PERTURBATIONS.get(environment.spec.condition, Perturbation)(environment)
