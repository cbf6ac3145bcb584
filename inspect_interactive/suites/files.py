"""Suite files: a YAML list of tasks with their options and settings."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..environments.scenarios.yaml_reader import Node, YamlError, read_yaml
from ..services.loader.text import decode_text
from .settings import Settings, combined, read_setting

BUNDLED = ("quick", "frontier", "full", "paper")
FORMAT = "1"
MAX_BYTES = 1_000_000

_JSON_SCALAR = re.compile(r"true|false|null|-?(?:0|[1-9]\d{0,30})(?:\.\d+)?")


@dataclass(frozen=True)
class SuiteTask:
    """One task of a suite."""

    task: str
    options: dict[str, Any]
    settings: Settings
    where: str


def read_suite(name: str) -> list[SuiteTask]:
    """A bundled suite by name, or a user's by path. Raises `ValueError` with the file and line."""
    path = Path(__file__).with_name(f"{name}.yaml") if name in BUNDLED else Path(name)
    if not path.is_file():
        raise ValueError(f"There is no suite {name!r}. Give a YAML file, or one of: {', '.join(BUNDLED)}.")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is larger than {MAX_BYTES:,} bytes.")
    try:
        return _entries(read_yaml(decode_text(path.read_bytes(), str(path))), path)
    except YamlError as error:
        raise ValueError(f"{path}, line {error.line}: {error}") from None


def _entries(root: Node, path: Path) -> list[SuiteTask]:
    shared: Settings = {}
    if isinstance(keys := root.content, dict):
        if "format" in keys and keys["format"].content != FORMAT:
            raise YamlError(
                keys["format"].line, (), f"This version reads format {FORMAT}. Upgrade inspect_interactive."
            )
        root = keys.get("tasks", root)
        shared = _settings(keys, ("format", "tasks")) if "tasks" in keys else {}
    if not isinstance(root.content, list) or not root.content:
        raise YamlError(root.line, (), "A suite is a list of tasks, such as `- proofs` or `- task: proofs`.")
    return [_entry(node, shared, path) for node in root.content]


def _entry(node: Node, shared: Settings, path: Path) -> SuiteTask:
    keys = node.content if isinstance(node.content, dict) else {"task": node}
    if "task" not in keys or not isinstance(task := keys["task"].content, str):
        raise YamlError(node.line, (), "Name the task, as in `task: proofs`.")
    chosen = _typed(keys["options"].plain()) if "options" in keys else {}
    if not isinstance(chosen, dict):
        raise YamlError(keys["options"].line, (), "options is a mapping, as in `options: {level: 2}`.")
    return SuiteTask(task, chosen, combined(shared, _settings(keys, ("task", "options"))), f"{path}, line {node.line}")


def _settings(keys: dict[str, Node], others: tuple[str, ...]) -> Settings:
    settings: Settings = {}
    for key, node in keys.items():
        try:
            if key not in others:
                settings |= read_setting(key, _typed(node.plain()))
        except ValueError as error:
            raise YamlError(node.line, (), str(error)) from None
    return settings


def _typed(value: object) -> object:
    """Numbers and Booleans as `-T` would give them. `no` and `007` stay text."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    text = str(value)
    return json.loads(text.lower()) if _JSON_SCALAR.fullmatch(text.lower()) else text
