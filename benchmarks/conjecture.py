"""The baselines and the speed of the `conjecture` track: python -m benchmarks.conjecture [--instances N]

Players play through a session, outside Inspect, on the first instances of seed 0. Times are CPU seconds of this
process and its algebra workers.

`Bits` is the size of the family, estimated from the share of random shapes and weights that the rules allow. It leaves
out the conditions that are tested only on the secret drawn, such as irreducibility.

`No question` is the share of wins of the best certificate found without an experiment: the commonest one among the
certificates of some random secrets, tried on as many other secrets.
"""

import argparse
import math
import random
import time
from collections import Counter
from statistics import median

import anyio

from inspect_interactive.core.playthrough import playthrough
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.conjecture.environment import Conjecture
from inspect_interactive.environments.proofs.conjecture.family import allowed_among, any_secret
from inspect_interactive.environments.proofs.conjecture.kinds import KINDS, LEVELS, kind_of
from inspect_interactive.services.maths import worker_cpu_seconds

COLUMNS = (
    "Kind",
    "Level",
    "Bits",
    "Experiments allowed",
    "`reference` wins",
    "Its experiments, least to most",
    "Its median time",
    "`shortcut` wins",
    "No question",
    "Median build",
)


def cpu() -> float:
    return time.process_time() + worker_cpu_seconds()


def bits(name: str, level: int) -> float:
    kind, tried = kind_of(name, level), 500_000
    allowed = allowed_among(kind, tried, random.Random(0)).shape[1]
    return math.log2(kind.shapes.shape[1] * (2 * kind.bound + 1) ** kind.weight_count * allowed / tried)


def wins_without_a_question(name: str, level: int, guesses: int) -> int:
    kind, rng = kind_of(name, level), random.Random(0)
    certificates = Counter(kind.find_certificate(any_secret(kind, rng)) for _ in range(guesses))
    law = kind.read(certificates.most_common(1)[0][0])
    return sum(kind.proves(law, any_secret(kind, rng)) for _ in range(guesses))


async def row(name: str, level: int, instances: int, shortcuts: int, guesses: int) -> list[object]:
    kind = kind_of(name, level)
    specs = [Conjecture.make_spec(0, name, level, index, kind=name, level=level) for index in range(instances)]
    builds, plays, episodes = [], [], []
    for spec in specs:
        started = cpu()
        session = await Session.open(Conjecture, spec)
        built = cpu()
        episodes.append(await session.play_out(Conjecture.players()["reference"]))
        builds.append(built - started)
        plays.append(cpu() - built)
    asked = [episode.cost - 1 for episode in episodes]
    unplanned = [(await playthrough(Conjecture, spec, "shortcut")).ending for spec in specs[:shortcuts]]
    return [
        f"`{name}`",
        level,
        f"{bits(name, level):.0f}",
        kind.experiments,
        f"{sum(episode.ending == 'solved' for episode in episodes)}/{instances}",
        f"{min(asked)} to {max(asked)}",
        f"{median(plays):.2f}",
        f"{unplanned.count('solved')}/{len(unplanned)}" if unplanned else "",
        f"{wins_without_a_question(name, level, guesses)}/{guesses}" if guesses and level >= 6 else "",
        f"{median(builds):.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--levels", nargs="+", type=int, choices=LEVELS, default=LEVELS)
    parser.add_argument("--instances", type=int, default=20, help="that the reference plays at each kind and level")
    parser.add_argument("--shortcuts", type=int, default=5, help="how many of them `shortcut` plays too")
    parser.add_argument("--guesses", type=int, default=300, help="secrets that the best certificate is tried on")
    args = parser.parse_args()

    async def measure() -> None:
        print(f"| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}")
        for name in args.kinds:
            for level in args.levels:
                cells = await row(name, level, args.instances, args.shortcuts, args.guesses)
                print(f"| {' | '.join(map(str, cells))} |", flush=True)

    anyio.run(measure)
    print("\nAims: the reference wins 98% in a median under 2 s; from level 6, no question wins at most 2%.")


if __name__ == "__main__":
    main()
