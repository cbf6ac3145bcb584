"""The reference and the floor of a pool: from its logs if they are there, else played now."""

import itertools
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..core.environment import Spec
from ..core.episode import Episode, Placement
from . import rulings
from .baselines import Allowance, Instance, NeedsModel, NoBaseline, play_instances, scripted_names
from .digest import Digest, digest_episode, digest_ruling
from .logs import DamagedLog, Run
from .players import FLOORS, REFERENCE
from .pools import Pool


@dataclass
class Anchors:
    floor: str | None = None
    """The floor player's name, where the pool has one."""
    played: dict[str, list[Digest]] = field(default_factory=dict)
    """By player, for those that the logs lack."""
    reasons: dict[str, str] = field(default_factory=dict)
    """By player, why it was not played."""
    judged: bool = False
    """The task needs a model in a role, so it has no fixed baselines."""


def anchors_of(pool: Pool, allowance: Allowance, clean_only: bool = False) -> Anchors:
    """Under `clean_only` the perturbed twins are not played."""
    anchors = Anchors(next((name for name in FLOORS if name in pool.players), None))
    longest = max(pool.runs, key=lambda run: len(run.summaries))
    try:
        if pool.adaptive:
            raise NoBaseline("its levels were chosen for each player")
        instances = _first_instances(longest, max(1, allowance.instances), clean_only)
        if not instances and not rulings.holds_rulings(longest):
            raise NoBaseline("its samples do not say how to build their instances")
        names = scripted_names(instances[0][0]) if instances else rulings.SCRIPTED
    except (NoBaseline, DamagedLog) as reason:
        anchors.judged = isinstance(reason, NeedsModel) or any(name.startswith("role ") for name in pool.setup)
        wanted = (REFERENCE, anchors.floor or "scripted floor")
        anchors.reasons = {name: str(reason) for name in wanted if name not in pool.players}
        return anchors
    anchors.floor = f"scripted/{names[-1]}"
    for name in names:
        if (player := f"scripted/{name}") not in pool.players:
            try:
                anchors.played[player] = _play(name, longest, instances, allowance)
            except (NoBaseline, DamagedLog) as reason:
                anchors.reasons[player] = str(reason)
    return anchors


def _play(name: str, run: Run, instances: list[Instance], allowance: Allowance) -> list[Digest]:
    if not allowance.instances:
        raise NoBaseline("--baselines is 0")
    if instances:
        return [digest_episode(episode, run.solvable) for episode in _episodes(name, instances, allowance)]
    samples = (sample for sample in run.samples() if sample.epoch == 1)
    return [digest_ruling(rulings.ruled_by(name, sample)) for sample in itertools.islice(samples, allowance.instances)]


def _episodes(name: str, instances: list[Instance], allowance: Allowance) -> list[Episode]:
    """The clean instances come first, so that their twins take neither turns nor time from them."""
    started = time.monotonic()
    episodes = play_instances(name, [own for own in instances if own[0].condition == "clean"], allowance)
    pairs = {episode.placement.pair for episode in episodes}
    twins = [(spec, place) for spec, place in instances if spec.condition != "clean" and place.pair in pairs]
    left = allowance.seconds and max(1e-3, allowance.seconds - (time.monotonic() - started))
    with suppress(NoBaseline):
        episodes += play_instances(name, twins, replace(allowance, seconds=left)) if twins else []
    return episodes


def _first_instances(run: Run, most: int, clean_only: bool) -> list[Instance]:
    """Each followed by its perturbed twins."""
    instances, pairs = {}, set[str]()
    for sample in run.samples():
        about = sample.metadata
        if "spec" not in about or "placement" not in about:
            break
        try:
            spec, placement = Spec(**about["spec"]), Placement(**about["placement"])
        except TypeError:
            raise NoBaseline("it was played by another version of the task") from None
        pairs.add(placement.pair)
        if len(pairs) > most:
            break
        if spec.condition == "clean" or not clean_only:
            instances[placement.pair, spec.condition] = spec, placement
    return list(instances.values())
