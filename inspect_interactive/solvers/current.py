"""The session of the sample that is running."""

from contextvars import ContextVar

from ..core.session import Session

running_session: ContextVar[Session] = ContextVar("running_session")
sample_scope: ContextVar[str] = ContextVar("sample_scope", default="")
"""Differs from sample to sample, and keeps their entries in Inspect's cache apart. Outside an eval it is empty."""


def current_session() -> Session:
    session = running_session.get(None)
    if session is None:
        raise RuntimeError("No episode is open. This works only inside an inspect_interactive task.")
    return session
