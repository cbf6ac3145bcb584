"""One item of a task's list."""

from dataclasses import dataclass, field
from typing import Any

from .environment import Spec


@dataclass(frozen=True)
class Instance:
    """One hidden world of a task."""

    spec: Spec
    title: str
    """Shown in Inspect View's list of samples. The player never sees it."""
    labels: dict[str, str] = field(default_factory=dict)
    """Groups with few values, by which the scores are broken down."""
    metadata: dict[str, Any] = field(default_factory=dict)
    """Further sample metadata."""
    cluster: str | None = None
    """Shared by instances whose luck is shared. It must differ between seeds."""
