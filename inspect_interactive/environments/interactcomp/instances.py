"""The instances of `interactcomp`: the benchmark's 210 questions or a user's, decrypted in memory."""

import base64
import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import cycle
from typing import Any

from ...core.instance import Instance
from ...core.seeds import digest
from ...services.loader.outside import INTERACTCOMP
from ...services.loader.records import Field, FieldMapping, Record, load_records
from ...services.loader.text import DataError
from .environment import InteractComp

_FIELDS = (
    Field("question"),
    Field("answer"),
    Field("context"),
    Field("domain", required=False),
    Field("language", required=False),
    Field("canary", required=False),
)
_ENCRYPTED = ("question", "answer", "context", "domain")
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_GOLDEN_RATIO = (5**0.5 - 1) / 2


def question_instances(dataset: object, fields: FieldMapping, seed: int, **params: Any) -> list[Instance]:
    """With domains and languages spread evenly. `params` go into every spec."""
    paper = str(dataset).strip().casefold() == "paper"
    instances = []
    for record in load_records(INTERACTCOMP.fetch() if paper else dataset, _FIELDS, fields):
        text = plain_text(record)
        language = record["language"] or ("zh" if _is_chinese(text["question"]) else "en" if paper else "other")
        labels = {"language": _label(language), "domain": _label(text.pop("domain"))}
        instances.append(
            Instance(
                InteractComp.make_spec(seed, record.id, **text, **params),
                f"Question {record.id}",
                {name: value for name, value in labels.items() if value},
                {"item": record.id},
                cluster=digest(seed, record.id, text)[:12],
            )
        )
    return _spread(instances)


def plain_text(record: Record) -> dict[str, str]:
    """The four text fields. A row is encrypted as a whole or not at all, and its question shows which."""
    canary = record["canary"]
    question = record["question"].replace("\n", "")
    if not (_BASE64.fullmatch(question) and (_decrypt(question, canary) or _is_ciphertext(question, canary, 16))):
        for name in _ENCRYPTED:
            if _is_ciphertext(record[name].replace("\n", ""), canary, 40):
                raise DataError(f"{record.where}: the field {name!r} looks encrypted, and the question is not.")
        return {name: record[name] for name in _ENCRYPTED}
    if not canary:
        raise DataError(f"{record.where}: the field 'question' looks encrypted, and the field 'canary' is missing.")
    texts = {name: _decrypt(record[name].replace("\n", ""), canary) for name in _ENCRYPTED}
    for name, text in texts.items():
        if record[name] and not text:
            raise DataError(f"{record.where}: the field {name!r} cannot be decrypted with the row's canary.")
    return texts


def _is_ciphertext(text: str, canary: str, length: int) -> bool:
    # A name such as "Rome" is valid base64 too, so it takes padding, length or a key that fits.
    if not _BASE64.fullmatch(text):
        return False
    return text.endswith("=") or len(text) >= length or (len(text) >= 12 and bool(_decrypt(text, canary)))


def _decrypt(text: str, canary: str) -> str:
    """Base64 of the UTF-8 bytes, XORed with the repeated SHA-256 of the canary. Empty if that gives no text."""
    if not canary or not _BASE64.fullmatch(text):
        return ""
    key = hashlib.sha256(canary.encode()).digest()
    try:
        plain = bytes(a ^ b for a, b in zip(base64.b64decode(text), cycle(key))).decode()
    except UnicodeDecodeError:
        return ""
    return "" if _CONTROL.search(plain) else plain.strip()


def _is_chinese(text: str) -> bool:
    # Japanese uses the same characters, with kana among them.
    return len(re.findall("[\u4e00-\u9fff]", text)) > 4 * len(re.findall("[\u3040-\u30ff]", text))


def _label(text: str) -> str:
    return "_".join(re.findall(r"\w+", text.casefold()))


def _spread(instances: Sequence[Instance]) -> list[Instance]:
    """An order whose every beginning holds each group in about its share. Within a group, the file's order."""
    groups: dict[tuple[str, ...], deque[Instance]] = defaultdict(deque)
    for instance in instances:
        groups[tuple(instance.labels.values())].append(instance)
    slots = [key for key in sorted(groups) for _ in groups[key]]
    order = sorted(range(len(slots)), key=lambda index: index * _GOLDEN_RATIO % 1)
    return [groups[slots[index]].popleft() for index in order]
