"""Scripted players of `guided_math`. They ask nothing, and can only play generated problems."""

import random

from ...core import Action, Player, View
from ..proofs.derive import players as derive
from ..proofs.derive.catalogue import pose


def reference(view: View, rng: random.Random) -> Action:
    """Work the problem from its givens, and answer."""
    _require_generated(view)
    return Action("submit", {"answer": str(pose(**view.brief.public).answer)})


def blind(view: View, rng: random.Random) -> Action:
    """Try the commonest answers of this kind and level."""
    _require_generated(view)
    return derive.blind(view, rng)


def _require_generated(view: View) -> None:
    if not view.brief.public:
        raise ValueError("This scripted player can only play generated problems. Leave out dataset, or name a model.")


PLAYERS: dict[str, Player] = {"reference": reference, "blind": blind}
