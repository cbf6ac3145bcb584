"""How many episodes tell two close players apart, by each figure that `compare` can use."""

import math

import anyio
from scipy.special import ndtri

from benchmarks._players import lapsing
from inspect_interactive import deduction
from inspect_interactive.analysis.digest import digest_episode
from inspect_interactive.analysis.paired import ALPHA, POWER, Sheet, difference
from inspect_interactive.core import Spec
from inspect_interactive.core.episode import Placement
from inspect_interactive.core.session import Session
from inspect_interactive.environments.deduction.environment import Deduction

INSTANCES = 1500
RIVALS = {
    "random questions in 25% or 35% of turns": ((25, "random"), (35, "random")),
    "a guess in 4% or 7% of turns": ((4, "blind"), (7, "blind")),
}


async def play_all():
    results = {skill: [] for rivals in RIVALS.values() for skill in rivals}
    for sample in deduction(samples=INSTANCES, level=2, seed=1).dataset:
        spec, placement = Spec(**sample.metadata["spec"]), Placement(**sample.metadata["placement"])
        for skill, own in results.items():
            session = await Session.open(Deduction, spec, placement=placement, appraise=True)
            own.append(digest_episode(await session.play_out(lapsing(Deduction, *skill)), True).result)
    return results


def needed(gap, stderr, instances):
    """For each player: an 80% chance of p < 0.05, if the true gap is the one measured."""
    return math.ceil(instances * ((ndtri(1 - ALPHA / 2) + ndtri(POWER)) * stderr / gap) ** 2)


if __name__ == "__main__":
    results = anyio.run(play_all)
    print(f"deduction at level 2, {INSTANCES:,} instances. Episodes for each player, at 80% power and p < 0.05.")
    for title, rivals in RIVALS.items():
        first, second = (Sheet.of(results[skill], "accuracy").estimate() for skill in rivals)
        unpaired = needed(first.value - second.value, math.hypot(first.stderr, second.stderr), INSTANCES)
        print(f"\n{title}\n  {'unpaired accuracy':22} {first.value:.3f} {second.value:.3f} {unpaired:9,}")
        for figure in ("accuracy", "proven", "query_quality"):
            found = difference(*(Sheet.of(results[skill], figure) for skill in rivals))
            line = f"  {'paired ' + figure:22} {found.first:.3f} {found.second:.3f}"
            if found.p < ALPHA:
                episodes = needed(found.estimate.value, found.estimate.stderr, INSTANCES)
                print(f"{line} {episodes:9,}  {unpaired / episodes:.1f} times fewer")
            else:
                print(f"{line}  does not separate them")
