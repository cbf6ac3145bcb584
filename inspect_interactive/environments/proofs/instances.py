"""The instances of `proofs`."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...core import options
from ...core.environment import Environment
from ...core.instance import Instance
from ...core.splits import UNSPLIT, Split
from .certify.environment import Certify
from .certify.judge import KINDS as CERTIFY_KINDS
from .comparison import kinds as comparisons
from .comparison.environment import ComparisonJudge
from .conjecture.environment import Conjecture
from .conjecture.kinds import KINDS as CONJECTURE_KINDS
from .derive.catalogue import KINDS as DERIVE_KINDS
from .derive.environment import Derive
from .identify.environment import Identify
from .identify.kinds import KINDS as IDENTIFY_KINDS
from .logic.environment import Logic
from .logic.kinds import KINDS as LOGIC_KINDS

LEVELS = range(1, 11)
HELD_OUT = (
    *("rational", "graph", "tree"),
    *("necklaces", "walks", "orbit"),
    *("telescoping", "isomorphism"),
    "grid",
    *("convolution", "counterexample"),
)
"""The kinds of `split=test`, track by track. Both splits have every track at each of its levels."""


@dataclass(frozen=True)
class KindGroup:
    """Kinds of one track that share an environment and a range of levels."""

    track: str
    family: type[Environment]
    """Its parameters are `kind` and `level`."""
    kinds: Sequence[str]
    levels: Sequence[int]


GROUPS = (
    KindGroup("identify", Identify, IDENTIFY_KINDS, range(1, 6)),
    KindGroup("identify", ComparisonJudge, comparisons.kinds_in("identify"), comparisons.LEVELS),
    KindGroup("derive", Derive, DERIVE_KINDS, range(1, 6)),
    KindGroup("derive", ComparisonJudge, comparisons.kinds_in("derive"), comparisons.LEVELS),
    KindGroup("certify", Certify, CERTIFY_KINDS, range(1, 6)),
    KindGroup("certify", ComparisonJudge, comparisons.kinds_in("certify"), comparisons.LEVELS),
    KindGroup("logic", Logic, LOGIC_KINDS, range(1, 6)),
    KindGroup("conjecture", Conjecture, CONJECTURE_KINDS, LEVELS),
)
TRACKS = tuple(dict.fromkeys(group.track for group in GROUPS))


def proof_levels(level: object) -> list[int]:
    """The `level` option; all ten for None."""
    return [int(chosen) for chosen in options.some_of("level", level, [str(valid) for valid in LEVELS])]


def proof_instances(
    track: object, kind: object, levels: Sequence[int], samples: int, seed: int, split: Split = UNSPLIT
) -> list[Instance]:
    """Tracks take turns, and each goes round its kinds and their levels."""
    tracks = _selected(track, kind, levels, split)
    rounds = [_track(groups, offset, split.seed(seed)) for offset, groups in enumerate(tracks)]
    chosen = (next(instances) for instances in itertools.islice(itertools.cycle(rounds), samples))
    return [replace(i, metadata={**i.metadata, **split.metadata(i.metadata["kind"])}) for i in chosen]


def _selected(track: object, kind: object, levels: Sequence[int], split: Split) -> list[list[KindGroup]]:
    """Each track's groups, cut down to the chosen kinds and levels."""
    tracks = options.some_of("track", track, TRACKS)
    groups = [group for name in tracks for group in GROUPS if group.track == name]
    kinds = options.some_of("kind", kind, list(dict.fromkeys(name for group in groups for name in group.kinds)))
    groups = _of_kinds(groups, kinds)
    if kind is not None:
        for name in kinds:
            _require_a_level(f"kind={name}", [group for group in groups if name in group.kinds], levels)
    elif track is not None:
        for name in tracks:
            _require_a_level(f"track={name}", [group for group in groups if group.track == name], levels)
    _require_a_level("proofs", groups, levels)
    groups = [replace(group, levels=both) for group in groups if (both := [n for n in levels if n in group.levels])]
    kinds = split.keep((name for group in groups for name in group.kinds), HELD_OUT)
    groups = _of_kinds(groups, kinds)
    return [list(of_track) for _, of_track in itertools.groupby(groups, lambda group: group.track)]


def _of_kinds(groups: Sequence[KindGroup], kinds: Sequence[str]) -> list[KindGroup]:
    return [replace(group, kinds=own) for group in groups if (own := [k for k in group.kinds if k in kinds])]


def _require_a_level(named: str, groups: Sequence[KindGroup], levels: Sequence[int]) -> None:
    offered = sorted({level for group in groups for level in group.levels})
    if not set(offered) & set(levels):
        raise ValueError(
            f"{named} has no level {' or '.join(map(str, levels))}. Its levels are: {', '.join(map(str, offered))}."
        )


def _track(groups: Sequence[KindGroup], offset: int, seed: int) -> Iterator[Instance]:
    """A group gets one turn for each of its levels, evenly spread, so that all levels come up equally often."""
    streams = [_group(group, offset, seed) for group in groups]
    turns = sorted(
        (turn / len(group.levels), index) for index, group in enumerate(groups) for turn in range(len(group.levels))
    )
    return (next(streams[index]) for _, index in itertools.cycle(turns))


def _group(group: KindGroup, offset: int, seed: int) -> Iterator[Instance]:
    track, kinds, levels = group.track, group.kinds, group.levels
    period = math.lcm(len(kinds), len(levels))
    made: Counter[tuple[str, int]] = Counter()
    for position in itertools.count():
        # Each round starts one kind later, so that no kind falls in step with the rotation of perturbations.
        done, place = divmod(position, len(kinds))
        index = done * len(kinds) + (place + done) % len(kinds)
        # Kinds and levels both move at each step; the shift after a period reaches the other combinations.
        kind, level = kinds[index % len(kinds)], levels[(index + index // period + offset) % len(levels)]
        spec = group.family.make_spec(seed, kind, level, made[kind, level], kind=kind, level=level)
        made[kind, level] += 1
        yield Instance(spec, f"{track}: {kind}, level {level}", {"track": track}, {"kind": kind, "level": level})
