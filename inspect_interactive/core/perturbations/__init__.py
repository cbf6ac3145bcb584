"""Ways of playing an instance again with the same secret: in other words, or with a false reply."""

from ..environment import Environment
from .base import Perturbation
from .boundary import Boundary
from .noise import Noise
from .revision import Revision

PERTURBATIONS: dict[str, type[Perturbation]] = {
    "noise": Noise,
    "isomorphic": Perturbation,
    "boundary": Boundary,
    "revision": Revision,
}


def perturbation_of(environment: Environment) -> Perturbation:
    return PERTURBATIONS.get(environment.spec.condition, Perturbation)(environment)
