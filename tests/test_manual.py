"""The manual's commands that need no key still run. Each page's run in order, in an empty folder, at a small size."""

import re
import runpy
import shlex
import sys
from functools import partial
from pathlib import Path
from string import Template

import inspect_ai
import pytest
from click.testing import CliRunner
from inspect_ai._cli.main import inspect
from inspect_ai.log import list_eval_logs, read_eval_log

from inspect_interactive.cli import main
from tests.support.cases import needs_stockfish
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NOT_RUN = {
    "needs a key or a placeholder filled in": r"PROVIDER/|\bLOG\b|^--|^export |compare logs/code$",
    "sets up the machine, or serves until it is stopped": r"^(make|pip|apt|dask|zstdcat|inspect view)\b|--scheduler",
    "serves a page until it is stopped": r" --web\b",
    "takes minutes by design": r"^python (-m benchmarks|scripts/)|^inspect-interactive check$|--all-twins",
    "rewrites a file of the package": r"deduction\.catalogue",
}
SMALLER = {
    r"^inspect eval": "--limit 1 --display log --no-log-realtime",
    r"^inspect eval \S+/poker": "-T hands=2",
    r"^inspect eval \S+/deduction": "--limit 6",
    r"mode=game": "-T max_moves=1",
    r"^inspect-interactive check [^-]": "--samples 1",
    r"^inspect-interactive report": "--baselines 1",
    r"^inspect-interactive tournament": "-T repeats=2",
    r"^inspect-interactive run .*--workers": "--dry-run",
}
SMALL_SUITE = "format: 1\ntasks:\n  - {task: trust, options: {opponents: defector, repeats: 2, perturb: none}}\n"
"""Stands in for a bundled suite. tests/suites/ runs those, with and without workers."""


def commands(page):
    blocks = re.findall(r"^```(?:bash|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    lines = (line.partition(" #")[0].strip() for block in blocks for line in block.replace("\\\n", "").splitlines())
    return [line for line in lines if line and line[0] != "#" and not re.search("|".join(NOT_RUN.values()), line)]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_a_pages_keyless_commands_run(page, tmp_path, monkeypatch):
    text, variables = page.read_text(encoding="utf-8"), {}
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "small.yaml").write_text(SMALL_SUITE, encoding="utf-8")
    for name, content in re.findall(r"Save this as `(\S+)`.*?```\w+\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    for line in commands(page):
        if assignment := re.fullmatch(r"(\w+)=(\S+)", line):
            variables[assignment[1]] = assignment[2]
            continue
        line = re.sub(r"^inspect-interactive run quick", "inspect-interactive run small.yaml", line)
        if "mode=game" in line:
            needs_stockfish()
        smaller = (added for pattern, added in SMALLER.items() if re.search(pattern, line))
        program, *arguments = shlex.split(
            " ".join([Template(line.partition(" > ")[0]).safe_substitute(variables), *smaller])
        )
        status, output = execute(program, arguments, monkeypatch)
        assert status == 0, f"{line}\n{output}"
    # `inspect eval` exits with 0 even when its task fails.
    for log in (read_eval_log(info, header_only=True) for info in list_eval_logs(str(tmp_path))):
        assert log.status == "success", log.error


def execute(program, arguments, monkeypatch):
    if program == "python":
        with monkeypatch.context() as for_this_command:
            return python(arguments, for_this_command), ""
    result = CliRunner().invoke(
        {"inspect": inspect, "inspect-interactive": main}[program], arguments, input="?\n" * 400
    )
    return result.exit_code, f"{result.output[-2000:]}\n{result.exception!r}"


def python(arguments, monkeypatch):
    """In this process, since loading Inspect again takes seconds."""
    for name in ("eval", "eval_set"):
        monkeypatch.setattr(inspect_ai, name, partial(getattr(inspect_ai, name), limit=1, display="log"))
    monkeypatch.setattr(sys, "argv", arguments[1:] if arguments[0].startswith("-") else arguments)
    try:
        if arguments[0] == "-c":
            exec(arguments[1], {})
        elif arguments[0] == "-m":
            runpy.run_module(arguments[1], run_name="__main__")
        else:
            monkeypatch.syspath_prepend(Path(arguments[0]).resolve().parent)
            runpy.run_path(str(Path(arguments[0]).resolve()), run_name="__main__")
    except SystemExit as stop:
        return stop.code or 0
    return 0
