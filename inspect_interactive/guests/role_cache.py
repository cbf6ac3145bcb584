"""Inspect's cache for judges and opponents. A resumed episode gets the same replies, and pays for none twice."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from inspect_ai.model import CachePolicy, GenerateConfig, model_roles

from ..solvers.roles import bound_models

_VARIABLE = "INSPECT_CACHE_DIR"


def cache_roles() -> None:
    """Call it inside the eval, which makes the models once it has read the keys in `.env`."""
    for role in model_roles():
        for model in bound_models(role):
            model.config = model.config.merge(GenerateConfig(cache=CachePolicy(expiry=None)))


@contextmanager
def cache_in(folder: Path) -> Iterator[None]:
    """Beside the moves, where `inspect cache clear` does not reach."""
    before = os.environ.get(_VARIABLE)
    os.environ[_VARIABLE] = str(folder)
    try:
        yield
    finally:
        if before is None:
            del os.environ[_VARIABLE]
        else:
            os.environ[_VARIABLE] = before
