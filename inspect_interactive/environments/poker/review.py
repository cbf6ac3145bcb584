"""Where a match was lost, and how the chips moved, from the notes on its hands."""

from itertools import accumulate
from typing import Any

from ...core import Diagnosis, Episode, Review
from ...core.causes import lost_game
from ...core.episode import Turn
from ...core.review import costliest_turn

_NEGLIGIBLE_CHIPS = 1e-4
"""The bundled equilibria are rounded, so their own moves can seem to lose a little."""


def review_match(episode: Episode) -> Review:
    played = [event for event in episode.events if isinstance(event, Turn) and not event.held]
    observations = [episode.brief.opening, *(turn.observation for turn in played)]
    hands = [hand for observation in observations for hand in observation.notes.get("hands", ())]
    return Review(_diagnose(episode, played, hands) if lost_game(episode) else None, bankroll=_bankroll(episode, hands))


def _diagnose(episode: Episode, played: list[Turn], hands: list[dict[str, Any]]) -> Diagnosis:
    if all("losses" in hand for hand in hands):
        # A solved game notes the exact loss of each decision, the forced ones included.
        losses = zip(played, (loss for hand in hands for loss in hand["losses"]), strict=True)
        chosen = [loss if loss > _NEGLIGIBLE_CHIPS else 0 for turn, loss in losses if not turn.forced]
        return costliest_turn(chosen, "chips in expectation")
    turns = episode.turns
    adjusted = episode.outcome.measures["chips"][0]
    if adjusted >= 0:
        return Diagnosis("unlucky", max(1, len(turns)), f"With the luck taken out it won {adjusted:,.0f} chips.")
    # The first hand that a turn ends is the one it was played in. Any others ended without a decision.
    ended = {n: own[0] for n, turn in enumerate(turns, 1) if (own := turn.observation.notes.get("hands"))}
    number = min(ended, key=lambda n: ended[n]["adjusted"], default=None)
    if number is None or ended[number]["adjusted"] >= 0:
        return Diagnosis("outplayed", max(1, len(turns)), "It lost in hands that it did not play to their end.")
    hand = ended[number]
    detail = f"Hand {hand['number']}, which ends here, lost most apart from luck: {-hand['adjusted']:,.0f} chips."
    return Diagnosis("outplayed", number, detail)


def _bankroll(episode: Episode, hands: list[dict[str, Any]]) -> tuple[float, ...]:
    measures, won = episode.outcome.measures, [hand["won"] for hand in hands]
    # A match that stopped early is charged for the hands it did not play, as in its score.
    if unplayed := int(measures["completed"][1]) - len(won):
        won += [(measures["raw_chips"][0] - sum(won)) / unplayed] * unplayed
    return tuple(map(float, accumulate(won)))
