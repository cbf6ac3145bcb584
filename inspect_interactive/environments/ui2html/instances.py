"""The instances of `ui2html`: generated pages, or a user's folder of screenshots."""

import logging
import math
from dataclasses import replace
from pathlib import Path

from ...core import options
from ...core.instance import Instance
from ...core.text import encodable
from ...services.loader.records import first_samples
from ...services.loader.text import DataError, read_text
from .environment import UI2Html
from .pictures import read_screenshot
from .targets import KINDS, topics

logger = logging.getLogger(__name__)

MAX_SCREENSHOTS = 2000

_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_REQUEST_BYTES = 20_000


def generated_instances(kind: object, samples: int, seed: int) -> list[Instance]:
    """Kinds and businesses both move at each step, and every pair of them comes once before any comes twice."""
    kinds, names = options.some_of("kind", kind, KINDS), list(topics())
    period = math.lcm(len(kinds), len(names))
    instances = []
    for index in range(samples):
        page, topic = kinds[index % len(kinds)], names[(index + index // period + seed) % len(names)]
        spec = UI2Html.make_spec(seed, index, page, kind=page, topic=topic)
        instances.append(Instance(spec, f"{page}: {topic}", {"kind": page}, {"origin": "generated"}))
    return instances


def folder_instances(dataset: object, samples: object, seed: int) -> list[Instance]:
    """In the order of the file names. Each picture is read now, so that a bad one stops the task at once."""
    folder = Path(options.uncut(dataset)).expanduser()
    if not folder.is_dir():
        raise DataError(f"{folder} is not a folder. Give a folder of screenshots, or leave out dataset.")
    visible = sorted(file for file in folder.resolve().iterdir() if not file.name.startswith("."))
    pictures = [file for file in visible if file.suffix.lower() in _PICTURES]
    if not 0 < len(pictures) <= MAX_SCREENSHOTS:
        kinds = ", ".join(_PICTURES)
        raise DataError(f"{folder} holds {len(pictures):,} screenshots ({kinds}). Give 1 to {MAX_SCREENSHOTS:,}.")
    stems = {file.stem for file in pictures}
    requests = {file.stem: file for file in visible if file.suffix.lower() == ".txt" and file.stem in stems}
    if left_out := sorted(set(visible) - {*pictures, *requests.values()}):
        logger.warning(f"{len(left_out)} item(s) in {folder} are not used, such as {left_out[0].name}.")
    return [_instance(file, requests.get(file.stem), seed) for file in first_samples(pictures, samples)]


def _instance(file: Path, request: Path | None, seed: int) -> Instance:
    if encodable(str(file)) != str(file):
        raise DataError(f"The name {str(file)!r} is not valid text. Rename it.")
    _, sha256 = read_screenshot(file)
    spec = UI2Html.make_spec(seed, sha256, file=str(file), sha256=sha256)
    if request is not None:
        if not (text := read_text(request, _REQUEST_BYTES).strip()):
            raise DataError(f"{request} is empty. Write the request in it, or delete it to have the summarizer do so.")
        spec = replace(spec, params={**spec.params, "request": text})
    return Instance(spec, file.name, metadata={"item": file.name, "origin": "user"})
