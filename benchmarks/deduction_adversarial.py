"""The scripted baselines of `deduction` under `judge=adversarial`."""

import argparse
from collections import defaultdict
from statistics import fmean

import anyio

from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.environments.deduction.environment import Deduction
from inspect_interactive.environments.deduction.instances import deduction_instances


async def measure(every: int) -> dict[str, dict[int, list[float]]]:
    """Each figure by level, with an entry for each instance."""
    specs = [instance.spec for instance in deduction_instances(suite="full", judge="adversarial")][::every]
    seen: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    # Mechanism by mechanism, so that each space is built once.
    for spec in sorted(specs, key=lambda spec: (spec.params["game"].split(".")[:2], spec.params["level"])):
        for player in ("reference", "random", "blind"):
            episode = await playthrough(Deduction, spec, player)
            seen[f"Wins of `{player}`"][spec.params["level"]].append(episode.ending == "solved")
        seen["Budget, mean"][spec.params["level"]].append(episode.brief.budget)
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="play only every Nth instance of suite=full")
    seen = anyio.run(measure, parser.parse_args().every)
    levels = sorted(seen["Budget, mean"])
    print(f"| | {' | '.join(f'Level {level}' for level in levels)} | All |\n|---|{'---|' * (len(levels) + 1)}")
    for name, by_level in seen.items():
        columns = [*(by_level[level] for level in levels), [value for level in levels for value in by_level[level]]]
        print(f"| {name} | {' | '.join(format(fmean(c), '.1%' if 'Wins' in name else '.1f') for c in columns)} |")
    print(f"| Instances | {' | '.join(str(len(column)) for column in columns)} |")


if __name__ == "__main__":
    main()
