"""Runs a coroutine to its end from ordinary code, also where an event loop is running already, as in a notebook."""

import asyncio
import os
import threading
import weakref
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ..core.offload import loop_is_private

T = TypeVar("T")


class _Runner:
    """One thread's event loop. All the environments of that thread share it."""

    def __init__(self) -> None:
        self.process = os.getpid()
        self.loop = asyncio.new_event_loop()
        self.other_thread = ThreadPoolExecutor(1)
        weakref.finalize(self, _close, self.loop, self.process)


def _close(loop: asyncio.AbstractEventLoop, process: int) -> None:
    # A forked process shares its parent's selector, which closing would disturb.
    if process == os.getpid() and not loop.is_running():
        loop.close()


_local = threading.local()


def finish(work: Coroutine[Any, Any, T]) -> T:
    runner: _Runner | None = getattr(_local, "runner", None)
    if runner is None or runner.process != os.getpid():
        runner = _local.runner = _Runner()
    if _in_event_loop():
        return runner.other_thread.submit(lambda: finish(work)).result()
    task = runner.loop.create_task(_alone(work))
    # One round of the loop is enough for a step that waits for nothing, and `run_until_complete` takes two.
    runner.loop.stop()
    runner.loop.run_forever()
    return task.result() if task.done() else runner.loop.run_until_complete(task)


async def _alone(work: Coroutine[Any, Any, T]) -> T:
    loop_is_private.set(True)
    return await work


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
