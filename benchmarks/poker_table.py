"""Scripted players at poker's default table, outside Inspect. Intervals are 95%, over deals."""

import argparse

import anyio
import numpy as np
from scipy import stats

from inspect_interactive.core import Spec
from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.environments.poker.holdem import Holdem
from inspect_interactive.tasks.poker import poker

PLAYERS = ("reference", "tight", "always_fold", "raiser", "always_all_in", "calling_station")


def row(player: str, specs: list[Spec]) -> str:
    episodes = [anyio.run(playthrough, Holdem, spec, player) for spec in specs]
    deals = np.unique([spec.params["deal"] for spec in specs], return_inverse=True)[1]
    cells = []
    for name in ("payoff", "raw_payoff"):
        won, hundreds = np.transpose([episode.outcome.measures[name] for episode in episodes])
        by_deal = np.bincount(deals, won) / np.bincount(deals, hundreds)
        low, high = stats.t.interval(0.95, len(by_deal) - 1, by_deal.mean(), stats.sem(by_deal))
        cells.append(f"{by_deal.mean():.0f} ({low:.0f} to {high:.0f})")
    return f"| `{player}` | {' | '.join(cells)} | {sum(len(episode.turns) for episode in episodes):,} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=PLAYERS)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--samples", type=int)
    args = parser.parse_args()
    dataset = poker(seats=args.seats, samples=args.samples, perturb="none").dataset
    print("| Player | `payoff` | `raw_payoff` | Calls to the model |\n|---|---|---|---|")
    for player in args.players:
        print(row(player, [Spec(**sample.metadata["spec"]) for sample in dataset]), flush=True)


if __name__ == "__main__":
    main()
