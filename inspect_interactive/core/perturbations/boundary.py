"""`boundary`: another game's whole transcript comes first in the context."""

import random
from collections.abc import Mapping
from dataclasses import replace

from ..actions import Action, ActionSpec, Param
from ..environment import Environment, Outcome, Spec
from ..episode import Turn
from ..services import Services
from ..view import Brief, Observation, Player, View
from .base import Perturbation, PlayReference


class Boundary(Perturbation):
    async def present(self, brief: Brief, play_reference: PlayReference) -> Brief:
        sibling = self.environment.sibling()
        family = type(self.environment) if sibling else Locker
        spec = sibling or Locker.make_spec(self.environment.spec.seed)
        earlier = await play_reference(family, replace(spec, condition="clean"))
        exchanges = [f"Player: {e.action}\nReply: {e.shown}" for e in earlier.events if isinstance(e, Turn)]
        parts = ["An earlier game:", earlier.prompt, *exchanges, "That game is over. A new game begins."]
        return replace(brief, preamble="\n\n".join(parts))


class Locker(Environment):
    """The earlier game for environments that offer no sibling of their own."""

    family = "boundary.locker"

    def __init__(self, spec: Spec, services: Services) -> None:
        super().__init__(spec, services)
        rng = self.rng("secret")
        self.lockers = rng.randrange(200, 900)
        self.secret = rng.randint(1, self.lockers)
        self.opened: int | None = None

    def brief(self) -> Brief:
        locker = (Param("locker", "A locker's number.", "integer", minimum=1, maximum=self.lockers),)
        return Brief(
            f"A parcel lies in one of the lockers numbered 1 to {self.lockers}. Find it.",
            (
                ActionSpec("beyond", "Ask whether the parcel's locker has a higher number than this.", locker),
                ActionSpec("open", "Open a locker. This ends the game.", locker, final=True),
            ),
            budget=12,
            public={"lockers": self.lockers},
        )

    async def step(self, action: Action) -> Observation:
        if action.name == "open":
            self.opened = action.args["locker"]
            return Observation("Correct." if self.opened == self.secret else "Wrong.")
        beyond = self.secret > action.args["locker"]
        return Observation("Yes." if beyond else "No.", {"beyond": beyond})

    def outcome(self) -> Outcome:
        if self.opened is None:
            return Outcome(None, str(self.secret))
        return Outcome("solved" if self.opened == self.secret else "wrong", str(self.secret))

    @classmethod
    def players(cls) -> Mapping[str, Player]:
        return {"reference": _bisect}


def _bisect(view: View, rng: random.Random) -> Action:
    low, high = 1, view.brief.public["lockers"]
    for action, reply in view.evidence():
        if reply.data["beyond"]:
            low = max(low, action.args["locker"] + 1)
        else:
            high = min(high, action.args["locker"])
    return Action("open" if low >= high else "beyond", {"locker": (low + high) // 2})
