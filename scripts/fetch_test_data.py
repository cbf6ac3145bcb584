"""Put the outside files that the tests read into a folder, for INSPECT_INTERACTIVE_DATA to name."""

import shutil
import sys
from pathlib import Path

from inspect_interactive.services.loader.outside import INTERACTCOMP, PAPER_MATHS, PAPER_PUZZLES, OutsideFile

POKER_REPLIES = OutsideFile(
    PAPER_MATHS.url.partition("/math/")[0] + "/POKER/5000Hands/game-log-0.ndjson",
    "6dca9bdbeb03fde0ed2451de596d8e32551e863b2f98dbaf4135d0497f94765a",
)

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for file in (PAPER_PUZZLES, PAPER_MATHS, INTERACTCOMP, POKER_REPLIES):
    shutil.copyfile(file.fetch(), folder / file.name)
