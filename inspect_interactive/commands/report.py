"""`inspect-interactive report`: one HTML file to show a team."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from ..analysis.baselines import BASELINE_INSTANCES, BASELINE_SECONDS, Allowance, Mapper
from ..analysis.players import is_person
from ..analysis.pools import pools_of
from ..analysis.report.gather import Selection, read_runs
from ._logs import NOTHING_LEFT, announce_skip, baseline_seconds_option, logs_argument, progress, replacing, usable_runs
from ._tables import print_line
from ._verdicts import print_index, print_summary

_PLAYBACK = 10


@click.command("report")
@logs_argument
@click.option("-o", "--output", default="report.html", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--playback", default=_PLAYBACK, type=click.IntRange(0), help="Episodes of each cause of loss, from each log."
)
@click.option("--sample", "samples", multiple=True, metavar="ID", help="Play this sample back too.")
@click.option(
    "--baselines",
    default=BASELINE_INSTANCES,
    type=click.IntRange(0),
    help="Instances on which the scripted reference and floor play, where the logs lack them.",
)
@baseline_seconds_option
def command(
    logs: Sequence[str], output: Path, playback: int, samples: Sequence[str], baselines: int, baseline_seconds: float
) -> None:
    """Write verdicts, scorecards, charts, causes of loss and playback for LOGS, in one offline file.

    LOGS are logs, folders or URLs. Name their players like this: old=logs/a new=logs/b
    """
    write_report(logs, output, playback, samples, baselines, baseline_seconds=baseline_seconds)


def write_report(
    logs: Sequence[str],
    output: Path,
    playback: int = _PLAYBACK,
    samples: Sequence[str] = (),
    baselines: int = BASELINE_INSTANCES,
    mapper: Mapper = map,
    baseline_seconds: float = BASELINE_SECONDS,
) -> None:
    """`mapper` plays the scripted baselines."""
    # Imported here, so that `--help` does not wait for the drawing library.
    from ..analysis.report.page import render

    skipped = []

    def skip(path: str, reason: str) -> None:
        announce_skip(path, reason)
        skipped.append(f"Skipped {Path(path).name}: {reason}.")

    runs = [replace(run, name="people") if is_person(run) and not run.name else run for run in usable_runs(logs, skip)]
    selection, allowance = Selection(playback, set(samples)), Allowance(baselines, baseline_seconds, mapper)
    if unknown := sorted(set(samples) - {str(summary.id) for run in runs for summary in run.summaries}):
        raise click.ClickException(f"These logs have no sample {unknown[0]}.")
    with replacing(output, runs) as file:
        with progress("Reading episodes", sum(len(run.summaries) for run in runs)) as advance:
            readings = read_runs(runs, selection, skip, advance)
        if not readings:
            raise click.ClickException(NOTHING_LEFT)
        with progress("Baselines and charts", len(pools_of(list(readings)))) as advance:
            report = render(readings, selection, allowance, skipped, advance)
        file.write(report.html)
    print_summary(report.summary)
    print_index(report.index, by_task=False)
    for note in report.index.notes:
        print_line(note, err=True)
    click.echo(f"Wrote {output}")
