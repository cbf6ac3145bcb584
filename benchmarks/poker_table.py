"""Scripted players at poker's default table, outside Inspect. The intervals are those that an eval gives."""

import argparse

import anyio

from inspect_interactive.core import Spec, stats
from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.environments.poker.holdem import Holdem
from inspect_interactive.tasks.poker import poker

PLAYERS = ("reference", "tight", "always_fold", "raiser", "always_all_in", "calling_station")


def row(player: str, specs: list[Spec]) -> str:
    episodes = [anyio.run(playthrough, Holdem, spec, player) for spec in specs]
    cells = []
    for name in ("payoff", "raw_payoff"):
        rows = [(episode.spec.params["deal"], episode.outcome.measures[name]) for episode in episodes]
        found = stats.pooled(rows, bounds=stats.widest(episode.outcome.bounds[name] for episode in episodes))
        cells.append(f"{found.value:.0f} ({found.low:.0f} to {found.high:.0f})")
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
