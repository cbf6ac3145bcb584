"""The instances of `proofs`."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from ...core import options
from ...core.environment import Environment
from ...core.instance import Instance
from .certify.environment import Certify
from .certify.judge import KINDS as CERTIFY_KINDS
from .derive.catalogue import KINDS as DERIVE_KINDS
from .derive.environment import Derive
from .identify.environment import Identify
from .identify.kinds import KINDS as IDENTIFY_KINDS
from .logic.environment import Logic
from .logic.kinds import KINDS as LOGIC_KINDS

TRACKS: dict[str, tuple[type[Environment], tuple[str, ...]]] = {
    "identify": (Identify, IDENTIFY_KINDS),
    "derive": (Derive, DERIVE_KINDS),
    "certify": (Certify, CERTIFY_KINDS),
    "logic": (Logic, LOGIC_KINDS),
}


def proof_instances(track: object, kind: object, levels: Sequence[int], samples: int, seed: int) -> list[Instance]:
    """Tracks take turns, and each goes round its kinds and the levels."""
    kinds = {name: TRACKS[name][1] for name in options.some_of("track", track, TRACKS)}
    wanted = options.some_of("kind", kind, list(dict.fromkeys(itertools.chain(*kinds.values()))))
    chosen = {name: own for name, offered in kinds.items() if (own := [k for k in offered if k in wanted])}
    rounds = [_track(name, own, levels, offset, seed) for offset, (name, own) in enumerate(chosen.items())]
    return [next(instances) for instances in itertools.islice(itertools.cycle(rounds), samples)]


def _track(track: str, kinds: Sequence[str], levels: Sequence[int], offset: int, seed: int) -> Iterator[Instance]:
    family, _ = TRACKS[track]
    period = math.lcm(len(kinds), len(levels))
    made: Counter[tuple[str, int]] = Counter()
    for position in itertools.count():
        # Each round starts one kind later, so that no kind falls in step with the rotation of perturbations.
        done, place = divmod(position, len(kinds))
        index = done * len(kinds) + (place + done) % len(kinds)
        # Kinds and levels both move at each step; the shift after a period reaches the other combinations.
        kind, level = kinds[index % len(kinds)], levels[(index + index // period + offset) % len(levels)]
        spec = family.make_spec(seed, kind, level, made[kind, level], kind=kind, level=level)
        made[kind, level] += 1
        yield Instance(spec, f"{track}: {kind}, level {level}", {"track": track}, {"kind": kind, "level": level})
