"""A run of hands at one table, and what each seat sees of it."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...core import Action, Brief, Observation
from ...core.game import Game
from . import wording
from .betting import ACT, Bet, Hand
from .reader import read_move
from .style import PlayingStyle

RECENT_HANDS = 3


@dataclass(frozen=True)
class Variant:
    """A game, as a match needs to know it."""

    name: str
    rules: str
    streets: tuple[str, ...]
    roles: tuple[str, ...]
    """The name of each position."""
    forced_bets: tuple[int, ...]
    """By position."""
    stack: int
    fixed_limit: bool
    deal: Callable[[int, Sequence[int]], Hand]
    """The hand of a given number, from the stacks by position."""


class Match(Game):
    """Seats and hands count from 0 here, and from 1 in words. The button moves one seat a hand."""

    def __init__(self, variant: Variant, hands: int, carry_over: bool, patience: int) -> None:
        self.variant = variant
        self.hands = hands
        self.seats = len(variant.roles)
        self.number = 0
        """Of the hand in play; `hands` once the match is over."""
        self.styles = [PlayingStyle() for _ in range(self.seats)]
        self.net = [0] * self.seats
        self.finished: deque[tuple[int, Hand]] = deque()
        """For the scorekeeper to take away."""
        self.forfeits = 0
        """The moves that were forced on opposing models."""
        self._carry_over = carry_over
        self._patience = patience
        self._stacks = [variant.stack] * self.seats
        self._recent: deque[str] = deque(maxlen=RECENT_HANDS)
        self._seen: dict[int, int] = {}
        """How many decisions of this hand each seat has been told."""
        self.hand = self._deal()

    def position(self, seat: int, number: int) -> int:
        return (seat - number) % self.seats

    def seats_by_position(self, number: int) -> list[int]:
        return [(position + number) % self.seats for position in range(self.seats)]

    def seat_to_move(self) -> int | None:
        return self.seats_by_position(self.number)[self.hand.spot.position] if self.hand.spot else None

    def brief(self, seat: int) -> Brief:
        stacks = "Stacks carry over, and all are reset when one is empty. " * self._carry_over
        terms = (
            f"You are {_name(seat)} of {self.seats}, for {self.hands} hands. Win as many chips as you can. {stacks}"
            "Positions move on by one seat after each hand. A card is written as its rank and suit: Ks is the king of "
            "spades. A forfeit costs only the one move: you check if that is free, and fold otherwise."
        )
        public = {"variant": self.variant.name}
        return Brief(f"{self.variant.rules}\n\n{terms}", (ACT,), public=public, patience=self._patience)

    def observe(self, seat: int) -> Observation:
        spot, variant = self.hand.spot, self.variant
        if spot is None:
            return Observation("\n".join([*self._recent, f"The match is over. Your net result: {self.net[seat]:+d}."]))
        fresh, names, hole = seat not in self._seen, self._names(), self.hand.holes[spot.position]
        lines = self._introduce(seat) if fresh else []
        lines += wording.moves(self.hand.decisions[self._seen.get(seat, 0) :], names, variant.streets)
        lines += wording.decision(spot, hole, names, variant.streets[spot.street], variant.fixed_limit)
        self._seen[seat] = len(self.hand.decisions)
        facts = {name: _as_json(value) for name, value in vars(spot).items()}
        notes = {"cards": {"hole": "".join(hole), "board": "".join(spot.board)}}
        return Observation("\n".join(lines), {"hole": list(hole), "spot": facts}, fresh=fresh, notes=notes)

    def apply(self, seat: int, action: Action) -> None:
        assert self.hand.spot is not None
        self._play(self.hand.spot.read(action, self.variant.fixed_limit))

    def forfeit(self, seat: int) -> None:
        assert self.hand.spot is not None
        self.forfeits += 1
        self._play(self.hand.spot.passive)

    def read_text(self, seat: int, text: str) -> Action | None:
        return read_move(text)

    def _play(self, move: Bet) -> None:
        self.hand.play(move)
        # Short stacks can be all in from the blinds, and then a hand ends as it is dealt.
        while self.hand.spot is None and self.number < self.hands:
            self._settle()
            self.number += 1
            if self.number < self.hands:
                self.hand = self._deal()

    def _deal(self) -> Hand:
        if not self._carry_over or not all(self._stacks):
            self._stacks = [self.variant.stack] * self.seats
        self._seen.clear()
        return self.variant.deal(self.number, [self._stacks[seat] for seat in self.seats_by_position(self.number)])

    def _settle(self) -> None:
        winnings = self.hand.winnings()
        for position, seat in enumerate(self.seats_by_position(self.number)):
            self._stacks[seat] += winnings[position]
            self.net[seat] += winnings[position]
            self.styles[seat].count(self.hand, position)
        self._recent.append(wording.summary(self.hand, self.number + 1, self._names(), self.variant.streets))
        self.finished.append((self.number, self.hand))

    def _introduce(self, seat: int) -> list[str]:
        lines = []
        if self.number:
            records = (wording.statistics(_name(n), self.styles[n], self.net[n]) for n in range(self.seats))
            lines = ["The match so far:", *records, "", "Recent hands:", *self._recent, ""]
        order = ", ".join(f"{name} ({role})" for name, role in zip(self._names(), self.variant.roles, strict=True))
        return [*lines, f"Hand {self.number + 1} of {self.hands}. You are {_name(seat)}. In order: {order}."]

    def _names(self) -> list[str]:
        return [_name(seat) for seat in self.seats_by_position(self.number)]


def _name(seat: int) -> str:
    return f"Seat {seat + 1}"


def _as_json(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
