"""Kuhn and Leduc poker: two seats, one hole card, bets of a fixed size. Small enough to search whole."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from .betting import Bet, BetMade, Hand, Spot

ANTE = 1
_RANKS = "JQK"


@dataclass(frozen=True)
class LimitRules:
    """A `line` is as in `Spot`. One board card is dealt before the second round."""

    name: str
    deck: tuple[str, ...]
    bet_sizes: tuple[int, ...]
    """One for each round."""
    most_raises: int
    """In a round, the first bet included."""

    @property
    def stack(self) -> int:
        """The most that one hand can cost."""
        return ANTE + self.most_raises * sum(self.bet_sizes)

    def is_over(self, line: str) -> bool:
        return line.endswith("f") or (_round_is_over(line) and line.count("/") == len(self.bet_sizes) - 1)

    def needs_board(self, line: str) -> bool:
        return _round_is_over(line) and not self.is_over(line)

    def spot(self, line: str, board: tuple[str, ...]) -> Spot:
        *earlier, moves = rounds = line.split("/")
        position, size = len(moves) % 2, self.bet_sizes[len(earlier)]
        bets, invested = _bets(moves, size), _invested(self, line)
        raise_to = max(bets) + size if moves.count("r") < self.most_raises else 0
        return Spot(
            position=position,
            street=len(earlier),
            board=board,
            stacks=tuple(self.stack - chips for chips in invested),
            bets=bets,
            invested=invested,
            folded=(False, False),
            last_to_act=bool(moves),
            line=line,
            raises_faced=sum(played[1 - position :: 2].count("r") for played in rounds),
            min_to=raise_to,
            max_to=raise_to,
        )

    def winnings(self, line: str, holes: Sequence[str], board: tuple[str, ...]) -> tuple[int, int]:
        if line.endswith("f"):
            loser = (len(line.rpartition("/")[2]) - 1) % 2
        else:
            first, second = ((any(hole[0] == card[0] for card in board), _RANKS.index(hole[0])) for hole in holes)
            if first == second:
                return 0, 0
            loser = int(first > second)
        lost = _invested(self, line)[loser]
        return (lost, -lost) if loser else (-lost, lost)


RULES = {
    "kuhn": LimitRules("kuhn", ("Js", "Qs", "Ks"), (1,), 1),
    "leduc": LimitRules("leduc", ("Js", "Jh", "Qs", "Qh", "Ks", "Kh"), (2, 4), 2),
}


def situation(hole: str, board: tuple[str, ...], line: str) -> str:
    """All that a player knows, suits aside: `K:cr`, or `KJ:cc/r` with a jack on the board."""
    return f"{''.join(card[0] for card in (hole, *board))}:{line}"


def _round_is_over(line: str) -> bool:
    return line.endswith(("cc", "rc"))


def _bets(moves: str, size: int) -> tuple[int, ...]:
    bets = [0, 0]
    for turn, letter in enumerate(moves):
        if letter != "f":
            bets[turn % 2] = max(bets) + size * (letter == "r")
    return tuple(bets)


@cache
def _invested(rules: LimitRules, line: str) -> tuple[int, ...]:
    rounds = [_bets(moves, size) for moves, size in zip(line.split("/"), rules.bet_sizes, strict=False)]
    return tuple(ANTE + sum(bets) for bets in zip(*rounds, strict=True))


class LimitHand(Hand):
    """`cards` holds one for each position, then the board's."""

    def __init__(self, rules: LimitRules, cards: Sequence[str]) -> None:
        self.rules = rules
        self.holes = [(cards[0],), (cards[1],)]
        self.board = ()
        self.decisions = []
        self.spot = rules.spot("", ())
        self._cards = cards
        self._line = ""

    def play(self, move: Bet) -> None:
        assert self.spot is not None
        self.decisions.append(BetMade(self.spot, move))
        self._line += move.kind[0]
        if self.rules.needs_board(self._line):
            self._line += "/"
            self.board = (self._cards[2],)
        self.spot = None if self.rules.is_over(self._line) else self.rules.spot(self._line, self.board)

    def winnings(self) -> Sequence[int]:
        return self.rules.winnings(self._line, self._cards[:2], self.board)

    def phh(self, names: Sequence[str], number: int) -> str:
        """In PHH's syntax, under a variant name of our own: the standard has none for these games."""
        actions = [f"d dh p{position + 1} {hole}" for position, (hole,) in enumerate(self.holes)]
        for made in self.decisions:
            if made.spot.line.endswith("/"):
                actions.append(f"d db {self.board[0]}")
            verb = {"fold": "f", "call": "cc", "raise": f"cbr {made.move.to}"}[made.move.kind]
            actions.append(f"p{made.spot.position + 1} {verb}")
        fields = {
            "variant": self.rules.name,
            "antes": [ANTE] * 2,
            "starting_stacks": [self.rules.stack] * 2,
            "actions": actions,
            "hand": number,
            "players": list(names),
            "finishing_stacks": [self.rules.stack + chips for chips in self.winnings()],
        }
        return "\n".join(f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items())
