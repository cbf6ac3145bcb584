"""What a message earns. Over a whole episode it is never more than the score that the task would give."""

from ..core.belief import Belief
from ..core.session import Session


class OutcomeReward:
    """At the end: 1 or 0, or a game's payoff. Each episode has a reward object of its own."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def earned(self) -> float:
        """For the latest message. Called once after each."""
        episode = self._session.episode
        if episode.ending is None:
            return 0.0
        if episode.headline is None or not episode.headline[1]:
            raise RuntimeError(f"The episode has no score: {episode.error or episode.judge_failure or episode.ending}")
        own = self._session.environment.training_reward()
        return episode.headline[0] / episode.headline[1] if own is None else own

    @property
    def won(self) -> bool:
        return self._session.episode.ending == "solved"


class PosteriorReward(OutcomeReward):
    """A reward that follows the exact posterior."""

    def __init__(self, session: Session, prior: Belief, discount: float) -> None:
        super().__init__(session)
        self._prior, self._discount = prior, discount


class ProvenReward(PosteriorReward):
    """At the end: 1 for a right answer that the replies had made certain, and otherwise 0."""

    _proven = False

    def earned(self) -> float:
        # It raises where the episode has no score.
        super().earned()
        if super().won:
            *questions, (answer, _) = self._session.view().evidence()
            self._proven = self._prior.given(questions).support(answer) == 1
        return float(self._proven)

    @property
    def won(self) -> bool:
        return self._proven


class BitsReward(PosteriorReward):
    """The outcome, shaped by a potential (Ng, Harada and Russell, 1999): the share of the opening doubt that is gone.

    The potential is 0 at the start and at every end, so the discounted return is exactly that of the outcome.
    """

    def __init__(self, session: Session, prior: Belief, discount: float) -> None:
        super().__init__(session, prior, discount)
        self._belief, self._followed, self._potential = prior, 0, 0.0

    def earned(self) -> float:
        before, self._potential = self._potential, 0.0 if self._session.over else self._share_learnt()
        return super().earned() + self._discount * self._potential - before

    def _share_learnt(self) -> float:
        view = self._session.view()
        for exchange in view.history[self._followed :]:
            if exchange.correction:
                self._belief = self._prior.given(view.evidence())
            else:
                self._belief = self._belief.after(exchange.action, exchange.observation)
        self._followed = len(view.history)
        return 1 - self._belief.bits / self._prior.bits if self._prior.bits else 0.0


POSTERIOR_REWARDS: dict[str, type[PosteriorReward]] = {"proven": ProvenReward, "bits": BitsReward}
REWARDS = ("outcome", *POSTERIOR_REWARDS)
