"""What each move is worth against the equilibrium opponent, by exact search."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from .betting import Account, BetKind, Spot
from .limit import RULES, LimitHand, LimitRules, situation
from .players.equilibrium import equilibrium

_Reach = dict[str, float]
"""For each card that the opponent may hold, its chance of having played as it did."""


class LossAccount(Account):
    """The position's value less the expected loss of each decision. Its mean is that of the winnings."""

    hand: LimitHand

    def adjusted(self) -> float:
        value = game_value(self.hand.rules.name, self.position) - sum(self._losses())
        if self.hand.spot:
            value -= max(self._values(self.hand.spot).values()) - self.won()
        return value

    def notes(self) -> dict[str, Any]:
        return {"losses": [round(loss, 6) for loss in self._losses()]}

    def _losses(self) -> Iterator[float]:
        for made in self.hand.decisions:
            if made.spot.position == self.position:
                values = self._values(made.spot)
                yield max(values.values()) - values[made.move.kind]

    def _values(self, spot: Spot) -> dict[BetKind, float]:
        return move_values(self.hand.rules, self.hand.holes[self.position][0], spot)


@cache
def game_value(variant: str, position: int) -> float:
    """What the best possible play wins in a hand."""
    rules = RULES[variant]
    total = sum(
        _best(rules, position, hole, (), "", {card: 1.0 for card in rules.deck if card != hole}) for hole in rules.deck
    )
    return total / (len(rules.deck) * (len(rules.deck) - 1))


@cache
def move_values(rules: LimitRules, hole: str, spot: Spot) -> dict[BetKind, float]:
    """The expected winnings of each legal move, given all that the player knows and the best play afterwards."""
    reach = {card: 1.0 for card in rules.deck if card not in (hole, *spot.board)}
    for length, letter in enumerate(spot.line):
        earlier = spot.line[:length]
        if letter != "/":
            faced = rules.spot(earlier, spot.board if "/" in earlier else ())
            if faced.position != spot.position:
                reach = _after(rules, reach, faced, "raise" if letter == "r" else "call")
    return {
        kind: _best(rules, spot.position, hole, spot.board, spot.line + kind[0], reach) / sum(reach.values())
        for kind in spot.kinds
    }


def _best(rules: LimitRules, position: int, hole: str, board: tuple[str, ...], line: str, reach: _Reach) -> float:
    """The winnings of the best play from here, summed over `reach`."""
    if not reach:
        return 0.0
    if rules.is_over(line):
        return sum(
            chance * rules.winnings(line, (card, hole) if position else (hole, card), board)[position]
            for card, chance in reach.items()
        )
    if rules.needs_board(line):
        total = sum(
            _best(rules, position, hole, (dealt,), line + "/", {card: p for card, p in reach.items() if card != dealt})
            for dealt in rules.deck
            if dealt != hole
        )
        return total / (len(rules.deck) - 2)
    spot = rules.spot(line, board)
    if spot.position == position:
        return max(_best(rules, position, hole, board, line + kind[0], reach) for kind in spot.kinds)
    return sum(
        _best(rules, position, hole, board, line + kind[0], _after(rules, reach, spot, kind)) for kind in spot.kinds
    )


def _after(rules: LimitRules, reach: _Reach, spot: Spot, kind: BetKind) -> _Reach:
    strategy = equilibrium(rules.name)
    chances = {card: strategy[situation(card, spot.board, spot.line)].get(kind, 0.0) for card in reach}
    return {card: reach[card] * chance for card, chance in chances.items() if chance}
