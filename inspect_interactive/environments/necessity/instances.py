"""The instances of `necessity`: those of `deduction` under the same options, so the two can be compared."""

from collections.abc import Sequence
from dataclasses import replace

from ...core.instance import Instance
from .environment import as_necessity


def necessity_instances(games: Sequence[Instance]) -> list[Instance]:
    """Instances of `deduction`, with the evidence given."""
    return [replace(instance, spec=as_necessity(instance.spec)) for instance in games]
