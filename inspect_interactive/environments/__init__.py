"""One folder for each task: its rules, its scripted players and its list of instances.

A folder's `FAMILY_MODULES` maps each of its family ids to the module that defines it, so that a log can name a family
whose module is not loaded yet. An id feeds the seeds and is stored in logs, so it never changes.
"""

import pkgutil
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from ..core.environment import FAMILIES, Environment, Traits
from ..core.episode import Episode, load_episode


def environment_class(family: str) -> type[Environment]:
    """The environment that has this family id."""
    if family not in FAMILIES:
        for folder in pkgutil.iter_modules(__path__, f"{__name__}."):
            if module := getattr(import_module(folder.name), "FAMILY_MODULES", {}).get(family):
                import_module(f"{folder.name}.{module}")
    if family not in FAMILIES:
        raise LookupError(f"No environment has the family {family!r}. Import the module that defines it.")
    return FAMILIES[family]


def traits_of(family: str) -> Traits:
    """The defaults for a family that is not installed."""
    return _installed(family).traits


def read_episode(record: Mapping[str, Any]) -> Episode:
    """A stored record, with its environment's traits and review even if it was stored without them."""
    episode = load_episode(record)
    if "traits" not in record:
        episode.traits = traits_of(episode.spec.family)
    if "review" not in record and episode.scorable:
        episode.review = _installed(episode.spec.family).review(episode)
    return episode


def _installed(family: str) -> type[Environment]:
    try:
        return environment_class(family)
    except LookupError:
        return Environment
