"""`inspect-interactive export`: training data, or a flat table."""

import hashlib
import json
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

import click
from inspect_ai.log import EvalSample

from ..analysis.export.chat import Style
from ..analysis.export.table import table_rows, write_table
from ..analysis.export.training import INCLUDABLE, REASONS, Training
from ..analysis.logs import DamagedLog, Run
from ..core.episode import Episode
from ..core.review import CAUSES
from ._logs import NOTHING_LEFT, announce_skip, logs_argument, progress, replacing, usable_runs
from ._tables import print_line

Rows = Callable[[Run, EvalSample, Episode | None], Iterable[dict[str, Any]]]


class _Seen:
    """What the episodes read so far tell about the logs."""

    def __init__(self) -> None:
        self.causes = dict.fromkeys(CAUSES)
        self.generated: Run | None = None
        """A run of a task that draws new instances from each seed."""

    def note(self, rows: Rows, run: Run, sample: EvalSample, episode: Episode | None) -> Iterable[dict[str, Any]]:
        if episode and episode.review.diagnosis:
            self.causes[episode.review.diagnosis.cause] = None
        if episode and not episode.traits.fixed_benchmark:
            self.generated = self.generated or run
        return rows(run, sample, episode)


@click.command("export")
@logs_argument
@click.option("--format", "form", required=True, type=click.Choice(["sft", "dpo", "csv"], case_sensitive=False))
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--style",
    default="openai",
    show_default=True,
    type=click.Choice(["openai", "trl"], case_sensitive=False),
    help="Whose form of sft and dpo rows.",
)
@click.option(
    "--cause", "causes", multiple=True, help=f"Only losses of this cause: {', '.join(CAUSES)}, or a task's own."
)
@click.option("--include", multiple=True, type=click.Choice(INCLUDABLE), help="Keep what sft and dpo leave out.")
def command(
    logs: Sequence[str], form: str, output: Path, style: Style, causes: Sequence[str], include: Sequence[str]
) -> None:
    """Export LOGS (logs or folders): won episodes (sft), preference pairs (dpo), or a row for each sample (csv)."""
    runs, left_out, seen = usable_runs(logs), Counter[str](), _Seen()
    table = form == "csv"
    rows: Rows = partial(table_rows, causes=causes)
    if not table:
        rows = Training(form == "dpo", style, causes, include, left_out).rows
    # The byte order mark makes Excel read UTF-8.
    with replacing(output, runs, "utf-8-sig" if table else "utf-8") as file, tempfile.TemporaryFile() as spool:
        _spool(runs, partial(seen.note, rows), () if table else ("messages",), spool, left_out)
        if unknown := [cause for cause in causes if cause not in seen.causes]:
            known = ", ".join(seen.causes)
            raise click.BadParameter(f"{unknown[0]!r} is none of these logs' causes: {known}.", param_hint="--cause")
        lines = (line.decode() for line in spool)
        if table:
            columns = dict.fromkeys(name for line in lines for name in json.loads(line))
            written = _rewound(spool)
            write_table(map(json.loads, spool), columns, file)
        else:
            written = _write_distinct(lines, file, left_out)
        _explain(left_out, seen.generated, form)
        if not written:
            raise click.ClickException("Nothing is left to export, so no file was written.")
    click.echo(f"Wrote {written:,} rows to {output}", err=True)


def _spool(runs: Sequence[Run], rows: Rows, also: Sequence[str], spool: IO[bytes], left_out: Counter[str]) -> None:
    """Each row as a line of JSON. A log that proves damaged halfway leaves none."""
    whole = 0
    with progress("Reading episodes", sum(len(run.summaries) for run in runs)) as advance:
        for run in runs:
            start, counted = spool.tell(), left_out.copy()
            try:
                for sample, episode in run.episodes(*also):
                    for row in rows(run, sample, episode):
                        spool.write(f"{_line(row)}\n".encode(errors="replace"))
                    advance()
                whole += 1
            except DamagedLog as damage:
                announce_skip(run.path, str(damage))
                spool.truncate(spool.seek(start))
                left_out.clear()
                left_out.update(counted)
    if not whole:
        raise click.ClickException(NOTHING_LEFT)
    spool.seek(0)


def _line(row: dict[str, Any]) -> str:
    # Python's splitlines, which some loaders use, ends a line at these too.
    return json.dumps(row, ensure_ascii=False).translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})


def _rewound(spool: IO[bytes]) -> int:
    """The number of lines."""
    spool.seek(0)
    count = sum(1 for _ in spool)
    spool.seek(0)
    return count


def _write_distinct(lines: Iterable[str], file: IO[str], left_out: Counter[str]) -> int:
    seen = set()
    for line in lines:
        key = hashlib.sha256(line.encode()).digest()
        if key in seen:
            left_out["duplicates"] += 1
        else:
            seen.add(key)
            file.write(line)
    return len(seen)


def _explain(left_out: Counter[str], generated: Run | None, form: str) -> None:
    for reason, words in REASONS.items():
        if left_out[reason]:
            print_line(f"Left out {left_out[reason]:,} {words}.", err=True)
    if left_out["benchmark"] and generated:
        print_line("Make training runs on other seeds, such as:", err=True)
        print_line(f"  inspect eval {generated.task} --model {generated.model} -T seed=1 --log-dir training", err=True)
        print_line(f"  inspect-interactive export training --format {form} -o {form}.jsonl", err=True)
    elif left_out["benchmark"]:
        print_line("Every seed plays these same items. Make training runs of a generated task instead.", err=True)
