"""What every variant shares: a decision as the whole table sees it, the moves, and one hand."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ...core import Action, ActionSpec, Param, Rejected, View

ACT = ActionSpec(
    "act",
    "Make your move.",
    (
        Param("action", "Your move.", choices=("fold", "check", "call", "bet", "raise", "all_in")),
        Param(
            "amount",
            "For a bet or raise, the total that you will have bet in this round. Otherwise 0.",
            "integer",
            minimum=0,
            default=0,
        ),
    ),
)

BetKind = Literal["fold", "call", "raise"]
KINDS: tuple[BetKind, ...] = ("fold", "call", "raise")
"""A check is a call of nothing, and a bet is the first raise."""


@dataclass(frozen=True)
class Bet:
    kind: BetKind
    to: int = 0
    """For a raise, the mover's total bet in this round."""


@dataclass(frozen=True)
class Spot:
    """A decision, in public facts only. Lists run by position, from the first seat after the button."""

    position: int
    street: int
    board: tuple[str, ...]
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    """In this round."""
    invested: tuple[int, ...]
    """In this hand, `bets` included."""
    folded: tuple[bool, ...]
    last_to_act: bool
    """A fold or call ends the round."""
    line: str
    """The moves so far, a letter for each kind, with a slash between rounds."""
    raises_faced: int
    """The bets and raises that others have made in this hand."""
    min_to: int
    max_to: int
    """Both are 0 where no raise is allowed."""

    @property
    def pot(self) -> int:
        return sum(self.invested)

    @property
    def to_call(self) -> int:
        return min(max(self.bets) - self.bets[self.position], self.stacks[self.position])

    @property
    def winnable(self) -> int:
        """The pot, less any chips that the mover is too short to match."""
        return sum(min(chips, self.invested[self.position] + self.to_call) for chips in self.invested)

    @property
    def rivals(self) -> list[int]:
        return [other for other, folded in enumerate(self.folded) if not folded and other != self.position]

    @property
    def kinds(self) -> list[BetKind]:
        """The legal kinds of move."""
        legal = {"fold": self.to_call > 0, "call": True, "raise": self.max_to > 0}
        return [kind for kind in KINDS if legal[kind]]

    @property
    def passive(self) -> Bet:
        """Check if that is free, else fold."""
        return Bet("fold" if self.to_call else "call")

    def action(self, move: Bet) -> Action:
        """A move as a player sends it."""
        name = "check" if move.kind == "call" and not self.to_call else move.kind
        return Action(ACT.name, {"action": name, "amount": move.to})

    def read(self, action: Action, fixed_limit: bool) -> Bet:
        """The legal move that a validated action stands for. Raises `Rejected`."""
        name, amount = action.args["action"], action.args["amount"]
        if name == "fold":
            if not self.to_call:
                raise Rejected("There is no bet to fold to. Checking is free.")
            return Bet("fold")
        if name == "check" and self.to_call:
            raise Rejected(f"You cannot check: it costs {self.to_call} to call.")
        if name in ("check", "call"):
            return Bet("call")
        if name == "all_in":
            return self._all_in(fixed_limit)
        if not self.max_to:
            raise Rejected("No raise is allowed here. Fold or call.")
        if fixed_limit:
            return Bet("raise", self.max_to)
        if not self.min_to <= amount <= self.max_to:
            raise Rejected(f"amount is your total bet in this round, and must be from {self.min_to} to {self.max_to}.")
        return Bet("raise", amount)

    def _all_in(self, fixed_limit: bool) -> Bet:
        if fixed_limit:
            raise Rejected("Bets have a fixed size in this game, so there is no all_in.")
        if self.max_to:
            return Bet("raise", self.max_to)
        matchable = max(self.stacks[rival] + self.bets[rival] for rival in self.rivals) > max(self.bets)
        if matchable and self.to_call < self.stacks[self.position]:
            raise Rejected("No raise is allowed here. Fold or call.")
        return Bet("call")


def seen(view: View) -> tuple[Spot, tuple[str, ...]]:
    """The decision that a scripted player faces, and its cards."""
    data = view.latest.data
    fields = {name: tuple(value) if isinstance(value, list) else value for name, value in data["spot"].items()}
    return Spot(**fields), tuple(data["hole"])  # type: ignore[arg-type]


@dataclass(frozen=True)
class BetMade:
    spot: Spot
    move: Bet


class Hand(ABC):
    """One hand, with all its secrets."""

    holes: Sequence[tuple[str, ...]]
    board: tuple[str, ...]
    """As dealt so far."""
    decisions: list[BetMade]
    spot: Spot | None
    """None once the hand is over."""

    @abstractmethod
    def play(self, move: Bet) -> None:
        """Make a legal move, and deal on until the next decision."""

    @abstractmethod
    def winnings(self) -> Sequence[int]:
        """Each position's net gain, once the hand is over."""

    @abstractmethod
    def phh(self, names: Sequence[str], number: int) -> str:
        """The hand history, every hole card included."""

    def contenders(self) -> list[int]:
        """The positions that have not folded."""
        folded = {made.spot.position for made in self.decisions if made.move.kind == "fold"}
        return [position for position in range(len(self.holes)) if position not in folded]

    def raises_faced(self, position: int) -> int:
        return sum(made.move.kind == "raise" and made.spot.position != position for made in self.decisions)


class Account(ABC):
    """What one hand is worth to one position, with the luck taken out."""

    def __init__(self, hand: Hand, position: int) -> None:
        self.hand = hand
        self.position = position

    def won(self) -> int:
        """The net gain. A hand that is still open counts as folded."""
        spot = self.hand.spot
        return -spot.invested[self.position] if spot else self.hand.winnings()[self.position]

    @abstractmethod
    def adjusted(self) -> float:
        """A figure with the mean of `won` and less spread. Ask when the hand is over or waits for the position."""

    def notes(self) -> dict[str, Any]:
        """Further JSON about a finished hand, for the record."""
        return {}


class RawAccount(Account):
    """Leaves the luck in."""

    def adjusted(self) -> float:
        return self.won()
