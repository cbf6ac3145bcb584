"""One folder for each task: its rules, its scripted players and its list of instances.

A folder's `FAMILY_MODULES` maps each of its family ids to the module that defines it, so that a log can name a family
whose module is not loaded yet. An id feeds the seeds and is stored in logs, so it never changes.
"""

import pkgutil
from importlib import import_module

from ..core.environment import FAMILIES, Environment


def environment_class(family: str) -> type[Environment]:
    """The environment that has this family id."""
    if family not in FAMILIES:
        for folder in pkgutil.iter_modules(__path__, f"{__name__}."):
            if module := getattr(import_module(folder.name), "FAMILY_MODULES", {}).get(family):
                import_module(f"{folder.name}.{module}")
    if family not in FAMILIES:
        raise LookupError(f"No environment has the family {family!r}. Import the module that defines it.")
    return FAMILIES[family]
