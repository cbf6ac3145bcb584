"""What the scripted players win in `discovery`, and what they and the generator cost."""

import statistics
import time

import anyio
import click

from inspect_interactive.core.session import Session
from inspect_interactive.environments.discovery.environment import Discovery
from inspect_interactive.environments.discovery.instances import discovery_instances
from inspect_interactive.environments.discovery.worlds import NAMES


async def measure(world, level, player, samples, seed, vocabulary):
    builds, plays, episodes = [], [], []
    for instance in discovery_instances(world, level, vocabulary, samples, seed):
        started = time.process_time()
        session = await Session.open(Discovery, instance.spec)
        built = time.process_time()
        episodes.append(await session.play_out(Discovery.players()[player], 1))
        builds.append(built - started)
        plays.append(time.process_time() - built)
    won = sum(episode.ending == "solved" for episode in episodes)
    used = statistics.mean(episode.outcome.measures["budget_used"][0] for episode in episodes)
    click.echo(
        f"{world:10} level {level:2}  {player} won {won}/{samples}  "
        f"budget {episodes[0].brief.budget}, used {used:.0%}  "
        f"CPU s: play median {statistics.median(plays):.2f}, build median {statistics.median(builds):.2f} "
        f"and most {max(builds):.2f}"
    )


@click.command(help=__doc__)
@click.option("--worlds", default=",".join(NAMES))
@click.option("--levels", default="2,4,6,12")
@click.option("--player", default="reference")
@click.option("--samples", default=20)
@click.option("--seed", default=0)
@click.option("--vocabulary", default="stated")
def main(worlds, levels, player, samples, seed, vocabulary):
    for world in worlds.split(","):
        for level in levels.split(","):
            anyio.run(measure, world, level, player, samples, seed, vocabulary)


if __name__ == "__main__":
    main()
