"""The table in words. `names` runs by position. Only `summary` is given hole cards, and only for a showdown."""

from collections.abc import Sequence
from itertools import groupby

from .betting import BetMade, Hand, Spot
from .style import PlayingStyle


def moves(decisions: Sequence[BetMade], names: Sequence[str], streets: Sequence[str]) -> list[str]:
    """A line for each round."""
    return [
        f"{streets[street]}: {', '.join(f'{names[made.spot.position]} {_move(made)}' for made in group)}."
        for street, group in groupby(decisions, lambda made: made.spot.street)
    ]


def summary(hand: Hand, number: int, names: Sequence[str], streets: Sequence[str]) -> str:
    """A finished hand as the whole table saw it."""
    parts = [f"Hand {number}.", *moves(hand.decisions, names, streets)]
    if hand.board:
        parts.append(f"Board: {' '.join(hand.board)}.")
    if len(contenders := hand.contenders()) > 1:
        shown = (f"{names[position]} {' '.join(hand.holes[position])}" for position in contenders)
        parts.append(f"Showdown: {', '.join(shown)}.")
    results = [f"{name} {chips:+d}" for name, chips in zip(names, hand.winnings(), strict=True) if chips]
    return " ".join([*parts, f"Result: {', '.join(results) or 'even'}."])


def statistics(name: str, style: PlayingStyle, chips: int) -> str:
    return (
        f"{name}: net {chips:+d}; chose to put chips in during the first round in {style.entered} of "
        f"{style.openings} hands; bets and raises {style.raises}, calls {style.calls}, folds {style.folds}."
    )


def decision(spot: Spot, hole: Sequence[str], names: Sequence[str], street: str, fixed_limit: bool) -> list[str]:
    board = f" Board: {' '.join(spot.board)}." if spot.board else ""
    lines = [f"{street}. Your cards: {' '.join(hole)}.{board} Pot: {spot.pot}."]
    for position, name in enumerate(names):
        if not spot.folded[position]:
            behind = "" if fixed_limit else f", {spot.stacks[position]} behind"
            lines.append(f"{name}{' (you)' * (position == spot.position)}: {spot.bets[position]} bet{behind}.")
    choices = ["check"]
    if spot.to_call:
        choices = ["fold", f"call {spot.to_call} (pot odds {spot.winnable / spot.to_call:.1f} to 1)"]
    if spot.max_to:
        verb = "raise to" if max(spot.bets) else "bet"
        sizes = spot.max_to if spot.min_to == spot.max_to else f"{spot.min_to} up to {spot.max_to}"
        choices.append(f"{verb} {sizes}{'' if fixed_limit else ' (all_in)'}")
    return [*lines, f"Your move: {', or '.join(choices)}."]


def _move(made: BetMade) -> str:
    spot, move = made.spot, made.move
    if move.kind == "fold":
        return "folds"
    if move.kind == "call":
        return f"calls {spot.to_call}" if spot.to_call else "checks"
    return f"raises to {move.to}" if max(spot.bets) else f"bets {move.to}"
