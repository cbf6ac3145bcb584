"""The speed and baselines of levels 6 to 10: python -m benchmarks.proofs [--samples N] [--kind K] [--level L]

The players play through a session, outside Inspect. The reference's caches are emptied before each episode, so its
CPU time is that of an episode on its own. `build` is the CPU time of the first instance, which lists the secrets.
`no probe` is exact: the share of the secrets that have the commonest answer.
"""

import argparse
import time
from statistics import fmean, median

import anyio
import numpy as np

from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.core.services import Services
from inspect_interactive.environments.proofs.comparison import strategy
from inspect_interactive.environments.proofs.comparison.environment import ComparisonJudge
from inspect_interactive.environments.proofs.comparison.kinds import KINDS, LEVELS, kind_of, level_of
from inspect_interactive.environments.proofs.comparison.permutations import all_permutations
from inspect_interactive.environments.proofs.instances import proof_instances

_SHORTCUT_SHARE = 10


async def measure(name: str, level: int, samples: int, seed: int) -> str:
    specs = [instance.spec for instance in proof_instances(None, name, [level], samples, seed)]
    kind_of.cache_clear()
    all_permutations.cache_clear()
    started = time.process_time()
    ComparisonJudge(specs[0], Services())
    build = time.process_time() - started

    wins, probes, seconds = 0, [], []
    for spec in specs:
        strategy.next_probe.cache_clear()
        strategy._fitting_as_bits.cache_clear()
        started = time.process_time()
        episode = await playthrough(ComparisonJudge, spec, "reference")
        seconds.append(time.process_time() - started)
        probes.append(len(episode.turns) - 1)
        wins += episode.ending == "solved"
    shortcuts = [await playthrough(ComparisonJudge, spec, "shortcut") for spec in specs[::_SHORTCUT_SHARE]]

    size, allowed = level_of(name, level)
    kind = kind_of(name, size)
    return (
        f"| `{name}` | {level} | {size} | {kind.count:,} | {allowed} | {wins}/{samples} "
        f"| {min(probes)}, {fmean(probes):.1f}, {max(probes)} | {median(seconds):.2f} | {build:.2f} "
        f"| {np.bincount(kind.answers).max() / kind.count:.4%} "
        f"| {sum(episode.ending == 'solved' for episode in shortcuts)}/{len(shortcuts)} |"
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--level", nargs="+", type=int, choices=LEVELS, default=LEVELS)
    args = parser.parse_args()
    print(
        "| Kind | Level | Size | Secrets | Probes allowed | Reference wins | Its probes: least, mean, most "
        "| Median CPU s | Build s | No probe | Shortcut wins |"
    )
    for level in args.level:
        for name in args.kind:
            print(await measure(name, level, args.samples, args.seed), flush=True)


if __name__ == "__main__":
    anyio.run(main)
