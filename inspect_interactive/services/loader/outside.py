"""Other people's data files: pinned to a commit, checked by hash, cached, and never bundled."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from .text import DataError, read_bytes

DATA_VARIABLE = "INSPECT_INTERACTIVE_DATA"

_GITHUB = "https://raw.githubusercontent.com"
_BENCHMARKS = f"{_GITHUB}/interactivebench/interactivebench/caaf091f06192b471434a69daebb955db095b9ed/src"
_INTERACTCOMP = f"{_GITHUB}/FoundationAgents/InteractComp/737d0e71fbb33297eef12ea1bee2824ce115d0b5"
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class OutsideFile:
    url: str
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    def fetch(self) -> Path:
        """The checked file: from the folder that `INSPECT_INTERACTIVE_DATA` names, the cache, or a download."""
        folder = os.environ.get(DATA_VARIABLE)
        if not folder or not (copy := Path(folder).expanduser() / self.name).is_file():
            return self._download()
        found = hashlib.sha256(read_bytes(copy)).hexdigest()
        if found != self.sha256:
            raise DataError(
                f"{copy}, found through {DATA_VARIABLE}, is not the pinned file: its SHA-256 is {found}, not "
                f"{self.sha256}. Replace it with {self.url}, or give its path as dataset to use it as your own."
            )
        return copy

    def _download(self) -> Path:
        import pooch

        cache = pooch.os_cache("inspect_interactive") / self.sha256[:16]
        downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
        try:
            return Path(pooch.retrieve(self.url, f"sha256:{self.sha256}", self.name, cache, downloader=downloader))
        except (OSError, ValueError) as error:
            cause = "the download has another SHA-256" if type(error) is ValueError else type(error).__name__
            raise DataError(
                f"{self.name} could not be fetched ({cause}). Save {self.url} in a folder, and set {DATA_VARIABLE} "
                "to that folder."
            ) from error


PAPER_PUZZLES = OutsideFile(
    f"{_BENCHMARKS}/situation_puzzle/data/puzzles_en.json",
    "27e2f9082843e2f94f0732e37709b9ba3b78fd10154ed01c490818d4471d67fd",
)
PAPER_MATHS = OutsideFile(
    f"{_BENCHMARKS}/math/data/puzzle_math.json",
    "9301de7848c66885e7389cb02e759a6281682ef78c24c378322078382447fe39",
)
INTERACTCOMP = OutsideFile(
    f"{_INTERACTCOMP}/data/dataset/InteractComp210.jsonl",
    "0bd0ccc4b69c228c04c15b1147211adc6c6483b852d74e5ac7e5a34c9db80496",
)
