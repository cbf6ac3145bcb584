"""Fit the weights of hold'em's luck adjustment, and write environments/poker/weights.json.

Every feature's luck has mean zero, so any weights leave the adjustment unbiased. These are the ones that take most
variance from a population of players, from timid to reckless, on deals that no task or benchmark uses.
"""

import json
from pathlib import Path

import numpy as np

from inspect_interactive.core.seeds import derive_seed, stream
from inspect_interactive.environments.poker.cards import DECK
from inspect_interactive.environments.poker.holdem_hand import STACK, HoldemHand
from inspect_interactive.environments.poker.luck import LuckAccount
from inspect_interactive.environments.poker.players.bots import BOTS, EquityBot
from inspect_interactive.environments.poker.worth import PLAIN_WEIGHTS

TARGET = Path(__file__).parent.parent / "inspect_interactive/environments/poker/weights.json"
HANDS = 10_000
RIDGE = 0.003


def play(number):
    """One hand's winnings and luck: with the rivals as ranges, and with their cards known."""
    rng = stream("poker weights", number)
    seats = rng.choice((2, 2, 6))
    position = rng.randrange(seats)
    bots = {other: BOTS[rng.choice(("tight", "loose"))] for other in range(seats) if other != position}
    player = EquityBot(width=rng.uniform(0.5, 1.4), respect=rng.uniform(0.6, 0.9), bluff=rng.uniform(0, 0.25))
    table = {**bots, position: player}
    hand = HoldemHand([STACK] * seats, rng.sample(DECK, 2 * seats + 5))
    while spot := hand.spot:
        hand.play(table[spot.position].choose(spot, hand.holes[spot.position], rng))
    accounts = [LuckAccount(hand, position, known, derive_seed("poker weights luck", number)) for known in (bots, {})]
    return [[account.won(), *account.luck()] for account in accounts]


def fit(rows):
    """Least squares, drawn towards the plain weights. The first stays 1, so that an all-in is valued exactly."""
    won, luck = rows[:, 0], rows[:, 1:]
    free = luck[:, 1:]
    gram = free.T @ free
    change = np.linalg.solve(gram + RIDGE * np.diag(gram.diagonal() + 1), free.T @ (won - luck @ PLAIN_WEIGHTS))
    return PLAIN_WEIGHTS + np.concatenate([[0], change])


def main():
    ranges, cards = np.array([play(number) for number in range(HANDS)]).swapaxes(0, 1)
    lines = [
        f'  "{name}": {json.dumps(fit(rows).round(3).tolist())}'
        for name, rows in (("ranges", ranges), ("cards", cards))
    ]
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
