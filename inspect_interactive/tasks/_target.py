"""The cleanup step of every task: the secret becomes the logged sample's target, which Inspect View lists."""

from typing import Any

from inspect_ai.solver import TaskState

from ..core.episode import STORE_KEY
from ..core.text import clip
from ..scorers.explanation import literal

_LONGEST_TARGET = 500


async def show_secret_as_target(state: TaskState) -> None:
    """A target in the dataset would need every secret built before the run, and any solver could read it."""
    # Inspect has no public way to set a target later. Should this one move, it warns here and no score changes.
    from inspect_ai.log._samples import sample_active  # inspect-evals-lint: ignore[IECQ001] -- see above

    record: dict[str, Any] = state.store.get(STORE_KEY, {})
    secret = record.get("outcome", {}).get("secret")
    if secret and (active := sample_active()):
        active.sample.target = literal(clip(" ".join(secret.split()), _LONGEST_TARGET))
