"""A bounded reader for the plain part of YAML, which remembers lines and keeps every scalar as it is written.

YAML's own typing would make `no` false, `007` seven and `12:30` 750. Here the key decides what a scalar means.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

import yaml

from .checks import KeyPath

MAX_DEPTH = 12
MAX_NODES = 20_000
"""Counted with every alias written out, as are the characters."""
MAX_CHARACTERS = 100_000
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_TOO_DEEP = f"This is nested more than {MAX_DEPTH} levels deep."


class YamlError(Exception):
    def __init__(self, line: int, path: KeyPath, message: str) -> None:
        super().__init__(message)
        self.line = line
        self.path = path


@dataclass(frozen=True)
class Node:
    """Text, a list or a mapping. In a mapping, `line` is that of its key."""

    content: "str | list[Node] | dict[str, Node]"
    line: int

    def plain(self) -> object:
        if isinstance(self.content, dict):
            return {key: node.plain() for key, node in self.content.items()}
        return self.content if isinstance(self.content, str) else [node.plain() for node in self.content]

    def locate(self, path: KeyPath) -> tuple[int, KeyPath]:
        """The line of a path, and its keys that are in the file. A short form leaves some out."""
        node, found = self, []
        for key in path:
            match node.content, key:
                case dict(children), str(name) if name in children:
                    node = children[name]
                case list(items), int(index) if index < len(items):
                    node = items[index]
                case _:
                    continue
            found.append(key)
        return node.line, tuple(found)


def read_yaml(text: str) -> Node:
    """The one document of a file. Raises `YamlError`."""
    if text.lstrip().startswith("```"):
        # As copied from a chat. The fence's lines stay, empty, so that messages count lines as an editor does.
        text = _FENCE.sub("", text, 2)
    try:
        documents = [node for node in yaml.compose_all(text, _Composer) if node.value != ""]
    except RecursionError:
        raise YamlError(1, (), _TOO_DEEP) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        begun = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        advice = "Indent with spaces, and put quotes around text that holds punctuation."
        if "\xa0" in text:
            advice += " The file has no-break spaces (U+00A0), which YAML does not take for spaces."
        raise YamlError(line, (), f"This is not valid YAML: {error.problem}{begun}. {advice}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise YamlError(line, (), f"YAML does not allow the character U+{error.character:04X}.") from None
    if not documents:
        raise YamlError(1, (), "The file is empty.")
    if len(documents) > 1:
        raise YamlError(_line(documents[1]), (), "A second document starts here. A file holds one.")
    return _Expander(text).expand(documents[0], ())


class _Composer(yaml.BaseLoader):
    def compose_node(self: Any, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        # YAML lets an anchor's name be used again, and PyYAML does not.
        if not self.check_event(yaml.AliasEvent):
            self.anchors.pop(self.peek_event().anchor, None)
        return super().compose_node(parent, index)


@dataclass
class _Expander:
    """Writes aliases out, within the limits."""

    text: str
    nodes: int = 0
    characters: int = 0

    def expand(self, node: yaml.Node, path: KeyPath) -> Node:
        line = _line(node)
        self.nodes += 1
        self.characters += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        if len(path) > MAX_DEPTH:
            raise YamlError(line, path, _TOO_DEEP)
        if self.nodes > MAX_NODES or self.characters > MAX_CHARACTERS:
            limits = f"{MAX_NODES:,} items or {MAX_CHARACTERS:,} characters"
            raise YamlError(line, path, f"With its aliases written out, the file has more than {limits}.")
        if self.text.startswith("!", node.start_mark.index):
            raise YamlError(line, path, "Tags are not allowed. Put quotes around text that starts with `!`.")
        if isinstance(node, yaml.SequenceNode):
            return Node([self.expand(item, (*path, index)) for index, item in enumerate(node.value)], line)
        return Node(self._mapping(node, path) if isinstance(node, yaml.MappingNode) else _text(node, path), line)

    def _mapping(self, node: yaml.MappingNode, path: KeyPath) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for key_node, value in node.value:
            line = _line(key_node)
            key = self.expand(key_node, path).content if isinstance(key_node, yaml.ScalarNode) else None
            if not isinstance(key, str):
                raise YamlError(line, path, "A key must be text.")
            if key == "<<":
                raise YamlError(line, path, "Merge keys (<<) are not allowed. An alias can stand for a whole value.")
            if key in entries:
                raise YamlError(line, (*path, key), f"This key was already given on line {entries[key].line}.")
            entries[key] = replace(self.expand(value, (*path, key)), line=line)
        return entries


def _text(node: yaml.Node, path: KeyPath) -> str:
    if not node.value.strip():
        raise YamlError(_line(node), path, "The value is missing. Put quotes around text that holds `,` or `#`.")
    try:
        # JSON writes a character beyond U+FFFF as two escapes.
        return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16").strip()
    except UnicodeDecodeError:
        raise YamlError(_line(node), path, "An escape here stands for no character.") from None


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
