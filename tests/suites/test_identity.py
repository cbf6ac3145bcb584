"""What `run` takes, where it writes, and when it may reuse a result."""

import json
from pathlib import Path

import pytest
from inspect_ai.log import list_eval_logs, read_eval_log
from upath import UPath

from inspect_interactive.commands._plan import plan_task
from inspect_interactive.suites.jobs import Part, run_part
from tests.support.commands import invoke

TRUST = "- {task: trust, options: {opponents: defector, rounds: 3, repeats: 2, perturb: none}}"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(suite, *arguments, model="scripted/reference"):
        Path("suite.yaml").write_text(suite, "utf-8")
        result = invoke("run", "suite.yaml", "--model", model, "--display", "none", *arguments)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
def no_report(monkeypatch):
    monkeypatch.setattr("inspect_interactive.commands._running.report_into", lambda *arguments: None)


def test_an_edited_file_starts_a_new_run_and_the_old_log_stays(run, no_report):
    suite, file = "- {task: chess, options: {dataset: mates.epd, perturb: none}}", Path("mates.epd")
    first, second = "6k1/5ppp/8/8/8/8/8/R3K3 w - - dm 1;\n", "6k1/5ppp/8/8/8/8/8/1R2K3 w - - dm 1;\n"
    seen = []
    for text in (first, second, first):
        file.write_text(text, "utf-8")
        run(suite, "--max-retries", len(seen))
        seen.append({log.name for log in list_eval_logs("logs")})
    assert [len(logs) for logs in seen] == [1, 2, 2]
    assert seen[0] < seen[1] == seen[2]

    (planned,) = plan_task("chess", {"dataset": "mates.epd"}, ["scripted/reference"], {})
    file.write_text(second, "utf-8")
    assert "mates.epd is not as it was" in run_part(Part(planned.job, UPath("later")))


def test_another_endpoint_is_another_run(monkeypatch):
    names = set()
    for port in (1, 2):
        monkeypatch.setenv("VLLM_BASE_URL", f"http://127.0.0.1:{port}")
        names.add(plan_task("trust", {}, ["vllm/model"], {})[0].job.name)
    assert len(names) == 2


def test_inspects_flags_reach_the_eval_from_the_file_and_the_command_line(run, no_report):
    suite = """
        reasoning_effort: low
        message-limit: 90
        tasks:
          - task: trust
            options: {rounds: 2, repeats: 1, perturb: none}
            parallel_tool_calls: false
            model_role: {opponent: {model: scripted/random, temperature: 1}}
    """
    run(suite, "--reasoning-effort", "high", "--attempt-timeout", 77, "--token-limit", 50000, "--epochs", 2)
    (log,) = map(read_eval_log, list_eval_logs("logs"))
    config, limits = log.plan.config, log.eval.config
    assert (config.reasoning_effort, config.attempt_timeout, config.parallel_tool_calls) == ("high", 77, False)
    assert (limits.message_limit, limits.token_limit, len(log.samples)) == (90, 50000, 2)
    assert log.eval.model_roles["opponent"].config.temperature == 1


@pytest.mark.parametrize("scheme", ["file", "memory"])
def test_the_log_folder_may_be_a_url(run, tmp_path, scheme):
    url = f"{scheme}://{tmp_path}/far"
    for _ in range(1 + (scheme == "memory")):
        run(TRUST, "--log-dir", url)
    assert len(list_eval_logs(url)) == 1
    assert "scripted/reference" in UPath(url, "report.html").read_text()
    assert {path.name for path in tmp_path.iterdir()} == {"suite.yaml", *["far"] * (scheme == "file")}


def test_a_forecast_comes_from_a_script_until_there_is_a_pilot(run, no_report):
    prices = {"input": 2, "output": 10, "input_cache_write": 0, "input_cache_read": 0}
    Path("prices.json").write_text(json.dumps({"scripted/random": prices}), "utf-8")

    def forecast(*more):
        arguments = ["--dry-run", "--json", "--model-cost-config", "prices.json", "-T", "repeats=10", *more]
        return json.loads(run(TRUST, *arguments, model="scripted/random"))[0]

    run(TRUST, model="scripted/random")
    usage = read_eval_log(list_eval_logs("logs")[0], header_only=True).stats.model_usage["scripted/random"]
    piloted = forecast()
    assert (piloted["basis"], piloted["calls"], piloted["input_tokens"]) == ("pilot", 30, 5 * usage.input_tokens)
    assert piloted["dollars"] == pytest.approx(5 * (2 * usage.input_tokens + 10 * usage.output_tokens) / 1e6)
    scripted = forecast("--reasoning-effort", "high", "--limit", 2)
    assert (scripted["basis"], scripted["calls"]) == ("scripted", 6)
