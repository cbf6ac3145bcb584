"""Reading a judge's reply. A reply that does not plainly give one verdict has none."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from ...core.reasoning import without_reasoning
from ...core.text import unfence

VerdictSet = Literal["question", "answer", "user"]

_YES = r"yes|是的?|对的?|對的?"
_NO = r"no|不是的?|否|不对|不對"
_IRRELEVANT = r"irrelevant|not relevant|无关|無關|不相关|不相關"
_UNKNOWN = (
    r"(?:i )?(?:don'?t|do not) know|unknown|(?:i'm |i am )?(?:not sure|unsure)|(?:i have )?no idea"
    r"|我?(?:不知道|不清楚|不确定|不確定)"
)
_INCORRECT = r"incorrect|not correct|不正确|不正確|错误|錯誤"

_PHRASES: dict[VerdictSet, dict[str, str]] = {
    "question": {"yes": _YES, "no": _NO, "both": "both", "irrelevant": _IRRELEVANT},
    "answer": {"correct": "correct|正确|正確", "incorrect": _INCORRECT},
    "user": {"yes": _YES, "no": _NO, "unknown": _UNKNOWN},
}
VERDICTS: dict[VerdictSet, tuple[str, ...]] = {kind: tuple(phrases) for kind, phrases in _PHRASES.items()}

_NAMES = "verdict|answer|ruling|reply|response|result|decision|judge?ment|conclusion|label"
_LABEL = re.compile(
    rf"(?:- )?(?:(?:so|therefore|thus),? )?(?:my |the )?(?:final )?(?:{_NAMES}|结论|答案|判定)(?: is\b ?:?| ?:)\s*"
)
_LABELLED_SENTENCE = re.compile(r"(?<=[.!。]) ?(?=[*_]{0,2}(?:final )?(?:verdict|ruling)[*_]{0,2} ?:)", re.IGNORECASE)
_QUOTING = re.compile(r"\b(?:wrote|writes|said|says|reads|quote)\b[^.]{0,80}:$")
_JSON_START = re.compile(r"(?:\A|\n)(?:```(?:json)?)?\s{0,20}(?=\{)")
# A question mark closes no verdict: "Correct? No."
_CLAUSE_END = re.compile(r"[.,;:!\n(。、—–]| -|- ")
_DOUBT = re.compile(
    r"\?|\b(?:wait|actually|partly|partially|in part|almost|mostly|maybe|perhaps|probably|unclear|correction"
    rf"|(?:cannot|can't|unable to) (?:say|tell|judge|determine))\b|部分|也许|可能|{_UNKNOWN}"
)
# After a verdict, these take it back. "No" and "correct" are everyday words too, so they count only on their own.
_RIVALS = {
    "yes": r"\byes\b|(?<!不)是的",
    "no": r"\bno(?= ?(?:[^\w ]|$)| (?:to|for|on)\b)|不是",
    "both": r"\bboth(?= ?(?:[^\w ]|$))",
    "irrelevant": _IRRELEVANT,
    "unknown": r"(?:\bnot|n't) (?:say|state|mention|specif)|\bno information|没有?提|未提",
    "correct": r"(?<!not )\bcorrect(?= ?(?:[^\w ]|$))",
    "incorrect": rf"{_INCORRECT}|\b(?:wrong|false|but|however|except)\b|\b(?:no|not|0)(?= ?(?:[^\w ]|$))",
}
_MARK = re.compile(r"(?:- )?(?:fact )?(\d{1,3}) ?[.:)=-]+ ?(.*)")


def read_verdict(kind: VerdictSet, reply: str) -> str | None:
    """The verdict that opens a reply, ends it, or is a field of its JSON. None if there is none, or it is taken back.

    >>> read_verdict("answer", "NOT CORRECT"), read_verdict("question", "Yes."), read_verdict("question", "Yes, and no")
    ('incorrect', 'yes', None)
    """
    said = re.sub(r"</?(?:answer|verdict)>", "\n", without_reasoning(reply)).strip()
    verdict = _standing(kind, _plain(said)) or _in_json(kind, said) or _concluding(kind, said)
    # A judge that quotes a player's "</think>" must not lose the verdict that it gave before the quote.
    openings = {_opening(kind, _plain(text))[0] for text in (reply, said)}
    return verdict if openings <= {None, verdict} else None


def _in_json(kind: VerdictSet, said: str) -> str | None:
    """The verdict of an object that ends the reply, if all its fields that give one agree."""
    start = _JSON_START.search(said)
    if start is None or _QUOTING.search(_plain(said[: start.start()])):
        return None
    body = said[start.end() :].removesuffix("```")
    try:
        fields = json.loads(body, object_pairs_hook=list, strict=False)
    except (ValueError, RecursionError):
        return None
    verdicts = set()
    for key, value in fields:
        name = _plain(key).removeprefix("final ")
        if kind == "answer" and name in ("correct", "is correct") and isinstance(value, bool):
            verdicts.add("correct" if value else "incorrect")
        elif re.fullmatch(_NAMES, name) and isinstance(value, str):
            verdicts.add(_standing(kind, _plain(value)) or ("" if name in ("verdict", "ruling") else "no verdict"))
    verdicts.discard("no verdict")
    return (verdicts.pop() or None) if len(verdicts) == 1 else None


def _concluding(kind: VerdictSet, said: str) -> str | None:
    """A verdict after the reasons: labelled, or alone on the last line. No other line may give another."""
    # Within quotation marks, a label may be the player's.
    text = said if re.search('["“]', said) else _LABELLED_SENTENCE.sub("\n", said)
    lines = [line for raw in text.splitlines() if not raw.lstrip().startswith(('"', "“")) and (line := _plain(raw))]
    given = {}
    for index, line in enumerate(lines):
        verdict, rest = _opening(kind, line)
        if verdict and (_LABEL.match(line) or not rest.strip(" .!")):
            given[index] = verdict
    if len(set(given.values())) != 1:
        return None
    last = max(given)
    before = lines[last - 1] if last else ""
    is_labelled = _LABEL.match(lines[last]) or _LABEL.fullmatch(before)
    if _QUOTING.search(before) or not (
        is_labelled or (last == len(lines) - 1 and not before.endswith(("?", " not", " or")))
    ):
        return None
    return _standing(kind, "\n".join(lines[last:]))


def _standing(kind: VerdictSet, text: str) -> str | None:
    """The verdict that opens a text, unless the rest takes it back."""
    verdict, rest = _opening(kind, text)
    if verdict is None:
        return None
    if verdict == "unknown":
        return None if re.search(f"{_RIVALS['yes']}|{_RIVALS['no']}", rest) else verdict
    rivals = set(VERDICTS[kind]) - {verdict} - ({"yes", "no"} if verdict == "both" else set())
    if any(re.search(_RIVALS[rival], rest) for rival in rivals):
        return None
    # "Both: it is partly true" and "Incorrect, only partly there" explain the verdict; they do not doubt it.
    return None if verdict not in ("both", "incorrect") and _DOUBT.search(rest) else verdict


def read_checklist(count: int, reply: str) -> tuple[bool, ...] | None:
    """Numbered lines, each with yes or no, that mark every one of `count` items once.

    >>> read_checklist(2, "1: yes\\n2: no")
    (True, False)
    """
    lines = re.split(r"[\n{}]|[,;] ?(?=\d{1,3} ?[.:)=-])", _plain(without_reasoning(reply)))
    marks = [(int(m[1]), read_verdict("question", m[2])) for line in lines if (m := _MARK.fullmatch(line.strip()))]
    if [number for number, _ in marks] != list(range(1, count + 1)) or any(v not in ("yes", "no") for _, v in marks):
        return None
    return tuple(verdict == "yes" for _, verdict in marks)


def read_marks(names: Sequence[str], top: int, reply: str) -> dict[str, int] | None:
    """One whole number from 0 to `top` for each name, on lines or as JSON. A remark may follow, if it has no number.

    >>> read_marks(("layout", "text"), 20, "Layout: 14/20\\nText: 3")
    {'layout': 14, 'text': 3}
    """
    named = rf"({'|'.join(names)})s? ?[:=]"
    lines = re.split(rf"[\n{{}}]|[,;] ?(?={named.replace('(', '(?:')})", _plain(without_reasoning(reply)))
    marks: dict[str, int] = {}
    for line in lines:
        if found := re.fullmatch(rf"(?:- |\d[.)] )?{named} ?(.*)", line.strip()):
            mark = re.fullmatch(rf"(\d{{1,3}})(?: ?/ ?{top}| out of {top})?(?: ?[.,;(—–-]\D*)?", found[2])
            if mark is None or found[1] in marks or int(mark[1]) > top:
                return None
            marks[found[1]] = int(mark[1])
    return marks if len(marks) == len(names) else None


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", unfence(text)).casefold().replace("’", "'")
    return re.sub(r"[^\S\n]+", " ", re.sub(r"[*`#\"“”「」\[\]]", "", text).replace("_", " ")).strip()


def _opening(kind: VerdictSet, text: str) -> tuple[str | None, str]:
    if label := _LABEL.match(text):
        text = text[label.end() :]
    clause, *rest = _CLAUSE_END.split(text, maxsplit=1)
    named = (verdict for verdict, phrases in _PHRASES[kind].items() if re.fullmatch(phrases, clause.strip(" '")))
    return next(named, None), "".join(rest)
