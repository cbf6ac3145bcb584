"""A chart as a picture that stands alone."""

import io
import math
import warnings
from collections.abc import Mapping

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...core.text import clip, data_uri, printable
from .charts import Chart

_WIDTH, _HEIGHT = 4.4, 2.7
_INK, _RULE = "#5b6472", "#e3e6eb"
_STYLE = {
    "font.size": 9.5,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "",
    "axes.edgecolor": _RULE,
    "axes.labelcolor": _INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": _RULE,
    "xtick.color": _RULE,
    "ytick.color": _RULE,
    "xtick.labelcolor": _INK,
    "ytick.labelcolor": _INK,
}


def picture(chart: Chart, colours: Mapping[str, str]) -> str:
    """An SVG data URI. In an `img` element nothing in it can run."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        # The browser draws the text, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        row = 0.16 + 0.06 * len(chart.series)
        height = max(_HEIGHT, 0.6 + row * len(chart.keys)) if chart.named else _HEIGHT
        figure = Figure((_WIDTH, height), layout="constrained")
        (_dots if chart.named else _lines)(figure.add_subplot(), chart, colours)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return data_uri(svg.getvalue(), "svg+xml")


def _lines(axes: Axes, chart: Chart, colours: Mapping[str, str]) -> None:
    if chart.diagonal:
        axes.plot((0, 100), (0, 1), color=_RULE)
    if chart.curves:
        axes.axhline(0.5, color=_INK, linewidth=0.8, linestyle=":")
    for place, (name, points) in enumerate(chart.series.items()):
        xs = sorted(map(float, points))
        values, lows, highs = zip(*(points[x][:3] for x in xs), strict=True)
        dashes, fitted = "--" if name == "scripted/reference" else "-", chart.curves.get(name)
        if fitted:
            axes.plot(*zip(*fitted, strict=True), dashes, color=colours[name])
            # Side by side, so that one player's points hide no other's.
            xs = [x + (place - (len(chart.series) - 1) / 2) * 0.3 / len(chart.series) for x in xs]
        if len(xs) > 6 and not fitted:
            axes.fill_between(xs, lows, highs, color=colours[name], alpha=0.13, linewidth=0)
            axes.plot(xs, values, dashes, color=colours[name])
        else:
            axes.vlines(xs, lows, highs, color=colours[name], alpha=0.45)
            axes.plot(xs, values, "o" if fitted else f"o{dashes}", color=colours[name], markersize=4)
    axes.set(xlabel=chart.x_label, ylabel=printable(chart.y_label))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=(1, 2, 5, 10), min_n_ticks=1))
    axes.grid(axis="y")
    if chart.percentage:
        axes.set_ylim(-0.03, 1.03)
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:.0%}"))


def _dots(axes: Axes, chart: Chart, colours: Mapping[str, str]) -> None:
    keys, count = chart.keys, len(chart.series)
    for place, (name, points) in enumerate(chart.series.items()):
        shift = (place - (count - 1) / 2) * min(0.18, 0.75 / count)
        rows = [keys.index(key) + shift for key in points]
        values, lows, highs = zip(*(found[:3] for found in points.values()), strict=True)
        spans = [span for span in zip(rows, lows, highs, strict=True) if not math.isnan(span[1] + span[2])]
        if spans:
            axes.hlines(*zip(*spans, strict=True), color=colours[name], alpha=0.45)
        axes.plot(values, rows, "o", color=colours[name], markersize=4.5)
        for row, value, low, high in zip(rows, values, lows, highs, strict=True):
            if math.isnan(value):
                axes.plot([low], [row], ">", [high], [row], "<", color=colours[name], markersize=4.5)
    for row in range(0, len(keys), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#f4f5f8", zorder=0)
    axes.set_yticks(range(len(keys)), [clip(printable(str(key)), 22) for key in keys])
    axes.set(xlabel=printable(chart.y_label), ylim=(len(keys) - 0.5, -0.5))
    axes.grid(axis="x")
    if chart.signed:
        axes.axvline(0, color=_INK, linewidth=0.8)
    if chart.percentage:
        style = "{:+z.0%}" if chart.signed else "{:.0%}"
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: style.format(value)))
    if chart.percentage and not chart.signed:
        axes.set_xlim(-0.03, 1.03)
