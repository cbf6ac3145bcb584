"""Follows the exact posterior through an episode, and appraises each action."""

from typing import TYPE_CHECKING, Self

from .actions import Action, validate
from .budget import price
from .environment import Environment
from .episode import Appraisal, Baseline, Branch, Episode
from .offload import Recurring, offload
from .text import clip
from .view import Observation, View

if TYPE_CHECKING:
    from .belief import Belief

MOST_BRANCHES = 6


class Appraiser:
    """Believes what the player was told, false replies included, until they are corrected."""

    def __init__(self, environment: Environment, prior: "Belief") -> None:
        self.reference = environment.players().get("reference")
        self._environment = environment
        self._prior = self._belief = prior
        self._computing = Recurring()

    @classmethod
    async def of(cls, environment: Environment) -> Self | None:
        """None where the environment has no exact posterior."""
        prior = await offload(environment.belief)
        return None if prior is None else cls(environment, prior)

    async def appraise(self, view: View, action: Action, reply: Observation, final: bool) -> Appraisal:
        """Weigh an action taken in `view`, then learn its reply."""
        return await self._computing(self._appraise, view, action, reply, final)

    async def restart(self, view: View) -> None:
        """Take the evidence anew, after a correction."""
        self._belief = await offload(self._prior.given, view.evidence())

    async def baseline(self, played: Episode, last_view: View) -> Baseline:
        """The figures of the reference's own play of this instance."""
        bits = await offload(self._uncertainty, last_view)
        return Baseline(played.ending == "solved", len(played.turns), played.cost, bits)

    def _appraise(self, view: View, action: Action, reply: Observation, final: bool) -> Appraisal:
        before = self._belief
        gain = 0.0 if final else before.gain(action)
        possible, count = ([], 0) if final else before.possibilities(action, MOST_BRANCHES)
        support = before.support(action) if final else None
        after = self._belief = before.after(action, reply)
        branches = [
            Branch(clip(p.observation.text, 120), p.probability, p.hypotheses, p.observation.data == reply.data)
            for p in possible
        ]
        if count > len(branches) and after.hypotheses and not any(branch.taken for branch in branches):
            branches.append(Branch(clip(reply.text, 120), before.chance(action, reply), after.hypotheses, True))
        advised, advised_cost = self._advice(view)
        advised_gain = gain
        if advised != action:
            finals = {spec.name for spec in view.brief.actions if spec.final}
            advised_gain = before.gain(advised) if advised and advised.name not in finals else 0.0
        return Appraisal(
            hypotheses=before.hypotheses,
            bits=before.bits,
            hypotheses_after=after.hypotheses,
            bits_after=after.bits,
            gain=gain,
            reference_action=advised,
            reference_gain=advised_gain,
            reference_cost=advised_cost,
            branches=tuple(branches),
            branch_count=count,
            # Asking again is no waste where the reply can differ.
            repeated=count <= 1 and any(e.action == action and not e.held for e in view.history),
            support=support,
            uncorrected_support=self._uncorrected_support(view, action) if final else None,
        )

    def _uncorrected_support(self, view: View, answer: Action) -> float | None:
        """By the replies as first given, up to where they contradict each other."""
        if not any(exchange.correction for exchange in view.history):
            return None
        belief = self._prior
        for exchange in view.history:
            if not exchange.held:
                following = belief.after(exchange.action, exchange.observation)
                if not following.hypotheses:
                    break
                belief = following
        return belief.support(answer)

    def _advice(self, view: View) -> tuple[Action | None, int]:
        """The reference's action in a state, and its cost."""
        if self.reference is None:
            return None, 0
        rng = self._environment.rng("advice", len(view.history))
        spec, action = validate(view.brief.actions, self.reference(view, rng))
        return action, price(self._environment, spec, action)

    def _uncertainty(self, view: View) -> tuple[float, ...]:
        """The bits before each action of another play of this instance."""
        belief, bits = self._prior, []
        for action, reply in view.evidence():
            bits.append(belief.bits)
            belief = belief.after(action, reply)
        return tuple(bits)
