"""The most that a player who never looks at its cards can win from a hold'em bot, heads-up.

The whole betting tree is searched for the best move after each history, from folding, calling and five sizes of raise.
The bot's holding is followed as its equity, in steps of 1%, which moves from street to street as it does on sampled
boards. The blind player's moves may depend on all the betting, but not on the board.
"""

import argparse
from dataclasses import dataclass, replace

import numpy as np

from inspect_interactive.core.seeds import stream
from inspect_interactive.environments.poker import cards
from inspect_interactive.environments.poker.betting import KINDS, Bet, Spot
from inspect_interactive.environments.poker.cards import DECK, HOLDINGS, Floats
from inspect_interactive.environments.poker.holdem_hand import BIG_BLIND, STACK, HoldemHand
from inspect_interactive.environments.poker.players.bots import BOTS, REFERENCE, OddsBot

SIZES = (0, 0.5, 1, 2, STACK)
"""Shares of the pot. The first is the smallest raise, and the last is all in."""
RARE = 0.03
"""On a line that fewer of the deals reach, only the pot and all in are tried, and on far rarer ones only all in."""


STEPS = 100
EQUITY = (np.arange(STEPS) + 0.5) / STEPS


@dataclass(frozen=True)
class Chain:
    """How the equity of a holding against a random hand develops."""

    dealt: Floats
    """The chance of each step before the flop."""
    moves: list[Floats]
    """For the flop, turn and river: the chance of going from each step to each other."""
    edges: list[Floats]
    """For each street and step: the chance of winning a showdown, less that of losing it."""


def sample_chain(boards: int, seed: int = 0) -> Chain:
    rng, counts = stream("blind", seed), np.zeros((3, STEPS, STEPS))
    for _ in range(boards):
        board = tuple(rng.sample(DECK, 5))
        held = HOLDINGS.apart_from(cards.card_set(board))
        equities = np.array([cards.equity_against_random(board[:length])[held] for length in (0, 3, 4, 5)])
        steps = np.minimum(equities * STEPS, STEPS - 1).astype(int)
        for street in range(3):
            np.add.at(counts[street], (steps[street], steps[street + 1]), 1)
    moves = list(counts / np.maximum(counts.sum(2, keepdims=True), 1))
    edges = [2 * EQUITY - 1]
    for move in reversed(moves):
        edges.insert(0, move @ edges[0])
    return Chain(counts[0].sum(1) / counts[0].sum(), moves, edges)


def after(spot: Spot, move: Bet, raises: tuple[int, ...]) -> tuple[Spot | None, tuple[int, ...], tuple[int, ...]]:
    """The next spot, the stakes and each seat's raises after a call or raise. Far faster than pokerkit."""
    mover, other = spot.position, 1 - spot.position
    bets, invested = list(spot.bets), list(spot.invested)
    bets[mover] = move.to or bets[other]
    invested[mover] += bets[mover] - spot.bets[mover]
    stakes, stacks = tuple(invested), tuple(STACK - chips for chips in invested)
    raises = tuple(count + (seat == mover and move.kind == "raise") for seat, count in enumerate(raises))
    step, street, last = max(BIG_BLIND, bets[mover] - bets[other]), spot.street, True
    if move.kind == "call" and spot.last_to_act:
        if street == 3 or not stacks[0]:
            return None, stakes, raises
        bets, street, other, last = [0, 0], street + 1, 0, False
    most = bets[other] + stacks[other] if stacks[1 - other] else 0
    changes = {"stacks": stacks, "bets": tuple(bets), "invested": stakes, "raises_faced": raises[1 - other]}
    limits = {"min_to": min(max(bets) + step, most), "max_to": most}
    return replace(spot, position=other, street=street, last_to_act=last, **changes, **limits), stakes, raises


def best_blind(bot: OddsBot, chain: Chain, rare: float = RARE) -> float:
    """In big blinds for 100 hands, over both seats."""

    def worth(spot: Spot, seat: int, raises: tuple[int, ...], reach: Floats) -> float:
        def going_on(move: Bet, reach: Floats) -> float:
            following, stakes, made = after(spot, move, raises)
            if following is None:
                return -stakes[seat] * float(reach @ chain.edges[spot.street])
            dealt = following.street > spot.street
            return worth(following, seat, made, reach @ chain.moves[spot.street] if dealt else reach)

        if spot.position == seat:
            mass = reach.sum()
            sizes = SIZES if mass > rare and raises[seat] < 5 else (1, STACK) if mass > rare / 10 else (STACK,)
            wanted = (max(spot.bets) + int(size * (spot.pot + spot.to_call)) for size in sizes if spot.max_to)
            moves = [Bet("call"), *{Bet("raise", min(max(to, spot.min_to), spot.max_to)) for to in wanted}]
            return max(-spot.invested[seat] * mass, *(going_on(move, reach) for move in moves))
        chances = reach * bot.chances_by(spot, EQUITY)
        total = spot.invested[spot.position] * chances[0].sum()
        for kind, share in zip(KINDS[1:], chances[1:], strict=True):
            if share.any():
                total += going_on(bot.move(spot, kind), share)
        return float(total)

    opening = HoldemHand([STACK] * 2, DECK).spot
    return sum(worth(opening, seat, (0, 0), chain.dealt) for seat in (0, 1)) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chain = sample_chain(args.boards, args.seed)
    for name, bot in {**BOTS, "reference": REFERENCE}.items():
        if isinstance(bot, OddsBot):
            print(f"{name}: {best_blind(bot, chain):.0f} bb/100", flush=True)


if __name__ == "__main__":
    main()
