"""Computations leave the event loop, and take turns.

Short NumPy calls in many threads fight for the interpreter lock, which doubles their CPU time. So a computation waits
for the one before it, but only until that one proves long.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

import anyio
import anyio.to_thread
from anyio.lowlevel import RunVar

P = ParamSpec("P")
T = TypeVar("T")

_LONG_SECONDS = 0.5
_BRIEF_SECONDS = 0.02

loop_is_private = ContextVar("loop_is_private", default=False)
"""Set by a caller that blocks until its one episode has replied. Nothing else could go on, so no thread is used."""


class _Queue:
    def __init__(self) -> None:
        self._front = anyio.Lock(fast_acquire=True)
        self._last: anyio.Event | None = None

    async def wait_for_turn(self) -> anyio.Event:
        """Returns the event to set when the turn is over."""
        async with self._front:
            if self._last and not self._last.is_set():
                with anyio.move_on_after(_LONG_SECONDS):
                    await self._last.wait()
            self._last = anyio.Event()
            return self._last


_queue = RunVar[_Queue]("offload")


async def offload(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a computation in a thread, so that other samples go on. To wait for a process, use a `Lane`."""
    if loop_is_private.get():
        return work(*args, **kwargs)
    if _queue.get(None) is None:
        _queue.set(_Queue())
    done = await _queue.get().wait_for_turn()
    try:
        return await anyio.to_thread.run_sync(lambda: work(*args, **kwargs))
    finally:
        done.set()


async def wait_in_thread(wait: Callable[[], T]) -> T:
    """Wait for a process that serves this caller alone."""
    return wait() if loop_is_private.get() else await anyio.to_thread.run_sync(wait)


class Recurring:
    """`offload` for a computation that comes again on each turn, and waits for nothing.

    After a brief one the next runs on the event loop, since a thread would cost about as much as the work.
    """

    def __init__(self) -> None:
        self._was_brief = False

    async def __call__(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if loop_is_private.get():
            return work(*args, **kwargs)
        if not self._was_brief:
            return await offload(self._timed, partial(work, *args, **kwargs))
        return self._timed(partial(work, *args, **kwargs))

    def _timed(self, work: Callable[[], T]) -> T:
        started = time.thread_time()
        result = work()
        self._was_brief = time.thread_time() - started < _BRIEF_SECONDS
        return result


class Lane:
    """Threads that wait for a shared process. Callers queue on their event loop, where they hold no thread."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._limiter = RunVar[anyio.CapacityLimiter]("lane")

    async def run(self, wait: Callable[..., T], *args: object) -> T:
        """A thread whose caller is cancelled still reads its reply, so the process stays in step."""
        if loop_is_private.get():
            return wait(*args)
        if self._limiter.get(None) is None:
            self._limiter.set(anyio.CapacityLimiter(self._width))
        return await anyio.to_thread.run_sync(wait, *args, abandon_on_cancel=True, limiter=self._limiter.get())
