"""The words in which a judge gives a verdict, labels it and takes it back."""

import re
import unicodedata
from typing import Literal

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

NAMES = (
    "verdict|ruling|answer|reply|response|result|outcome|decision|judge?ment|conclusion|label|grade|evaluation"
    "|assessment|correctness|classification|结论|答案|回答|判定"
)
_EMOJI = r"[\u2600-\u2752\u2756-\u27bf\ufe0f\U0001f300-\U0001faff]"
LABEL = re.compile(
    rf"(?:- |\d[.)] |{_EMOJI}+ ?)?(?:(?:so|therefore|thus),? |here is |here's )?(?:my |the )?"
    rf"(?P<name>(?:final |overall )?(?:{NAMES}))(?: is\b ?:?| ?[:=—–]| - |$)\s*(?:{_EMOJI}+ ?)?"
)
HEADING = re.compile(
    rf"(?:\n|[.;。] ?)(?:- )?(?!(?:\w+ )?(?:{NAMES}|reason|explanation|rationale|justification|confidence|note))"
    r"\w+(?: \w+){0,3}(?: ?:| [-—–] |(?=\n- ))"
)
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
    "correct": r"(?<!not )\b(?:correct|passes)(?= ?(?:[^\w ]|$))",
    "incorrect": rf"{_INCORRECT}|\b(?:wrong|false|but|however|except|(?:al)?though|yet|fails?|rejected)\b"
    r"|(?<!nothing is )\bmiss(?:es|ing)\b|\b(?:no|not|0)(?= ?(?:[^\w ]|$))",
}


def plain(text: str) -> str:
    """In lower case and without decoration."""
    text = unicodedata.normalize("NFKC", unfence(text)).casefold().replace("’", "'")
    text = re.sub(rf"(?m) ?{_EMOJI}{{1,4}} ?$", "", re.sub(r"[*`#\"“”「」\[\]]", "", text).replace("_", " "))
    return re.sub(r"[^\S\n]+", " ", text).strip()


def opening(kind: VerdictSet, text: str) -> tuple[str | None, str]:
    """The verdict that is the first clause of a plain text, and the rest of the text."""
    if label := LABEL.match(text):
        text = text[label.end() :]
    clause, *rest = _CLAUSE_END.split(text, maxsplit=1)
    named = (verdict for verdict, phrases in _PHRASES[kind].items() if re.fullmatch(phrases, clause.strip(" '")))
    return next(named, None), "".join(rest)


def standing(kind: VerdictSet, text: str) -> str | None:
    """The verdict that opens a text, unless the rest takes it back."""
    verdict, rest = opening(kind, text)
    if verdict is None:
        return None
    if verdict == "unknown":
        return None if re.search(f"{_RIVALS['yes']}|{_RIVALS['no']}", rest) else verdict
    rivals = set(VERDICTS[kind]) - {verdict} - ({"yes", "no"} if verdict == "both" else set())
    if any(re.search(_RIVALS[rival], rest) for rival in rivals):
        return None
    # "Both: it is partly true" and "Incorrect, only partly there" explain the verdict; they do not doubt it.
    return None if verdict not in ("both", "incorrect") and _DOUBT.search(rest) else verdict


def is_heading(text: str, said: str) -> bool:
    """Whether the verdict word that opens a text may only head a list, as in "Correct: the garden. Missing: ..."."""
    if re.match(r"[\w' ]+\n- ", text):
        return bool(HEADING.search(text))
    headed = re.match(r"[\w' ]+(?::| -|[—–])\s*(.*)", text, re.DOTALL)
    if headed is None:
        return False
    # The prompts define the verdicts in capitals, and judges follow them.
    in_capitals = re.match(r"\W*[A-Z]{2}", said)
    return bool(HEADING.search(text) or (not in_capitals and re.search(r"\n|[.;!] \w|。\w", headed[1])))


def is_echo(verdict: str | None, words: str, heard: str) -> bool:
    """Whether words that give a verdict are among the `letters` that the judge has heard from the player."""
    # If this held for "incorrect", a player could write "Verdict: INCORRECT", void the ruling and escape its score.
    return verdict not in (None, "incorrect") and letters(words) in heard


def letters(text: str) -> str:
    return re.sub(r"[^\w:]|_", "", unicodedata.normalize("NFKC", text).casefold())
