"""How much variance duplicate deals and the luck adjustment take out of hold'em, and whether the mean moves.

Each deal is played once from every seat, by the engine, bots and adjustment of the `poker` task. A ratio is the
variance of the mean of plain independent hands over that of the estimate, at an equal number of hands. Intervals
are 95%, by bootstrap over deals.
"""

import argparse
from collections.abc import Sequence

import numpy as np

from inspect_interactive.core.seeds import derive_seed, stream
from inspect_interactive.environments.poker.cards import DECK, Floats
from inspect_interactive.environments.poker.holdem_hand import STACK, HoldemHand
from inspect_interactive.environments.poker.luck import LuckAccount
from inspect_interactive.environments.poker.players.bots import BOTS


def simulate(player: str, opponents: Sequence[str], deals: int, seed: int = 0, known: bool = True) -> Floats:
    """Raw and adjusted chips by deal and seat. Unless `known`, the opponents are treated as models are."""
    seats = len(opponents) + 1
    results = np.zeros((2, deals, seats))
    for deal in range(deals):
        cards = stream(seed, deal).sample(DECK, 2 * seats + 5)
        for position in range(seats):
            rng = stream(seed, deal, position)
            bots = {(position + offset) % seats: BOTS[name] for offset, name in enumerate(opponents, 1)}
            table = {**bots, position: BOTS[player]}
            hand = HoldemHand([STACK] * seats, cards)
            while spot := hand.spot:
                hand.play(table[spot.position].choose(spot, hand.holes[spot.position], rng))
            account = LuckAccount(hand, position, bots if known else {}, derive_seed("luck", seed, deal, position))
            results[:, deal, position] = account.won(), account.adjusted()
    return results


def _ratios(raw: Floats, adjusted: Floats) -> list[float]:
    # Seats rotate without duplicate deals too, so the difference between positions is not counted as variance.
    plain = raw.var(0).mean() / raw.shape[1]
    return [plain / raw.mean(1).var(), plain / adjusted.mean(1).var()]


def _mean(chips: Floats) -> str:
    by_deal = chips.mean(1)
    return f"{by_deal.mean():.0f} ± {1.96 * by_deal.std(ddof=1) / len(by_deal) ** 0.5:.0f}"


def report(player: str, opponents: Sequence[str], hands: int, seed: int, known: bool) -> str:
    seats = len(opponents) + 1
    raw, adjusted = simulate(player, opponents, hands // seats, seed, known)
    resamples = np.random.default_rng(seed).integers(len(raw), size=(500, len(raw)))
    lows, highs = np.percentile([_ratios(raw[rows], adjusted[rows]) for rows in resamples], [2.5, 97.5], axis=0)
    ratios = [
        f"{ratio:.1f} ({low:.1f} to {high:.1f})"
        for ratio, low, high in zip(_ratios(raw, adjusted), lows, highs, strict=True)
    ]
    against = ", ".join(dict.fromkeys(opponents)) + ("" if known else ", as models")
    return "| " + " | ".join([str(seats), player, against, *ratios, _mean(adjusted), _mean(raw - adjusted)]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=600, help="for each row")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    six = ["tight", "loose", "tight", "loose", "tight"]
    print(
        "| Seats | Player | Opponents | Duplicate alone | With the adjustment | Adjusted bb/100 | Raw less adjusted |"
    )
    print("|---|---|---|---|---|---|---|")
    for player, opponents, known in (
        ("tight", ["loose"], True),
        ("tight", six, True),
        ("loose", ["tight"], True),
        ("calling_station", ["tight"], True),
        ("calling_station", six, True),
        ("tight", ["loose"], False),
        ("tight", six, False),
        ("calling_station", ["tight"], False),
    ):
        print(report(player, opponents, args.hands, args.seed, known), flush=True)


if __name__ == "__main__":
    main()
