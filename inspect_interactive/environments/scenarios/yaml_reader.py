"""A bounded reader for the plain part of YAML, which remembers lines and keeps every scalar as it is written.

YAML's own typing would make `no` false, `007` seven and `12:30` 750. Here the key decides what a scalar means.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from ...core.text import clip
from .checks import KeyPath

MAX_DEPTH = 12
MAX_NODES = 20_000
"""Counted with every alias written out, as are the characters."""
MAX_CHARACTERS = 100_000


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
    nodes: int = 1
    characters: int = 0
    depth: int = 0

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
    try:
        return _Reader(yaml.parse(text, yaml.SafeLoader)).document()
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


class _Reader:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._nodes = 0
        self._characters = 0

    def document(self) -> Node:
        root = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and root is None:
                root = self._node(event, ())
            elif isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                raise YamlError(_line(event), (), "A second document starts here. A file holds one.")
        if root is None:
            raise YamlError(1, (), "The file is empty.")
        return root

    def _node(self, event: yaml.Event, path: KeyPath) -> Node:
        assert isinstance(event, yaml.NodeEvent)
        line = _line(event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise YamlError(line, path, f"No finished anchor &{clip(str(event.anchor))} comes before this alias.")
            node = self._anchors[event.anchor]
            self._count(line, path, node.nodes, node.characters, node.depth)
            return node
        if getattr(event, "tag", None):
            raise YamlError(line, path, "Tags are not allowed. Put quotes around text that starts with `!`.")
        nodes, characters = self._nodes, self._characters
        self._count(line, path, 1, len(event.value) if isinstance(event, yaml.ScalarEvent) else 0, 0)
        content, depth = self._content(event, path)
        node = Node(content, line, self._nodes - nodes, self._characters - characters, depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _content(self, event: yaml.Event, path: KeyPath) -> tuple[str | list[Node] | dict[str, Node], int]:
        if isinstance(event, yaml.ScalarEvent):
            return _text(event, path), 0
        if isinstance(event, yaml.SequenceStartEvent):
            items = [self._node(item, (*path, index)) for index, item in enumerate(self._until_end())]
            return items, 1 + max((item.depth for item in items), default=0)
        entries = self._mapping(path)
        return entries, 1 + max((node.depth for node in entries.values()), default=0)

    def _mapping(self, path: KeyPath) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for event in self._until_end():
            line = _line(event)
            key = self._node(event, path).content if isinstance(event, yaml.ScalarEvent | yaml.AliasEvent) else None
            if not isinstance(key, str):
                raise YamlError(line, path, "A key must be text.")
            if key == "<<":
                raise YamlError(line, path, "Merge keys (<<) are not allowed. An alias can stand for a whole value.")
            if key in entries:
                raise YamlError(line, (*path, key), f"This key was already given on line {entries[key].line}.")
            node = self._node(next(self._events), (*path, key))
            entries[key] = Node(node.content, line, node.nodes, node.characters, node.depth)
        return entries

    def _until_end(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _count(self, line: int, path: KeyPath, nodes: int, characters: int, depth: int) -> None:
        self._nodes += nodes
        self._characters += characters
        if len(path) + depth > MAX_DEPTH:
            raise YamlError(line, path, f"This is nested more than {MAX_DEPTH} levels deep.")
        if self._nodes > MAX_NODES or self._characters > MAX_CHARACTERS:
            limits = f"{MAX_NODES:,} items or {MAX_CHARACTERS:,} characters"
            raise YamlError(line, path, f"With its aliases written out, the file has more than {limits}.")


def _text(event: yaml.ScalarEvent, path: KeyPath) -> str:
    if not event.value.strip():
        raise YamlError(_line(event), path, "The value is missing. Put quotes around text that holds `,` or `#`.")
    try:
        # JSON writes a character beyond U+FFFF as two escapes.
        return event.value.encode("utf-16", "surrogatepass").decode("utf-16").strip()
    except UnicodeDecodeError:
        raise YamlError(_line(event), path, "An escape here stands for no character.") from None


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
