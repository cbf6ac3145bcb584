"""`inspect-interactive report`: one HTML file to show a team."""

from collections.abc import Sequence
from pathlib import Path

import click

from ..analysis.report.gather import BASELINE_INSTANCES, Mapper, Selection, read_runs
from ._logs import NOTHING_LEFT, announce_skip, logs_argument, progress, replacing, usable_runs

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
def command(logs: Sequence[str], output: Path, playback: int, samples: Sequence[str], baselines: int) -> None:
    """Write scorecards, charts, causes of loss and playback for LOGS (logs or folders), in one offline file."""
    write_report(logs, output, playback, samples, baselines)


def write_report(
    logs: Sequence[str],
    output: Path,
    playback: int = _PLAYBACK,
    samples: Sequence[str] = (),
    baselines: int = BASELINE_INSTANCES,
    mapper: Mapper = map,
) -> None:
    """`mapper` plays the scripted baselines."""
    # Imported here, so that `--help` does not wait for the drawing library.
    from ..analysis.pools import pools_of
    from ..analysis.report.page import render

    skipped = []

    def skip(path: str, reason: str) -> None:
        announce_skip(path, reason)
        skipped.append(f"Skipped {Path(path).name}: {reason}.")

    runs, selection = usable_runs(logs, skip), Selection(playback, set(samples), baselines, mapper)
    if unknown := sorted(set(samples) - {str(summary.id) for run in runs for summary in run.summaries}):
        raise click.ClickException(f"These logs have no sample {unknown[0]}.")
    with replacing(output, runs) as file:
        with progress("Reading episodes", sum(len(run.summaries) for run in runs)) as advance:
            readings = read_runs(runs, selection, skip, advance)
        if not (runs := [run for run in runs if run.path in readings]):
            raise click.ClickException(NOTHING_LEFT)
        with progress("Baselines and charts", len(pools_of(runs))) as advance:
            file.write(render(runs, readings, selection, skipped, advance))
    click.echo(f"Wrote {output}")
