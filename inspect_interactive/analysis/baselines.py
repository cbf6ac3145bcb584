"""Scripted players on the instances of a log, outside Inspect."""

import math
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

import anyio

from ..core.environment import Spec
from ..core.episode import Episode, Placement, Protocol
from ..core.scripted import players_of
from ..core.session import Session
from ..environments import environment_class
from .worker import Worker

REFERENCE = "reference"
FLOORS = ("blind", "random")
"""A task's floor is the first of these that it has."""

BASELINE_INSTANCES = 120
BASELINE_TURNS = 1500
"""A baseline starts no further deal, opening or instance once it has played this many turns on enough instances."""
FEWEST_INSTANCES = 20
"""A baseline that played only the first instances stands for all of them if it played this many."""
BASELINE_SECONDS = 120

Instance = tuple[Spec, Placement]
Mapper = Callable[..., Iterable[Any]]

_START_SECONDS = 300
_worker = Worker()


@dataclass(frozen=True)
class Allowance:
    """How much each scripted player may play of each task."""

    instances: int = BASELINE_INSTANCES
    seconds: float = BASELINE_SECONDS
    """0 for no limit."""
    mapper: Mapper = map
    """Plays the episodes, here or on a cluster. It may run ahead of what is taken from it."""


class NoBaseline(Exception):
    """Why no scripted player can play an instance here."""


class NeedsModel(NoBaseline):
    """The task has a judge or another role that only a model can fill."""


def scripted_names(spec: Spec) -> list[str]:
    """The reference, if there is one, and the floor. Raises `NoBaseline`."""
    try:
        family = environment_class(spec.family)
    except LookupError:
        raise NoBaseline("its environment is not part of this package") from None
    if spec.version != family.version:
        raise NoBaseline("it was played by another version of the task")
    if roles := family.roles(spec):
        raise NeedsModel(f"it needs a model as {roles[0]}")
    # A log may be a stranger's, so it must not choose a program to run or a source to read.
    if spec.params.get("engine") or spec.params.get("search_source"):
        raise NoBaseline("it names an engine or a search source of its own")
    players = players_of(family)
    return [*([REFERENCE] if REFERENCE in players else []), next(name for name in FLOORS if name in players)]


def play_baseline(name: str, spec: Spec, placement: Placement, protocol: Protocol = "tools") -> Episode:
    """What `--model scripted/NAME` does in its first epoch. Raises `NoBaseline`."""
    if name not in scripted_names(spec):
        raise NoBaseline(f"it has no scripted {name}")
    family = environment_class(spec.family)

    async def play() -> Episode:
        session = await Session.open(family, spec, protocol=protocol, placement=placement, appraise=True)
        return await session.play_out(players_of(family)[name], 1)

    try:
        return anyio.run(play)
    except Exception as error:  # Such as a missing engine. The log's own figures do not depend on it.
        raise NoBaseline(f"playing it failed ({error})") from error


def play_baselines(
    players: Collection[str], instances: Sequence[Instance], mapper: Mapper
) -> Iterator[tuple[str, list[Episode]]]:
    """The episodes of the reference and of the floor, where `players` lacks them. Raises `NoBaseline`."""
    for name in scripted_names(instances[0][0]) if instances else ():
        if f"scripted/{name}" not in players:
            yield name, play_instances(name, instances, Allowance(mapper=mapper))


def play_instances(name: str, instances: Sequence[Instance], allowance: Allowance) -> list[Episode]:
    """The first instances, whatever the machine's speed. Raises `NoBaseline`.

    When the time runs out nothing is kept: the episodes that end soonest are mostly the wins, and would flatter.
    """
    episodes: list[Episode] = []
    clusters, pairs, turns = set[str](), set[str](), 0

    def is_wanted(placement: Placement) -> bool:
        return turns < BASELINE_TURNS or len(pairs) < FEWEST_INSTANCES or placement.cluster in clusters

    try:
        wanted = (instance for instance in instances if is_wanted(instance[1]))
        for episode in _in_time(partial(_play, name), wanted, instances[0][0].family, allowance):
            if is_wanted(episode.placement):
                clusters.add(episode.placement.cluster)
                pairs.add(episode.placement.pair)
                turns += len(episode.turns)
                episodes.append(episode)
    except TimeoutError:
        raise NoBaseline(f"it took over {allowance.seconds:g} s (--baseline-seconds)") from None
    except (ChildProcessError, ImportError) as error:
        raise NoBaseline(f"playing it failed ({error})") from error
    return episodes


def _in_time(
    work: Callable[[Instance], Episode], instances: Iterable[Instance], family: str, allowance: Allowance
) -> Iterator[Episode]:
    """Raises `TimeoutError`."""
    mapper, stoppable = allowance.mapper, allowance.mapper is map and allowance.seconds
    if stoppable:
        _worker.call(_load, environment_class(family).__module__, _START_SECONDS)
    deadline = time.monotonic() + (allowance.seconds or math.inf)
    if stoppable:
        work = partial(_before, deadline, work)
    for episode in mapper(work, instances):
        if time.monotonic() > deadline:
            raise TimeoutError
        yield episode


def _before(deadline: float, work: Callable[[Instance], Episode], instance: Instance) -> Episode:
    return _worker.call(work, instance, deadline - time.monotonic())


def _load(module: str) -> None:
    import_module(module)


def _play(name: str, instance: Instance) -> Episode:
    return play_baseline(name, *instance)
