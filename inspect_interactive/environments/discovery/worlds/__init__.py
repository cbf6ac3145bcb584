"""Each module or folder here defines one `WORLD`, which takes its name."""

import pkgutil
from importlib import import_module

from ..world import World

NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__))


def world_class(name: str) -> type[World]:
    if name not in NAMES:
        raise LookupError(f"There is no world {name!r}. Choose from: {', '.join(NAMES)}.")
    world: type[World] = import_module(f"{__name__}.{name}").WORLD
    return world
