"""The counts behind a seat's statistics."""

from dataclasses import dataclass

from ...core import Ratio
from .betting import Hand


@dataclass
class PlayingStyle:
    hands: int = 0
    openings: int = 0
    """Hands with a decision in the first round. A walk in the big blind has none."""
    entered: int = 0
    folds: int = 0
    calls: int = 0
    raises: int = 0

    def count(self, hand: Hand, position: int) -> None:
        own = [made for made in hand.decisions if made.spot.position == position]
        paying = [made for made in own if made.move.kind == "raise" or (made.move.kind == "call" and made.spot.to_call)]
        raises = sum(made.move.kind == "raise" for made in paying)
        self.hands += 1
        self.openings += any(made.spot.street == 0 for made in own)
        self.entered += any(made.spot.street == 0 for made in paying)
        self.folds += any(made.move.kind == "fold" for made in own)
        self.calls += len(paying) - raises
        self.raises += raises

    def measures(self) -> dict[str, Ratio]:
        return {
            "vpip": (self.entered, self.openings),
            "fold_rate": (self.folds, self.hands),
            "aggression": (self.raises, self.raises + self.calls + self.folds),
        }
