"""One pass over the logs: a digest of every sample, a few playbacks, and the scripted baselines."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ...core.environment import Spec
from ...core.episode import Episode, Placement
from ..baselines import FLOORS, REFERENCE, play_baseline, scripted_names
from ..digest import Digest, digest_episode, digest_sample
from ..logs import DamagedLog, Run, Skip
from ..pools import Pool, pools_of
from .playback import playback

BASELINE_INSTANCES = 120
BASELINE_TURNS = 1500
"""A baseline starts no further deal, opening or instance once it has played this many turns."""

Instance = tuple[Spec, Placement]
Mapper = Callable[..., Iterable[Any]]
_KINDS = {f"scripted/{REFERENCE}": "reference", **{f"scripted/{name}": "floor" for name in FLOORS}}


@dataclass(frozen=True)
class Selection:
    """How much of the logs the report plays back, and how much it plays itself."""

    per_cause: int
    samples: Collection[str]
    baseline_instances: int
    mapper: Mapper = map
    """Plays the baselines, here or on a cluster. It may run ahead of what is taken from it."""


@dataclass
class Reading:
    """One log."""

    digests: list[Digest] = field(default_factory=list)
    playbacks: list[tuple[int, Digest, dict[str, Any]]] = field(default_factory=list)
    """Each with its rank among those of its cause; 0 if it was asked for."""
    instances: dict[tuple[str, str], Instance] = field(default_factory=dict)
    """The first ones, by pair and condition."""


@dataclass(frozen=True)
class Column:
    """One player in one pool."""

    name: str
    digests: list[Digest]
    logged: bool = True
    """False for a baseline that was played for the report."""

    @property
    def kind(self) -> str:
        return _KINDS.get(self.name, "model")

    @property
    def clean(self) -> list[Digest]:
        """The clean samples that have a score."""
        return [digest for digest in self.digests if digest.result.condition == "clean" and digest.result.figures]

    @property
    def headline(self) -> str | None:
        return next((digest.result.headline for digest in self.digests if digest.result.headline), None)


def read_runs(runs: Sequence[Run], selection: Selection, skip: Skip, advance: Callable[[], None]) -> dict[str, Reading]:
    """By path, without the damaged logs."""
    readings = {}
    for run in runs:
        try:
            readings[run.path] = _read(run, selection, advance)
        except DamagedLog as damage:
            skip(run.path, str(damage))
    return readings


def _read(run: Run, selection: Selection, advance: Callable[[], None]) -> Reading:
    reading, met, pairs, solvable = Reading(), Counter[str](), set[str](), run.solvable
    for sample, episode in run.episodes():
        digest = digest_sample(sample, episode, solvable)
        reading.digests.append(digest)
        group = digest.diagnosis.cause if digest.diagnosis else digest.ending
        met[group] += 1
        rank = 0 if digest.sample in selection.samples else met[group]
        if rank <= selection.per_cause:
            reading.playbacks.append((rank, digest, playback(sample, episode)))
        if episode and (digest.result.pair in pairs or len(pairs) < selection.baseline_instances):
            pairs.add(digest.result.pair)
            reading.instances[digest.result.pair, episode.spec.condition] = episode.spec, episode.placement
        advance()
    return reading


def logged_columns(pool: Pool, readings: dict[str, Reading]) -> list[Column]:
    return [
        Column(name, [digest for run in runs for digest in readings[run.path].digests])
        for name, runs in pool.players.items()
    ]


def baseline_columns(pool: Pool, readings: dict[str, Reading], mapper: Mapper) -> list[Column]:
    """The reference and the floor, where the logs lack them. Raises `NoBaseline`."""
    runs = [run for own in pool.players.values() for run in own]
    instances = max((readings[run.path].instances for run in runs), key=len)
    return [
        Column(f"scripted/{name}", [digest_episode(episode, runs[0].solvable) for episode in episodes], logged=False)
        for name, episodes in play_baselines(pool.players, list(instances.values()), mapper)
    ]


def play_baselines(
    players: Iterable[str], instances: Sequence[Instance], mapper: Mapper
) -> Iterator[tuple[str, list[Episode]]]:
    """The episodes of the reference and of the floor, where `players` lacks them. Raises `NoBaseline`."""
    present = {_KINDS.get(name) for name in players}
    if instances and not {"reference", "floor"} <= present:
        for name in scripted_names(instances[0][0]):
            if _KINDS[f"scripted/{name}"] not in present:
                yield name, _played(name, instances, mapper)


def _played(name: str, instances: Sequence[Instance], mapper: Mapper) -> list[Episode]:
    episodes, clusters, turns = [], set[str](), 0

    def is_wanted(placement: Placement) -> bool:
        return turns < BASELINE_TURNS or placement.cluster in clusters

    for episode in mapper(partial(_play, name), (instance for instance in instances if is_wanted(instance[1]))):
        if is_wanted(episode.placement):
            clusters.add(episode.placement.cluster)
            turns += len(episode.turns)
            episodes.append(episode)
    return episodes


def _play(name: str, instance: Instance) -> Episode:
    return play_baseline(name, *instance)


def budget_sweeps(runs: Sequence[Run]) -> list[tuple[str, dict[int, Pool]]]:
    """The titled families of pools that differ in `budget` alone."""
    sweeps, option = [], "option budget"
    pools = [pool for pool in pools_of(runs) if option in pool.setup]
    for family in pools_of(runs, ignoring=[option]):
        by_budget = {
            int(pool.setup[option]): pool
            for pool in pools
            if pool.task == family.task and pool.setup == {**family.setup, option: pool.setup[option]}
        }
        if len(by_budget) > 1:
            sweeps.append((family.title, dict(sorted(by_budget.items()))))
    return sweeps
