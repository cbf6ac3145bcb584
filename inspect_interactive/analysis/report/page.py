"""The report, put together."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import chess.svg
import jinja2

from ...core.stats import Estimate
from ...core.text import data_uri
from ..baselines import NoBaseline
from ..compare import Comparison, compare_results
from ..digest import Digest
from ..logs import Run
from ..pools import Pool, pools_of, refusals
from . import gather, playback, scorecard
from .charts import Chart, budget_sweep, charts_of
from .drawing import picture
from .gather import Column, Reading, Selection

PLAYBACK_BYTES = 12_000_000

# Okabe and Ito's colours, which readers with colour blindness can tell apart, then two more.
_PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6f42c1", "#8c564b")
_GREYS = {"scripted/reference": "#1f2630", "scripted/blind": "#9aa3af", "scripted/random": "#b9a98f"}


@dataclass
class Section:
    """One pool."""

    pool: Pool
    columns: list[Column]
    notes: list[str] = field(default_factory=list)


def render(
    runs: Sequence[Run],
    readings: dict[str, Reading],
    selection: Selection,
    skipped: Sequence[str],
    advance: Callable[[], None],
) -> str:
    """`advance` is called once for each pool."""
    pools = pools_of(runs)
    comparison = compare_results(runs, {path: [d.result for d in own.digests] for path, own in readings.items()})
    models = dict.fromkeys(name for pool in pools for name in pool.players if name not in _GREYS)
    colours = {**{name: _PALETTE[place % len(_PALETTE)] for place, name in enumerate(models)}, **_GREYS}
    episodes, numbers = _playbacks(pools, readings)
    sections = []
    for pool in pools:
        sections.append(_view(_section(pool, readings, selection), comparison, colours))
        advance()
    sweeps = [
        budget_sweep(title, {budget: gather.logged_columns(pool, readings) for budget, pool in by_budget.items()})
        for title, by_budget in gather.budget_sweeps(runs)
    ]
    script = (files(__package__) / "templates" / "playback.js").read_text(encoding="utf-8")
    return _template().render(
        sections=sections,
        players=[name for name in colours if any(name in section["headlines"] for section in sections)],
        colours=colours,
        sweeps=[_drawn(chart, colours) for chart in sweeps if chart.series],
        comparison=comparison,
        notes=[*refusals(pools), *skipped],
        logs=len(runs),
        samples=sum(len(reading.digests) for reading in readings.values()),
        episodes=episodes,
        number_of=lambda digest: numbers.get(id(digest)),
        pieces=_pieces() if any("fen" in episode["opening"] for episode in episodes) else {},
        selection=selection,
        limits={"steps": playback.MOST_STEPS, "text": playback.MOST_TEXT, "megabytes": PLAYBACK_BYTES // 10**6},
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {"label_of": scorecard.label_of}
    environment.globals["difference"] = lambda pair, figure: scorecard.shown(
        Estimate(pair.difference, pair.low, pair.high), scorecard.is_percentage(figure), signed=True
    )
    return environment.get_template("page.html")


def _section(pool: Pool, readings: dict[str, Reading], selection: Selection) -> Section:
    section = Section(pool, gather.logged_columns(pool, readings))
    try:
        section.columns += gather.baseline_columns(pool, readings, selection.mapper)
    except NoBaseline as reason:
        section.notes.append(
            f"No scripted baseline was played, since {reason}. To add one, run scripted/reference or scripted/random "
            "with the same options and give its log too."
        )
    section.columns.sort(key=lambda column: ("model", "reference", "floor").index(column.kind))
    return section


def _view(section: Section, comparison: Comparison, colours: dict[str, str]) -> dict[str, Any]:
    pool, columns = section.pool, section.columns
    figure = next((column.headline for column in columns if column.headline), "accuracy")
    instances = {column.name: len({digest.result.pair for digest in column.clean}) for column in columns}
    return {
        "pool": pool,
        "columns": columns,
        "notes": section.notes,
        "figure": figure,
        "headlines": {column.name: scorecard.cell(column, figure) for column in columns},
        "instances": instances,
        "partial": any(instances[column.name] < max(instances.values()) for column in columns if not column.logged),
        "unscored": {column.name: sum(not digest.result.figures for digest in column.digests) for column in columns},
        "scorecard": scorecard.scorecard(columns),
        "tables": [table for table in comparison.tables if (table.task, table.setup) == (pool.task, pool.setup)],
        "charts": [_drawn(chart, colours) for chart in charts_of(columns)],
        "losses": [(column, _losses(column)) for column in columns if column.logged],
    }


def _drawn(chart: Chart, colours: dict[str, str]) -> dict[str, Any]:
    rows = {
        key: [
            scorecard.shown(own.get(key, Estimate()), chart.percentage, chart.signed) for own in chart.series.values()
        ]
        for key in chart.keys
    }
    return {"chart": chart, "picture": picture(chart, colours), "rows": rows}


def _losses(column: Column) -> list[tuple[str, list[Digest]]]:
    """The commonest cause first."""
    by_cause = defaultdict(list)
    for digest in column.digests:
        if digest.diagnosis:
            by_cause[digest.diagnosis.cause].append(digest)
    return sorted(by_cause.items(), key=lambda item: (-len(item[1]), item[0]))


def _playbacks(pools: Sequence[Pool], readings: dict[str, Reading]) -> tuple[list[dict[str, Any]], dict[int, int]]:
    """The episodes that fit, the first of every cause before any second; and their numbers by digest."""
    offered = [
        (rank, digest, {**episode, **_labels(digest), "task": pool.title, "model": name})
        for pool in pools
        for name, runs in pool.players.items()
        for run in runs
        for rank, digest, episode in readings[run.path].playbacks
    ]
    kept, room = set(), PLAYBACK_BYTES
    for rank, digest, episode in sorted(offered, key=lambda offer: offer[0]):
        # In the page each angle bracket, ampersand and apostrophe takes six bytes.
        text = json.dumps(episode, separators=(",", ":"))
        size = len(text) + 5 * sum(map(text.count, "<>&'"))
        if size <= room or not rank:
            kept.add(id(digest))
            room -= size
    chosen = [(digest, episode) for _, digest, episode in offered if id(digest) in kept]
    return [episode for _, episode in chosen], {id(digest): number for number, (digest, _) in enumerate(chosen)}


def _labels(digest: Digest) -> dict[str, Any]:
    found = digest.diagnosis
    cause = found and {"label": found.meaning.label, "turn": found.turn, "detail": found.detail}
    return {"sample": digest.sample, "epoch": digest.epoch, "ending": digest.ending, "cause": cause}


def _pieces() -> dict[str, str]:
    drawings = {symbol: chess.svg.piece(chess.Piece.from_symbol(symbol)) for symbol in "PNBRQKpnbrqk"}
    return {name: data_uri(svg.encode(), "svg+xml") for name, svg in drawings.items()}
