"""The speed of `deduction`, and its scripted baselines: python -m benchmarks.deduction [--baselines N] [--every N]

The reference plays the instances of `suite=full` through a session, outside Inspect, in one process that starts with
nothing cached. They are taken mechanism by mechanism, so that each space is built once. The time includes spaces,
budgets and the drawing of secrets. Every reply that the reference gets is then timed as a posterior update.
"""

import argparse
import resource
import sys
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from statistics import fmean, median, quantiles

import anyio

from inspect_interactive.core import Spec
from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.core.session import Session
from inspect_interactive.environments.deduction.environment import Deduction
from inspect_interactive.tasks.deduction import deduction

BASELINES = {
    "`random`": ("random", "clean"),
    "`blind`": ("blind", "clean"),
    "`reference` under `revision`": ("reference", "revision"),
    "`stubborn` under `revision`": ("stubborn", "revision"),
}


@dataclass
class Level:
    """What was seen at one level, with an entry for each instance or update."""

    seconds: float = 0.0
    updates: list[float] = field(default_factory=list)
    hypotheses: list[int] = field(default_factory=list)
    budgets: list[int] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    blind: list[float] = field(default_factory=list)
    wins: dict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))


async def play(spec: Spec, level: Level, baselines: bool) -> None:
    started = time.process_time()
    session = await Session.open(Deduction, spec)
    episode = await session.play_out(Deduction.players()["reference"])
    level.seconds += time.process_time() - started
    world = session.environment
    assert isinstance(world, Deduction)
    belief = world.belief()
    for turn in episode.turns[:-1]:
        started = time.perf_counter()
        belief = belief.after(turn.action, turn.observation)
        level.updates.append(1000 * (time.perf_counter() - started))
    level.hypotheses.append(len(world.game.rows))
    level.budgets.append(episode.brief.budget)
    level.turns.append(len(episode.turns))
    level.blind.append(world.game.likeliest(world.game.rows)[1])
    level.wins["`reference`"].append(episode.ending == "solved" and belief.bits == 0)
    for name, (player, condition) in BASELINES.items() if baselines else ():
        other = await playthrough(Deduction, replace(spec, condition=condition), player)
        level.wins[name].append(other.ending == "solved")


def figures(levels: list[Level]) -> dict[str, str]:
    def pooled(name: str) -> list[float]:
        return [value for level in levels for value in getattr(level, name)]

    wins = {name: [won for level in levels for won in level.wins[name]] for name in list(levels[0].wins)}
    return {
        "Instances": f"{len(pooled('turns')):,}",
        "Hypotheses, median": f"{median(pooled('hypotheses')):,.0f}",
        "Hypotheses, most": f"{max(pooled('hypotheses')):,}",
        "Budget, mean": f"{fmean(pooled('budgets')):.1f}",
        "Reference's turns, mean": f"{fmean(pooled('turns')):.1f}",
        "Best blind guess, mean": f"{fmean(pooled('blind')):.1%}",
        "Best blind guess, most": f"{max(pooled('blind')):.1%}",
        **{f"Wins of {name}": f"{fmean(won):.1%} of {len(won):,}" for name, won in wins.items()},
        "Reference, CPU seconds": f"{sum(level.seconds for level in levels):.0f}",
        "Posterior update, median ms": f"{median(pooled('updates')):.3f}",
        "Posterior update, 99th percentile ms": f"{quantiles(pooled('updates'), n=100, method='inclusive')[-1]:.1f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--baselines", type=int, metavar="N", help="let the other players play every Nth instance")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="play only every Nth instance")
    args = parser.parse_args()
    started = time.process_time()
    dataset = deduction(suite="full").dataset
    built = time.process_time() - started
    specs = [Spec(**sample.metadata["spec"]) for sample in dataset][:: args.every]
    specs.sort(key=lambda spec: (spec.params["game"].split(".")[:2], spec.params["level"]))
    levels: dict[int, Level] = defaultdict(Level)

    async def play_all() -> None:
        for index, spec in enumerate(specs):
            await play(spec, levels[spec.params["level"]], bool(args.baselines) and index % args.baselines == 0)

    anyio.run(play_all)
    columns = {f"Level {n}": figures([levels[n]]) for n in sorted(levels)} | {"All": figures(list(levels.values()))}
    print(f"| | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for name in columns["All"]:
        print(f"| {name} | {' | '.join(column.get(name, '') for column in columns.values())} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"\nBuilding all {len(dataset):,} samples, with the mechanisms' import: {built:.2f} CPU seconds.")
    print(f"Peak memory: {peak:,.0f} MB.")
    print("Aims: a median update under 2 ms, the dataset under 3 s, the reference under 600 s and 2 GB.")


if __name__ == "__main__":
    main()
