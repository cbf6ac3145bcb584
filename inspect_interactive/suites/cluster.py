"""Running parts on Dask workers."""

import gc
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from .jobs import Part, run_part

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")
R = TypeVar("R")

_WAIT_FOR_WORKERS = 60
# A terminal sends Ctrl-C to the workers too. The command alone answers it, and ends them.
_IGNORE_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)"
_AHEAD_PER_WORKER = 8
# These serve Dask's dashboard, which is off, and each takes the interpreter lock from the eval many times a second.
_UNWATCHED = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.tick.interval": "1s",
}


@contextmanager
def connect(workers: int | None, scheduler: str | None) -> Iterator["Client | None"]:
    """Start a local cluster on loopback, or join an existing one. With neither asked for, there is none."""
    if not (workers or scheduler):
        yield None
        return
    try:
        import dask.config
        from distributed import Client
    except ImportError as error:
        raise ImportError("Clusters need Dask. Install it with: pip install 'inspect_interactive[cluster]'") from error
    # Without these addresses Dask looks for an outside route.
    local: dict[str, Any] = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1, "memory_limit": 0}
    local |= {"preload": [_IGNORE_CTRL_C], "silence_logs": logging.ERROR}
    # A worker that is restarted reads the settings again, so they last as long as the cluster.
    with dask.config.set(_UNWATCHED), Client(scheduler) if scheduler else Client(n_workers=workers, **local) as client:
        client.wait_for_workers(workers or 1, timeout=_WAIT_FOR_WORKERS)
        if any(threads > 1 for threads in client.nthreads().values()):
            raise ValueError("Inspect runs one eval in a process. Start the workers with --nthreads 1.")
        try:
            yield client
        except KeyboardInterrupt:
            if not scheduler:
                _end_workers(client)
            raise
        if not scheduler:
            # A worker that is about to end would otherwise spend seconds collecting its modules.
            client.run(gc.freeze, on_error="ignore")


def _end_workers(client: "Client") -> None:
    """At once: an eval would hold up an orderly end. Each finished sample is in its log already."""
    for nanny in client.cluster.workers.values() if client.cluster else ():
        client.sync(nanny.process.process.kill)


def run_on(client: "Client", parts: Sequence[Part], max_connections: int | None) -> Iterator[tuple[Part, str | None]]:
    """Each part as it ends, with what went wrong. Dask runs a dead worker's part again, and it resumes."""
    from distributed import as_completed

    slots = min(len(client.nthreads()), max_connections or len(parts), len(parts))
    waiting = deque(parts)
    running: dict[Any, tuple[Part, int | None]] = {}
    finished = as_completed()

    def start(connections: int | None) -> None:
        part = waiting.popleft()
        future = client.submit(_unprofiled, _run_quietly, part, pure=False, max_connections=connections)
        running[future] = (part, connections)
        finished.add(future)

    for slot in range(slots):
        start((max_connections + slot) // slots if max_connections else None)
    for future in finished:
        part, connections = running.pop(future)
        error = future.exception()
        yield part, repr(error) if error else future.result()
        if waiting:
            start(connections)


def _unprofiled(work: Callable[..., R], item: object, **options: Any) -> R:
    """Pause the profiler of a worker that others started. On Python 3.11 it can crash or deadlock the process.

    See https://github.com/python/cpython/issues/106883.
    """
    from distributed import get_worker

    worker = get_worker()
    profiler = worker.periodic_callbacks.get("profile")
    if profiler is None:
        return work(item, **options)
    worker.loop.add_callback(profiler.stop)
    try:
        return work(item, **options)
    finally:
        worker.loop.add_callback(profiler.start)


def _run_quietly(part: Part, max_connections: int | None) -> str | None:
    if not part.folder.protocol and not part.folder.parent.exists():
        return f"a worker cannot see {part.folder.parent}; share the log folder under the same path"
    return run_part(part, display="none", max_connections=max_connections)


class ClusterMap:
    """`map` on workers, a few items ahead. Equal work is done once, and what fails on a worker is tried here."""

    def __init__(self, client: "Client") -> None:
        self._client = client
        self._kept: list[Any] = []

    def __call__(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        futures = ((item, self._client.submit(_unprofiled, work, item)) for item in items)
        ahead = deque(islice(futures, _AHEAD_PER_WORKER * max(1, len(self._client.nthreads()))))
        while ahead:
            item, future = ahead.popleft()
            # Dask forgets a result that no future refers to.
            self._kept.append(future)
            ahead.extend(islice(futures, 1))
            yield work(item) if future.exception() else future.result()
