"""The speed and baselines of levels 6 to 10: python -m benchmarks.proofs [--samples N] [--kind K] [--level L]

The players play through a session, outside Inspect. The reference's cache is emptied before each episode, so its CPU
time is that of an episode on its own. `No probe` is the share of the commonest answer among 20,000 drawn secrets.
"""

import argparse
import math
import time
from collections import Counter
from statistics import fmean, median

import anyio
from numpy.random import RandomState

from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.environments.proofs.comparison.environment import ComparisonJudge
from inspect_interactive.environments.proofs.comparison.kinds import KINDS, LEVELS, kind_of, level_of
from inspect_interactive.environments.proofs.comparison.sampling import sample
from inspect_interactive.environments.proofs.instances import proof_instances

_SHORTCUT_SHARE = 5
_DRAWN = 20_000


async def measure(name: str, level: int, samples: int, seed: int) -> str:
    specs = [instance.spec for instance in proof_instances(None, name, [level], samples, seed)]
    wins, probes, seconds = 0, [], []
    for spec in specs:
        sample.cache_clear()
        started = time.process_time()
        episode = await playthrough(ComparisonJudge, spec, "reference")
        seconds.append(time.process_time() - started)
        probes.append(sum(len(turn.action.args["experiments"]) for turn in episode.turns[:-1]))
        wins += episode.ending == "solved"
    shortcuts = [await playthrough(ComparisonJudge, spec, "shortcut") for spec in specs[::_SHORTCUT_SHARE]]

    _, size, allowed = level_of(name, level)
    kind = kind_of(name, level)
    answers = Counter(str(kind.solution(secret)) for secret in kind.draw(_DRAWN, RandomState(seed)).T)
    return (
        f"| `{name}` | {level} | {size} | {math.log2(kind.count):.1f} | {allowed} | {wins}/{samples} "
        f"| {min(probes)}, {fmean(probes):.1f}, {max(probes)} | {median(seconds):.2f} "
        f"| {max(answers.values()) / _DRAWN:.2%} "
        f"| {sum(episode.ending == 'solved' for episode in shortcuts)}/{len(shortcuts)} |"
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--level", nargs="+", type=int, choices=LEVELS, default=LEVELS)
    args = parser.parse_args()
    print(
        "| Kind | Level | Size | Bits | Probes allowed | Reference wins | Its probes: least, mean, most "
        "| Median CPU s | No probe | Shortcut wins |"
    )
    for level in args.level:
        for name in args.kind:
            print(await measure(name, level, args.samples, args.seed), flush=True)


if __name__ == "__main__":
    anyio.run(main)
