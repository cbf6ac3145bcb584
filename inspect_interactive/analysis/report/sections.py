"""What the page says about one pool."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..anchors import Anchors
from ..compare import Comparison
from ..contests import FigureTable
from ..digest import Digest
from ..entrants import Entrants, forced_rate
from ..facets import grouped
from ..figures import HORIZON, direction_of, unit_of
from ..logs import Run
from ..players import is_person
from ..pools import Pool
from ..summary import TaskVerdict
from .charts import Chart, charts_of
from .gather import Column, Reading, logged_columns
from .scorecard import Cell, Row, Scorecard


@dataclass(frozen=True)
class Headline:
    """One player's cell in the overview."""

    cell: Cell
    horizon: Cell | None
    instances: int
    unscored: int
    errored: int
    forced_rate: float | None


@dataclass(frozen=True)
class Section:
    pool: Pool
    figure: str
    unit: str
    lower_is_better: bool
    verdict: TaskVerdict | None
    columns: list[Column]
    headlines: dict[str, Headline]
    people: dict[str, Headline]
    """Each of those whose pooled result is a column."""
    scorecard: dict[str, list[Row]]
    tables: list[FigureTable]
    charts: list[Chart]
    losses: list[tuple[Column, list[tuple[str, list[Digest]]]]]
    notes: list[str]


def section_of(entrants: Entrants, readings: dict[Run, Reading], anchors: Anchors, comparison: Comparison) -> Section:
    pool, figure = entrants.pool, entrants.compared_by
    columns = logged_columns(pool, readings)
    columns += [Column(name, digests, logged=False) for name, digests in anchors.played.items()]
    columns.sort(key=lambda column: ("model", "reference", "floor").index(column.kind))
    card, people = Scorecard(entrants), grouped(filter(is_person, pool.runs), lambda run: run.model)
    return Section(
        pool=pool,
        figure=figure,
        unit=unit_of(figure, entrants.traits),
        lower_is_better=direction_of(figure, entrants.traits, figure) == "lower",
        verdict=next((own for own in comparison.summary.tasks if own.title == pool.title), None),
        columns=columns,
        headlines={column.name: _headline(column, card) for column in columns},
        people={name: _headline(_person(name, runs, readings), card) for name, runs in sorted(people.items())},
        scorecard=card.rows(columns),
        tables=[own for own in comparison.tables if own.pairs and (own.task, own.setup) == (pool.task, pool.setup)],
        charts=charts_of(columns, entrants),
        losses=[(column, _losses(column)) for column in columns if column.logged],
        notes=[] if pool.adaptive else _absences(anchors.reasons),
    )


def _person(name: str, runs: Sequence[Run], readings: dict[Run, Reading]) -> Column:
    return Column(name, [digest for run in runs for digest in readings[run].digests])


def _headline(column: Column, card: Scorecard) -> Headline:
    errored = sum(digest.ending == "error" for digest in column.missing)
    forced = forced_rate([digest.result for digest in column.given])
    cell = card.cell(column, card.entrants.compared_by)
    horizon = card.cell(column, HORIZON) if card.entrants.prints_horizon else None
    return Headline(cell, horizon, column.instances, len(column.missing) - errored, errored, forced)


def _absences(reasons: Mapping[str, str]) -> list[str]:
    return [
        f"Not played: {' and '.join(names)}, since {reason}. To add a baseline, run it with the same options and give "
        "its log too."
        for reason, names in grouped(reasons, reasons.__getitem__).items()
    ]


def _losses(column: Column) -> list[tuple[str, list[Digest]]]:
    """The commonest cause first."""
    by_cause = defaultdict(list)
    for digest in column.digests:
        if digest.diagnosis:
            by_cause[digest.diagnosis.cause].append(digest)
    return sorted(by_cause.items(), key=lambda item: (-len(item[1]), item[0]))
