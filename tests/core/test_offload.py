"""Computations take turns, and a long one holds up no other."""

import threading
import time

import anyio

from inspect_interactive.core import offload as module
from inspect_interactive.core.offload import Recurring, offload
from tests.support.processes import PATIENCE


def together(*works):
    async def main():
        async with anyio.create_task_group() as group:
            for work in works:
                group.start_soon(offload, work)

    anyio.run(main)


def test_computations_that_wait_for_each_other_all_end():
    barrier, passed = threading.Barrier(3, timeout=PATIENCE), []
    together(*[lambda: passed.append(barrier.wait())] * 3)
    assert sorted(passed) == [0, 1, 2]


def test_short_computations_run_one_at_a_time(monkeypatch):
    monkeypatch.setattr(module, "_LONG_SECONDS", PATIENCE)
    running, company = [], []

    def work():
        running.append(None)
        threading.Event().wait(0.002)
        company.append(len(running))
        running.pop()

    together(*[work] * 20)
    assert company == [1] * 20


def test_a_recurring_computation_stays_on_the_loop_only_after_a_brief_one(monkeypatch):
    clock, recurring, loop = [0.0], Recurring(), threading.get_ident()
    monkeypatch.setattr(time, "thread_time", lambda: clock[0])

    def on_the_loop(seconds):
        clock[0] += seconds
        return threading.get_ident() == loop

    async def main():
        return [await recurring(on_the_loop, seconds) for seconds in (1, 0, 0, 1, 1, 0, 0)]

    assert anyio.run(main) == [False, False, True, True, False, False, True]
