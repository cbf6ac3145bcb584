"""Tables, lines and JSON for the terminal."""

from collections.abc import Mapping, Sequence

import click
import pydantic_core

from ..core.text import printable


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    """Rows with equal keys, under those keys."""
    if not rows:
        return
    lines = [[_cell(key) for key in rows[0]], *([_cell(value) for value in row.values()] for row in rows)]
    widths = [max(len(line[column]) for line in lines) for column in range(len(lines[0]))]
    for line in lines:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def print_line(text: str, bold: bool = False, err: bool = False) -> None:
    click.secho(_cell(text), bold=bold, err=err)


def print_json(value: object) -> None:
    """Strict JSON: a missing figure is null, not NaN."""
    click.echo(pydantic_core.to_json(value, indent=2, inf_nan_mode="null").decode())


def _cell(value: object) -> str:
    return printable(f"{value:.3f}" if isinstance(value, float) else str(value))
