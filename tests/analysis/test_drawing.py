"""Charts as pictures."""

import base64
import re

from inspect_interactive.analysis.report.charts import Chart
from inspect_interactive.analysis.report.drawing import picture
from inspect_interactive.core.stats import Estimate


def test_a_chart_of_one_level_marks_no_fractions_of_a_level():
    chart = Chart("", "", "Level", "Accuracy", {"player": {7: Estimate(0, 0, 0.4)}}, percentage=True)
    svg = base64.b64decode(picture(chart, {"player": "black"}).partition(",")[2]).decode()
    assert re.findall(r">([\d.]+)</text>", svg) == ["7"]
