"""Our commands inside the test's process, and logs to give them."""

import json
import zipfile

import pytest
from click.testing import CliRunner
from inspect_ai import task
from inspect_ai.log import EvalError, read_eval_log, write_eval_log
from inspect_ai.scorer import Score

from inspect_interactive.cli import main
from inspect_interactive.core.episode import STORE_KEY
from tests.support.toy import guess_task


@task
def guess(samples=12, budget=None, seed=0, secret=None, perturb="none", protocol="tools"):
    return guess_task(samples, secret, budget=budget, perturb=perturb, protocol=protocol)


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def compared(*arguments):
    """The JSON of `compare`."""
    result = invoke("compare", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout, parse_constant=pytest.fail)


def spoil(log, unscored=0, errored=0):
    """Take the results from a log's first samples."""
    for sample in log.samples[:unscored]:
        sample.store[STORE_KEY]["ending"] = "judge_failed"
        sample.scores = dict.fromkeys(sample.scores, Score.unscored(reason="judge_failed"))
    for sample in log.samples[unscored : unscored + errored]:
        sample.scores, sample.error = {}, EvalError(message="outage", traceback="", traceback_ansi="")


def edited(log, folder, change):
    """The path of a changed copy."""
    copy = read_eval_log(log.location)
    copy.eval.eval_id += "-copy"
    change(copy)
    write_eval_log(copy, path := folder / "edited.eval")
    return path


def damaged(log, folder):
    """The path of a copy whose header and index can be read, and whose last sample cannot."""
    whole = edited(log, folder, lambda copy: None)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path := folder / "damaged.eval", "w") as target:
        last = max(name for name in source.namelist() if name.startswith("samples/"))
        for name in source.namelist():
            target.writestr(name, b"{" if name == last else source.read(name))
    whole.unlink()
    return path
