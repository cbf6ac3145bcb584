"""The parts of a cluster run, one at a time."""

import sys
import threading
import uuid
from queue import SimpleQueue

import pytest
from distributed import Client, get_worker
from inspect_ai.log import read_eval_log
from upath import UPath

from inspect_interactive import trust
from inspect_interactive.core import Spec
from inspect_interactive.suites import shards
from inspect_interactive.suites.cluster import ClusterMap, connect, run_on
from inspect_interactive.suites.jobs import Job, Part, run_part
from tests.support.commands import invoke


@pytest.fixture
def client():
    """A worker with Dask's own settings, in a thread of this process."""
    local = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=1, threads_per_worker=1, **local) as client:
        yield client


def test_without_the_extra_it_gives_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    (tmp_path / "suite.yaml").write_text("- trust")
    result = invoke("run", tmp_path / "suite.yaml", "--model", "scripted/random", "--workers", 2, "--log-dir", tmp_path)
    assert result.exit_code == 1
    assert "pip install 'inspect_interactive[cluster]'" in result.stderr


@pytest.mark.parametrize(("samples", "workers", "count"), [(3, 2, 3), (12, 2, 4), (401, 2, 6), (1000, 3, 12)])
def test_shards_cover_the_samples_and_divide_among_the_workers(tmp_path, samples, workers, count):
    parts = shards.parts_of(Job("trust", {}, "model"), samples, UPath(tmp_path), workers)
    assert len(parts) == count
    assert [sample for part in parts for sample in range(*part.samples)] == list(range(samples))


def test_a_merge_that_is_cut_short_loses_nothing(tmp_path, monkeypatch):
    tmp_path = UPath(tmp_path)
    options = {"opponents": "defector", "repeats": 2, "rounds": 1, "perturb": "none"}
    job, task = Job("inspect_interactive/trust", options, "scripted/reference"), trust(**options)
    assert [run_part(part, display="log") for part in shards.parts_of(job, 2, tmp_path, 1)] == [None, None]

    def interrupted(source, target, **options):
        target.write(source.read(100))
        raise OSError("The disk is full.")

    with monkeypatch.context() as patch, pytest.raises(Exception, match="disk is full"):
        # Inspect's own last step, which writes the merged log.
        patch.setattr("shutil.copyfileobj", interrupted)
        shards.merge(job, task, tmp_path)
    assert len(shards.parts_of(job, 2, tmp_path, 1)) == 2
    shards.merge(job, task, tmp_path)
    assert len(read_eval_log(str(shards.merged_log(job, tmp_path))).samples) == 2


def test_a_map_keeps_its_order_repeats_no_work_and_does_here_what_fails_on_a_worker(client):
    here = threading.get_ident()

    def work(instance):
        elsewhere = threading.get_ident() != here
        if elsewhere and instance.seed % 3 == 0:
            raise LookupError("This worker lacks the environment.")
        return instance.seed, elsewhere and uuid.uuid4()

    mapper = ClusterMap(client)
    first, again = (list(mapper(work, (Spec("family", 1, {}, seed) for seed in range(20)))) for _ in range(2))
    assert [(seed, bool(mark)) for seed, mark in first] == [(seed, seed % 3 > 0) for seed in range(20)]
    assert again == first


def test_a_restarted_local_worker_has_no_profiler():
    with connect(1, None) as client:
        client.restart()
        assert list(client.run(lambda dask_worker: "profile" in dask_worker.periodic_callbacks).values()) == [False]


def test_the_profiler_of_a_joined_worker_pauses_for_our_work(client, tmp_path, monkeypatch):
    def work(item, **options):
        worker, seen = get_worker(), SimpleQueue()
        worker.loop.add_callback(lambda: seen.put(worker.periodic_callbacks["profile"].is_running()))
        return "profiled" if seen.get() else "paused"

    monkeypatch.setattr("inspect_interactive.suites.cluster.run_part", work)
    part = Part(Job("trust", {}, "model"), UPath(tmp_path / "0"))
    assert client.submit(work, 0).result() == "profiled"
    assert list(run_on(client, [part], None)) == [(part, "paused")]
    assert list(ClusterMap(client)(work, [0])) == ["paused"]
    assert client.submit(work, 1).result() == "profiled"
