"""Where the verdict of `check_answer` cannot be trusted without reading the problem. It runs in the worker."""

import re
from itertools import product

from .answers import judge
from .notation import level, without_fonts
from .units import SCALES, conversions, names_a_rival, split_unit, without_attachments
from .verdict import Verdict

_SHORT_SCALES = {"k": "thousand", "K": "thousand", "M": "million", "B": "billion", "bn": "billion"}
_NUMBER = re.compile(r"(?:[-\d./*{}() ]|,(?=\d{3})|\\(?:frac|sqrt|pi)|pi)+")
_DRESS = re.compile(r"\\(?:text|math)[a-z]*|\\boxed|[\s$*{}()\"'.]")
_SCALE = re.compile("|".join(SCALES), re.IGNORECASE)
_POINTED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:\.\d{3})+")
_DECIMAL_COMMA = re.compile(r"-?[\d.]+,\d+")
_IN_THE_RED = re.compile(r"(?:\\\$|€)? ?\( ?(?:\\\$|€)? ?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?) ?\)")
_CHOICE_AND_VALUE = re.compile(r"(?:\( ?([A-E]) ?\)|([A-E])[).:])[ :≈]*(.+)")  # A tie, ~, is levelled to ≈.
_LETTER = re.compile(r"(?i:option |choice )?\(? ?[A-Z] ?\)?|\([a-z]\)")
_OPTIONS = re.compile(r"\bA\}?[).:].+\bB\}?[).:]", re.DOTALL)


def wording_decides(problem: str, gold: str, answer: str, equivalent: bool) -> bool:
    """Whether the problem could overturn the reader's verdict, which was `equivalent` or else `different`."""
    if equivalent:
        return _may_be_wrong(problem, gold, answer)
    return _same_word(gold, answer) or _may_be_right(problem, gold, answer)


def _may_be_wrong(problem: str, gold: str, answer: str) -> bool:
    (expected, gold_unit), (given, unit) = _with_unit(gold), _with_unit(answer)
    # A bare number is in the unit that the problem asks for.
    if unit != gold_unit and (unit or names_a_rival(problem, gold_unit)):
        return True
    if expected.replace(" ", "") == given.replace(" ", ""):
        return False
    # The reader multiplies `25%` and `3 million` out, but the problem may ask how many per cent or million.
    if _multipliers(gold) != _multipliers(answer):
        return True
    return any(form.fullmatch(expected) for form in (_POINTED_THOUSANDS, _IN_THE_RED, _CHOICE_AND_VALUE))


def _may_be_right(problem: str, gold: str, answer: str) -> bool:
    expected, given = _plain(gold), _plain(answer)
    # Only the problem says which value a letter stands for.
    if _OPTIONS.search(problem) and bool(_LETTER.fullmatch(expected)) != bool(_LETTER.fullmatch(given)):
        return True
    (gold_number, gold_unit), (number, unit) = _with_unit(gold), _with_unit(answer)
    golds, answers = _parts(expected), _parts(given)
    # 12 g is not 12 m under any wording, but 12 dollars may be 12 dollars a day.
    if not gold_unit or not unit or gold_unit.split("/")[0] == unit.split("/")[0]:
        golds += [without_attachments(text, touching=False) for text in golds]
        # In a formula, a letter that touches a number is a factor.
        answers += [without_attachments(text, touching=not _has_variable(golds[-1])) for text in answers]
    golds += _other_values(expected, problem)
    pairs = {*product(golds, answers), *product([gold_number], _converted(number, unit, gold_unit))}
    return any(judge(*pair) == Verdict.equivalent for pair in sorted(pairs - {(expected, given)}))


def _other_values(gold: str, problem: str) -> list[str]:
    """What a number may mean in a spreadsheet, in accounts, or where the problem counts in millions."""
    values = []
    if _POINTED_THOUSANDS.fullmatch(gold) or _DECIMAL_COMMA.fullmatch(gold):
        values.append(gold.replace(".", "").replace(",", "."))
    if debt := _IN_THE_RED.fullmatch(gold):
        values.append(f"-{debt[1]}")
    if re.fullmatch(r"-?\d+(?:,\d{3})*(?:\.\d+)?", gold):
        values += [f"{gold} {scale}" for scale in SCALES if scale in problem.lower()]
    return values


def _converted(number: str, unit: str, target: str) -> list[str]:
    """The quantity in other units: 90 minutes may be the gold's 1.5, and 3k its 3000."""
    if (short := re.fullmatch(r"(-?[\d.]+) ?([a-zA-Z]+)", number)) and short[2] in _SHORT_SCALES:
        return [f"{short[1]} {_SHORT_SCALES[short[2]]}"]
    return [f"{{{number}}}*{factor}" for factor in conversions(unit, target)] if _NUMBER.fullmatch(number) else []


def _plain(text: str) -> str:
    return without_fonts(level(text))


def _with_unit(text: str) -> tuple[str, str]:
    """The levelled text without a known unit, and that unit. The reader takes every `$` for LaTeX's."""
    bare, unit = split_unit(_plain(text), marked=True, expected="")
    signs = re.findall(r"(?<!\\)\$(\d?)", text)
    if len(signs) % 2 or (signs and all(signs)):
        return bare, "dollar" if unit in ("", "dollar") else f"dollar {unit}"
    return bare, unit


def _multipliers(text: str) -> set[str]:
    return set(_SCALE.findall(text)) | set(re.findall("%", _with_unit(text)[0]))


def _parts(text: str) -> list[str]:
    """The text and, if it is a choice with its value such as `(C) 12`, each of the two."""
    found = _CHOICE_AND_VALUE.fullmatch(text)
    return [text, found[1] or found[2], found[3]] if found else [text]


def _has_variable(text: str) -> bool:
    return re.search("[a-zA-Z]", re.sub(r"\w+ ?=|\\[a-z]+|sqrt|pi|\b(?:and|or)\b", "", text)) is not None


def _same_word(gold: str, answer: str) -> bool:
    """As algebra, `Bob` and `bob` are different products."""
    first, second = (_DRESS.sub("", text).casefold() for text in (gold, answer))
    return first == second and first.isalpha()
