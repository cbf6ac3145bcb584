"""The report, put together."""

import base64
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import chess.svg
import jinja2

from ...core.stats import Estimate
from ...core.text import data_uri
from ..anchors import Anchors, anchors_of
from ..baselines import Allowance
from ..compare import compare, entrants_of
from ..figures import TERMS, is_percentage, label_of
from ..logs import Run
from ..players import BASELINES
from ..pools import Pool
from ..results import results_of
from ..suite_index import Index, index_of
from ..summary import Summary
from . import episodes, gather, playback
from .charts import Chart, budget_sweep
from .drawing import picture
from .gather import Reading, Selection
from .scorecard import shown
from .sections import Section, section_of

# Okabe and Ito's colours, which readers with colour blindness can tell apart, then two more.
_PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6f42c1", "#8c564b")
_GREYS = dict(zip(BASELINES, ("#1f2630", "#9aa3af", "#b9a98f"), strict=True))
_SCRIPTS = ("playback.js", "address.js")


@dataclass(frozen=True)
class Report:
    html: str
    summary: Summary
    index: Index


def render(
    readings: dict[Run, Reading],
    selection: Selection,
    allowance: Allowance,
    skipped: Sequence[str],
    advance: Callable[[], None],
) -> Report:
    """`advance` is called once for each pool."""
    # The verdicts come from the same scores as those of `compare`, so that the two always agree.
    results = {run: results_of(run) for run in readings}
    entered, comparison = entrants_of(results), compare(results)
    anchors: dict[Pool, Anchors] = {}
    sections = []
    for entrants in entered:
        anchors[entrants.pool] = anchors_of(entrants.pool, allowance)
        sections.append(section_of(entrants, readings, anchors[entrants.pool], comparison))
        advance()
    index = index_of(entered, anchors.__getitem__)
    sweeps = [
        budget_sweep(title, {budget: gather.logged_columns(pool, readings) for budget, pool in by_budget.items()})
        for title, by_budget in gather.budget_sweeps(list(readings))
    ]
    models = dict.fromkeys(name for pool in anchors for name in pool.players if name not in _GREYS)
    colours = {**{name: _PALETTE[place % len(_PALETTE)] for place, name in enumerate(models)}, **_GREYS}
    library = episodes.library_of(list(anchors), readings)
    script = "".join((files(__package__) / "templates" / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    html = _template().render(
        opening=_opening(comparison.summary, index, sections),
        sections=sections,
        index=index,
        has_horizons=any(entrants.prints_horizon for entrants in entered),
        forced=any(own.forced_rate for section in sections for own in section.headlines.values()),
        players=[name for name in colours if any(name in section.headlines for section in sections)],
        colours=colours,
        drawing=lambda chart: _drawing(chart, colours),
        sweeps=[chart for chart in sweeps if chart.series],
        comparison=comparison,
        notes=[*skipped, *comparison.notes],
        logs=len(readings),
        samples=sum(len(reading.digests) for reading in readings.values()),
        library=library,
        pieces=_pieces() if any("fen" in episode["opening"] for episode in library.episodes) else {},
        selection=selection,
        limits={"steps": playback.MOST_STEPS, "text": playback.MOST_TEXT, "bytes": episodes.PLAYBACK_BYTES},
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return Report(html, comparison.summary, index)


def _opening(summary: Summary, index: Index, sections: Sequence[Section]) -> str:
    """The verdict; or, for a model that has no other to be compared with, its result."""
    models = list(dict.fromkeys(c.name for own in sections for c in own.columns if c.logged and c.kind == "model"))
    name = (models or summary.players)[0]
    if len(models) == 1 or not summary.sentence:
        if len(sections) > 1 and (score := index.players.get(name)):
            interval = f" ({score.low:z.0f} to {score.high:z.0f})" if score.low < score.high else ""
            return f"{name} scores {score.value:z.0f} on the index{interval}, where the reference scores 100."
        if len(sections) == 1 and not summary.sentence and (cell := sections[0].headlines[name].cell).value:
            figure = label_of(sections[0].figure).lower()
            return (
                f"{name} on {sections[0].pool.title}: {figure} {cell.value}"
                + f" ({cell.interval})" * bool(cell.interval)
                + "."
            )
    return summary.sentence or "No verdict: no two players have results on the same task and options."


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {"label_of": label_of, "terms": TERMS, "is_percentage": is_percentage}
    environment.globals["shown"] = lambda *ends, **how: shown(Estimate(*ends), **how)
    return environment.get_template("page.html")


def _drawing(chart: Chart, colours: dict[str, str]) -> dict[str, Any]:
    rows = {
        key: [shown(own.get(key, Estimate()), chart.percentage, chart.signed) for own in chart.series.values()]
        for key in chart.keys
    }
    return {"picture": picture(chart, colours), "rows": rows}


def _pieces() -> dict[str, str]:
    drawings = {symbol: chess.svg.piece(chess.Piece.from_symbol(symbol)) for symbol in "PNBRQKpnbrqk"}
    return {name: data_uri(svg.encode(), "svg+xml") for name, svg in drawings.items()}
