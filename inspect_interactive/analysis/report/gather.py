"""One pass over the logs: a digest of every sample, and a few episodes to play back."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from inspect_ai.log import EvalSample

from ...core.episode import Episode
from ..digest import Digest, digest_sample
from ..logs import DamagedLog, Run, Skip
from ..players import FLOORS, REFERENCE
from ..pools import Pool, pools_of
from ..rulings import holds_rulings
from .playback import playback

Place = tuple[str, int]
"""A sample's id and epoch."""

_KINDS = {REFERENCE: "reference", **dict.fromkeys(FLOORS, "floor")}


@dataclass(frozen=True)
class Selection:
    """Which episodes the report plays back."""

    per_cause: int
    samples: Collection[str]


@dataclass
class Reading:
    """One log."""

    digests: list[Digest] = field(default_factory=list)
    playbacks: dict[Place, dict[str, Any]] = field(default_factory=dict)
    ranks: dict[Place, int] = field(default_factory=dict)
    """Of each episode that was chosen, among those of its cause; 0 if it was asked for."""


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
    def given(self) -> list[Digest]:
        """The clean samples, with or without a score."""
        return [digest for digest in self.digests if digest.result.condition == "clean"]

    @property
    def clean(self) -> list[Digest]:
        """The clean samples that have a score."""
        return [digest for digest in self.given if digest.result.figures]

    @property
    def missing(self) -> list[Digest]:
        return [digest for digest in self.given if not digest.result.figures]

    @property
    def instances(self) -> int:
        return len({digest.result.pair for digest in self.clean})

    @property
    def headline(self) -> str | None:
        return next((digest.result.headline for digest in self.digests if digest.result.headline), None)


def read_runs(runs: Sequence[Run], selection: Selection, skip: Skip, advance: Callable[[], None]) -> dict[Run, Reading]:
    """Without the damaged logs."""
    readings = {}
    for run in runs:
        try:
            readings[run] = _read(run, selection, advance)
        except DamagedLog as damage:
            skip(run.path, str(damage))
    for pool in pools_of(list(readings)):
        chosen = {sample for run in pool.runs for sample, _ in readings[run].ranks}
        for run in pool.runs:
            _add_playbacks(run, readings[run], chosen)
    return readings


def _read(run: Run, selection: Selection, advance: Callable[[], None]) -> Reading:
    reading, met, solvable = Reading(), Counter[str](), run.solvable
    for sample, episode in run.episodes():
        digest = digest_sample(sample, episode, solvable)
        reading.digests.append(digest)
        group = digest.diagnosis.cause if digest.diagnosis else digest.ending
        met[group] += 1
        rank = 0 if digest.sample in selection.samples else met[group]
        if rank <= selection.per_cause:
            reading.ranks[digest.sample, digest.epoch] = rank
        advance()
    return reading


def _add_playbacks(run: Run, reading: Reading, chosen: Collection[str]) -> None:
    """Its own choice, and the samples chosen for other players, so that the reader can switch between them."""
    places = {*reading.ranks, *((sample, 1) for sample in chosen)}
    for sample, episode in _episodes_at(run, places):
        reading.playbacks[str(sample.id), sample.epoch] = playback(sample, episode)


def _episodes_at(run: Run, places: Collection[Place]) -> Iterator[tuple[EvalSample, Episode | None]]:
    part = replace(run, summaries=[own for own in run.summaries if (str(own.id), own.epoch) in places])
    episodes = part.episodes(*(["messages"] if holds_rulings(run) else [])) if part.summaries else ()
    return ((sample, episode) for sample, episode in episodes if (str(sample.id), sample.epoch) in places)


def logged_columns(pool: Pool, readings: dict[Run, Reading]) -> list[Column]:
    return [
        Column(name, [digest for run in runs for digest in readings[run].digests])
        for name, runs in pool.players.items()
    ]


def budget_sweeps(runs: Sequence[Run]) -> list[tuple[str, dict[int, Pool]]]:
    """The titled families of pools that differ in `budget` alone."""
    sweeps, option = [], "option budget"
    pools = [pool for pool in pools_of(runs) if option in pool.setup and not pool.adaptive]
    for family in pools_of(runs, ignoring=[option]):
        by_budget = {
            int(pool.setup[option]): pool
            for pool in pools
            if pool.task == family.task and pool.setup == {**family.setup, option: pool.setup[option]}
        }
        if len(by_budget) > 1:
            sweeps.append((family.title, dict(sorted(by_budget.items()))))
    return sweeps
