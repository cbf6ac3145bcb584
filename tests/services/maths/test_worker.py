"""The worker's limits: what is the input's fault, what is the machinery's, and what is nobody's."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import anyio
import pytest

from inspect_interactive import check_answer
from inspect_interactive.core import Rejected
from inspect_interactive.core.services import Services
from inspect_interactive.services.maths import ALGEBRA, compare, compute
from inspect_interactive.services.maths.pool import WorkerError, WorkerPool
from tests.services.maths import work

LIMIT = 0.2


@pytest.fixture
def pool():
    with closing(WorkerPool(2, cpu_seconds=LIMIT, memory_bytes=2**29, wall_seconds=120)) as pool:
        yield pool


def run(pool, function, *args):
    return pool.run({"module": work.__name__, "function": function.__name__, "args": args})


def algebra():
    services = Services()
    services.providers = dict(ALGEBRA)
    return services


async def waiting_in(folder):
    with anyio.fail_after(120):
        while not (found := list(folder.glob("*.pid"))):
            await anyio.sleep(0.01)
    return int(found[0].stem)


def test_work_that_cannot_be_interrupted_is_ended_and_the_next_call_is_served(pool):
    first = run(pool, work.pid)["value"]
    assert "too long" in run(pool, work.one_long_multiplication)["unreadable"]
    assert run(pool, work.pid)["value"] != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


def test_time_without_the_processor_is_not_charged(pool):
    """To a worker, a loaded machine is time that passes while it does not run."""
    assert run(pool, work.idle, 3 * LIMIT) == {"value": "done"}


def test_each_call_has_its_own_allowance(pool):
    assert [run(pool, work.spin, LIMIT / 2) for _ in range(3)] == [{"value": "done"}] * 3


def test_imports_are_not_charged_and_the_clock_runs_again_after_them(pool, tmp_path, monkeypatch):
    (tmp_path / "slow_outer.py").write_text(f"import slow_inner\nslow_inner.spin({1.5 * LIMIT})")
    (tmp_path / "slow_inner.py").write_text("from tests.services.maths.work import spin")
    (tmp_path / "quick.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    assert run(pool, work.import_then_spin, "slow_outer", 0) == {"value": "done"}
    assert "unreadable" in run(pool, work.import_then_spin, "quick", 10 * LIMIT)


def test_memory_is_capped(pool):
    assert "too large" in run(pool, work.keep, 600)["unreadable"]


def test_memory_that_earlier_calls_kept_is_not_blamed_on_a_later_one(pool):
    assert run(pool, work.keep, 300)["value"] != run(pool, work.keep, 300)["value"]


def test_a_worker_killed_while_idle_is_replaced(pool):
    first = run(pool, work.pid)["value"]
    os.kill(first, signal.SIGKILL)
    assert run(pool, work.pid)["value"] != first


def test_a_worker_killed_in_a_call_gives_no_verdict_and_the_call_is_run_again(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        reply = threads.submit(run, pool, work.wait_for, str(tmp_path))
        first = anyio.run(waiting_in, tmp_path)
        os.kill(first, signal.SIGKILL)
        (tmp_path / "go").touch()
        assert reply.result()["value"] != first


@pytest.mark.parametrize(("function", "cause"), [(work.die, "died twice, last with status 7"), (work.fail, "a bug")])
def test_a_fault_of_the_machinery_is_an_error(pool, function, cause):
    with pytest.raises(WorkerError, match=cause):
        run(pool, function)
    assert run(pool, work.chatter) == {"value": "returned"}


def test_a_worker_that_never_gets_the_processor_is_an_error():
    with closing(WorkerPool(1, wall_seconds=0.1)) as pool, pytest.raises(WorkerError, match="did not answer"):
        run(pool, work.idle, 60)


def test_other_samples_go_on_while_one_is_stuck(tmp_path):
    async def main():
        async with anyio.create_task_group() as group:
            group.start_soon(compute, algebra(), work.wait_for, str(tmp_path))
            try:
                await waiting_in(tmp_path)
                with anyio.fail_after(120):
                    return await compare(algebra(), "1/2", "0.5")
            finally:
                (tmp_path / "go").touch()

    assert anyio.run(main) == "equivalent"


def test_a_cancelled_call_does_not_hand_its_reply_to_the_next(tmp_path):
    async def main():
        async with anyio.create_task_group() as group:
            group.start_soon(compute, algebra(), work.wait_for, str(tmp_path))
            await waiting_in(tmp_path)
            group.cancel_scope.cancel()
        (tmp_path / "go").touch()
        return [await compute(algebra(), work.idle, 0.02) for _ in range(4)]

    assert anyio.run(main) == ["done"] * 4


def test_an_environment_sees_a_refusal_as_a_rejection():
    with pytest.raises(Rejected, match="too large"):
        anyio.run(compute, algebra(), work.keep, 2000)


def test_an_explosive_answer_among_many_threads_changes_no_other_verdict():
    answers = ["floor(exp(exp(20)))", *(f"{n}/{n} + {n % 2}" for n in range(1, 41))]
    with ThreadPoolExecutor(8) as threads:
        verdicts = list(threads.map(check_answer, ["1"] * len(answers), answers))
    assert verdicts == ["unreadable", *["different", "equivalent"] * 20]
