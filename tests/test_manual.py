"""The manual's commands that need no key still run. Each page's run in order, in an empty folder, at a small size."""

import re
import runpy
import shlex
import sys
from string import Template

import pytest
from click.testing import CliRunner
from inspect_ai._cli.main import inspect
from inspect_ai.log import list_eval_logs, read_eval_log

from inspect_interactive.cli import main
from tests.support.cases import needs_stockfish
from tests.support.processes import ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NOT_RUN = {
    "needs a key or a placeholder filled in": r"PROVIDER/|\bLOG\b|^--|^export ",
    "sets up the machine, or serves until it is stopped": r"^(make|pip|apt|dask|zstdcat|inspect view)\b|--scheduler",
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
    # tests/suites/ runs suites for real, with and without workers.
    r"^inspect-interactive run (?!.*logs/quick)(?!.*--dry-run)": "--dry-run",
    r"^inspect-interactive run quick": "-T samples=1 -T level=1",
}


def commands(page):
    blocks = re.findall(r"^```(?:bash|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    lines = (line.partition(" #")[0].strip() for block in blocks for line in block.replace("\\\n", "").splitlines())
    return [line for line in lines if line and line[0] != "#" and not re.search("|".join(NOT_RUN.values()), line)]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_a_pages_keyless_commands_run(page, tmp_path, monkeypatch):
    text, variables = page.read_text(encoding="utf-8"), {}
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name, content in re.findall(r"Save this as `(\S+)`.*?```\w+\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    for line in commands(page):
        if assignment := re.fullmatch(r"(\w+)=(\S+)", line):
            variables[assignment[1]] = assignment[2]
            continue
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
    if program == "python" and arguments[0] == "-m":
        monkeypatch.setattr(sys, "argv", arguments[1:])
        try:
            runpy.run_module(arguments[1], run_name="__main__")
        except SystemExit as stop:
            return stop.code or 0, ""
        return 0, ""
    if program == "python" and arguments[0] == "-c":
        exec(arguments[1], {})
        return 0, ""
    if program == "python":
        # An example may register names that would stay in this process.
        done = command("python", *arguments)
        return done.returncode, done.stderr
    result = CliRunner().invoke(
        {"inspect": inspect, "inspect-interactive": main}[program], arguments, input="?\n" * 400
    )
    return result.exit_code, f"{result.output[-2000:]}\n{result.exception!r}"
