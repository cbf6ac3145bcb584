"""Reading a move from a reply that is no call.

A move counts only as the reply's conclusion: a JSON object that ends it, or a last line that is nothing but the
move. Words in running prose never do.
"""

import re

from ...core import Action
from .betting import ACT

_LONGEST_CONCLUSION = 10_000
_WORD = r"(?P<word>fold|check|call|bet|raise|all[ _-]?in)"
_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})"
_LABEL = r"(?:(?:my |final )?(?:action|answer|choice|conclusion|decision|move) ?: ?)"
_MOVE = re.compile(
    rf"(?P<label>{_LABEL})?(?:I )?{_WORD}(?:(?: to| ?:)? \$?(?P<amount>{_NUMBER})(?: chips)?)?[.!]?", re.I
)
_EMPHASIS = re.compile(r"[*`#]")

_OBJECT_START = re.compile(r'(?:^|(?<=[:`]))[ \t]{0,20}\[?\s{0,20}\{(?=\s*")', re.M)
_OBJECT_END = re.compile(r"\}\s{0,20}\]?\s{0,20}(?:```)?\Z")
_ACTION_KEY = re.compile(r'"action"\s*:', re.I)
# Models that are held to a JSON schema often leave stray punctuation around the word.
_ACTION = re.compile(rf'"action"\s*:\s*"(?:[\s,.:<>*]|\\n)*{_WORD}(?:[\s,.:<>*]|\\n)*"\s*[,}}]', re.I)
_AMOUNT_KEY = re.compile(r'"amount"\s*:', re.I)
_AMOUNT = re.compile(rf'"amount"\s*:\s*(?:"({_NUMBER})"|(\d{{1,12}})(?:\.0+)?)\s*(?:\}}|,\s*["}}])', re.I)


def read_move(text: str) -> Action | None:
    """The move that a reply clearly concludes with. A bet or raise may lack its size, which is then 0."""
    text = text.strip()
    return _from_object(text) if _ACTION_KEY.search(text) else _from_last_line(text)


def _from_object(text: str) -> Action | None:
    """Read by pattern, since a trailing comma or a raw line break leaves the move as clear as it was."""
    start = _OBJECT_START.search(text)
    if start is None or len(text) - start.start() > _LONGEST_CONCLUSION or not _OBJECT_END.search(text):
        return None
    before, body = text[: start.start()], text[start.start() :]
    action, amount = _ACTION.search(body), _AMOUNT.search(body)
    if action is None or len(_ACTION_KEY.findall(text)) > 1 or body.count("{") > 1:
        return None
    if not _stands_alone(before.rstrip().removesuffix("json").rstrip("`")):
        return None
    sized = amount is not None and len(_AMOUNT_KEY.findall(body)) == 1
    return _action(action["word"], amount and (amount[1] or amount[2]) if sized else None)


def _from_last_line(text: str) -> Action | None:
    before, _, last = text.removesuffix("```").rstrip().rpartition("\n")
    move = _MOVE.fullmatch(_plain(last))
    if move is None or not (move["label"] or _stands_alone(before)):
        return None
    return _action(move["word"], move["amount"])


def _stands_alone(before: str) -> bool:
    """Whether what follows is a statement of its own, and not the end of a sentence or of a list of options."""
    lines = [line for line in map(_plain, before.splitlines()) if line]
    if not lines or re.search(rf"(?:^|\. ){_LABEL}$", lines[-1], re.I):
        return True
    return lines[-1].endswith((".", "!", "。")) and not lines[-1].endswith("..") and not _MOVE.fullmatch(lines[-1])


def _plain(line: str) -> str:
    return " ".join(_EMPHASIS.sub("", line).split())


def _action(word: str, amount: str | None) -> Action:
    name = "all_in" if word.lower().startswith("all") else word.lower()
    chips = int(amount.replace(",", "")) if amount and name in ("bet", "raise") else 0
    return Action(ACT.name, {"action": name, "amount": chips})
