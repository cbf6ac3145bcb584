"""`inspect-interactive run`, stopped, killed and spread over workers, against a loopback server."""

import json
import os
import signal
import threading
from collections import Counter

import pytest
from click.testing import CliRunner
from inspect_ai.log import read_eval_log

from inspect_interactive import proofs
from inspect_interactive.analysis.logs import find_runs
from inspect_interactive.cli import main
from tests.support.loopback import completion, failure, serving
from tests.support.processes import PATIENCE, alive, descendants, started, wait_until
from tests.support.running import episodes, run

OPTIONS = {"track": "identify", "level": 2, "samples": 6, "perturb": "noise"}
SAMPLES = 12


class Player:
    """Replays the reference, but gives up on every third instance. After `limit` openings it stalls or fails."""

    def __init__(self, played, limit=None, fails=False):
        self.scripts = {episode.prompt: [turn.action for turn in episode.turns] for episode in played}
        assert len(self.scripts) == SAMPLES
        self.quitters = list(self.scripts)[::3]
        self.openings, self.limit, self.fails = Counter(), limit, fails
        self.stalled, self.released = threading.Semaphore(0), threading.Event()
        self.lock, self.running, self.most_running = threading.Lock(), 0, 0

    def __call__(self, request):
        prompt = request["messages"][1]["content"]
        turn = sum(message["role"] == "assistant" for message in request["messages"])
        with self.lock:
            blocked = not turn and self.openings.total() == self.limit and not self.released.is_set()
            self.openings[prompt] += not turn and not blocked
            self.running += 1
            self.most_running = max(self.most_running, self.running)
        if blocked and not self.fails:
            self.stalled.release()
            self.released.wait(PATIENCE)
        with self.lock:
            self.running -= 1
        if blocked:
            return failure(500)
        if prompt in self.quitters:
            return completion("I give up.")
        return completion(calls=[(self.scripts[prompt][turn].name, self.scripts[prompt][turn].args)])


def scores(log):
    own = {
        (s.name, name): m.value for s in log.results.scores for name, m in s.metrics.items() if name != "mean_seconds"
    }
    return pytest.approx(own, nan_ok=True)


@pytest.fixture(scope="module")
def played():
    return episodes(run(proofs(**OPTIONS)))


@pytest.fixture(scope="module")
def single_process(played):
    with serving(Player(played)) as server:
        return run(proofs(**OPTIONS), server.model())


@pytest.fixture
def arguments(tmp_path):
    (tmp_path / "suite.yaml").write_text(f"- task: proofs\n  options: {json.dumps(OPTIONS)}")
    # Inspect remembers a model's address by its name, so each test has a name of its own.
    model = f"openai-api/loopback/{tmp_path.name}"
    return ["run", tmp_path / "suite.yaml", "--model", model, "--log-dir", tmp_path / "logs"]


def run_here(arguments, env=None):
    """The command in this process, which saves the ten seconds that Inspect takes to load."""
    return CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)


def assert_finished(folder, player, single_process):
    """Every sample was played once, and the scores are those of an undisturbed run."""
    (finished,) = find_runs([str(folder / "logs")], lambda path, reason: None)
    log = read_eval_log(finished.path)
    assert sorted(sample.id for sample in log.samples) == sorted(sample.id for sample in single_process.samples)
    assert scores(log).expected == scores(single_process)
    assert list(player.openings.values()) == [1] * SAMPLES
    report = (folder / "logs/report.html").read_text()
    assert "scripted/blind" in report and "No scripted baseline" not in report


def test_after_an_outage_it_resumes_and_then_has_nothing_to_do(tmp_path, arguments, played, single_process):
    with serving(player := Player(played, limit=7, fails=True)) as server:
        arguments += ["--max-retries", 0]
        first = run_here(arguments, server.environment())
        assert first.exit_code == 1
        assert "Run the same command again to resume" in first.stderr
        player.released.set()
        for _ in range(2):
            again = run_here(arguments, server.environment())
            assert again.exit_code == 0, again.stderr
            assert_finished(tmp_path, player, single_process)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_a_stopped_run_leaves_no_process_and_resumes(tmp_path, arguments, played, single_process, stop):
    with serving(player := Player(played, limit=7)) as server:
        arguments += ["--max-connections", 1]
        with started("inspect-interactive", *arguments, env=server.environment()) as process:
            assert player.stalled.acquire(timeout=PATIENCE)
            workers = descendants(process)
            assert workers, "the algebra worker should be running"
            # A terminal sends Ctrl-C to the whole group; kill -9 strikes one process.
            (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
            assert process.wait(PATIENCE) != 0
            wait_until(lambda: not alive(workers))
        player.released.set()
        again = run_here(arguments, server.environment())
    assert again.exit_code == 0, again.stderr
    assert_finished(tmp_path, player, single_process)


def test_a_local_cluster_survives_ctrl_c_and_a_killed_worker(tmp_path, arguments, played, single_process):
    with (
        serving(player := Player(played, limit=4)) as server,
        open(tmp_path / "output", "w", encoding="utf-8") as output,
    ):
        arguments += ["--workers", 2, "--max-connections", 2]
        with started("inspect-interactive", *arguments, env=server.environment(), output=output) as process:
            assert all(player.stalled.acquire(timeout=PATIENCE) for _ in range(2))
            family = descendants(process)
            os.killpg(process.pid, signal.SIGINT)
            assert process.wait(PATIENCE) != 0
            wait_until(lambda: not alive(family))
        said = (tmp_path / "output").read_text()
        assert "Run the same command again" in said and "Traceback" not in said, said
        player.most_running = player.running = 0
        with started("inspect-interactive", *arguments, env=server.environment(), output=output) as process:
            assert all(player.stalled.acquire(timeout=PATIENCE) for _ in range(2))
            family = descendants(process)
            next(child for child in family if "spawn_main" in " ".join(child.cmdline())).kill()
            assert player.most_running == 2
            player.released.set()
            assert process.wait(PATIENCE) == 0, (tmp_path / "output").read_text()
            wait_until(lambda: not alive(family))
    assert_finished(tmp_path, player, single_process)
    assert sorted(path.suffix for path in (tmp_path / "logs").iterdir()) == [".eval", ".html"]


def test_it_joins_a_running_scheduler(tmp_path, arguments, played, single_process):
    file, loopback = tmp_path / "scheduler.json", ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
    common = ["--scheduler-file", file, "--no-dashboard", *loopback]
    with (
        serving(player := Player(played)) as server,
        started("dask", "scheduler", "--port", 0, *common),
        started("dask", "worker", "--nthreads", 1, *common, env=server.environment()),
    ):
        address = json.loads(wait_until(lambda: file.exists() and file.read_text()))["address"]
        # Only the workers need the provider's key.
        result = run_here([*arguments, "--scheduler", address])
    assert result.exit_code == 0, result.stderr
    assert_finished(tmp_path, player, single_process)
