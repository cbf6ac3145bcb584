"""Suite files: a YAML list of tasks and their options."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core import options
from ..environments.scenarios.yaml_reader import Node, YamlError, read_yaml
from ..services.loader.text import decode_text

BUNDLED = ("quick", "frontier", "full", "paper")
FORMAT = "1"
MAX_BYTES = 1_000_000
MAX_EPOCHS = 1000

_JSON_SCALAR = re.compile(r"true|false|null|-?(?:0|[1-9]\d{0,30})(?:\.\d+)?")
_SETTINGS = {"temperature": 2.0, "top_p": 1.0}


@dataclass(frozen=True)
class SuiteTask:
    """One task of a suite."""

    task: str
    options: dict[str, Any]
    epochs: int
    settings: dict[str, float]
    where: str


def read_suite(name: str) -> list[SuiteTask]:
    """A bundled suite by name, or a user's by path. Raises `ValueError` with the file and line."""
    path = Path(__file__).with_name(f"{name}.yaml") if name in BUNDLED else Path(name)
    if not path.is_file():
        raise ValueError(f"There is no suite {name!r}. Give a YAML file, or one of: {', '.join(BUNDLED)}.")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is larger than {MAX_BYTES:,} bytes.")
    try:
        return [_entry(node, path) for node in _tasks(read_yaml(decode_text(path.read_bytes(), str(path))))]
    except YamlError as error:
        raise ValueError(f"{path}, line {error.line}: {error}") from None


def _tasks(root: Node) -> list[Node]:
    if isinstance(root.content, dict):
        keys = _keys(root, ("format", "tasks"))
        if "format" in keys and keys["format"].content != FORMAT:
            raise YamlError(
                keys["format"].line, (), f"This version reads format {FORMAT}. Upgrade inspect_interactive."
            )
        root = keys.get("tasks", root)
    if not isinstance(root.content, list) or not root.content:
        raise YamlError(root.line, (), "A suite is a list of tasks, such as `- proofs` or `- task: proofs`.")
    return root.content


def _entry(node: Node, path: Path) -> SuiteTask:
    keys = {"task": node} if isinstance(node.content, str) else _keys(node, ("task", "options", "epochs", *_SETTINGS))
    if "task" not in keys or not isinstance(task := keys["task"].content, str):
        raise YamlError(node.line, (), "Name the task, as in `task: proofs`.")
    chosen = _typed(keys["options"].plain()) if "options" in keys else {}
    if not isinstance(chosen, dict):
        raise YamlError(keys["options"].line, (), "options is a mapping, as in `options: {level: 2}`.")
    try:
        epochs = options.whole("epochs", keys["epochs"].plain(), 1, MAX_EPOCHS) if "epochs" in keys else 1
        settings = {k: options.number(k, keys[k].plain(), 0, most) for k, most in _SETTINGS.items() if k in keys}
    except ValueError as error:
        raise YamlError(node.line, (), str(error)) from None
    return SuiteTask(task, chosen, epochs, settings, f"{path}, line {node.line}")


def _keys(node: Node, valid: tuple[str, ...]) -> dict[str, Node]:
    if not isinstance(node.content, dict):
        raise YamlError(node.line, (), f"Expected a mapping with keys from: {', '.join(valid)}.")
    for key, value in node.content.items():
        if key not in valid:
            raise YamlError(value.line, (), f"Unknown key {key!r}. Choose from: {', '.join(valid)}.")
    return node.content


def _typed(value: object) -> object:
    """Numbers and Booleans as `-T` would give them. `no` and `007` stay text."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    text = str(value)
    return json.loads(text.lower()) if _JSON_SCALAR.fullmatch(text.lower()) else text
