"""What `check_answer` runs in the worker."""

import re
from dataclasses import dataclass

import sympy
from sympy import Expr

from .arithmetic import blaming_the_text
from .grammar import parse
from .matching import same
from .notation import level, without_fonts
from .structures import Bracketed, Several, Value, build
from .tokens import EULER_OR_TEN, with_euler
from .units import split_unit
from .verdict import Unreadable, Verdict

_NUMBERS = re.findall(r"\w+", "zero one two three four five six seven eight nine ten eleven twelve")
_OPPOSITES = ({"yes", "no"}, {"true", "false"}, {"even", "odd"})
_CHOICE = re.compile(r"(?:(?i:option|choice) )?(?:\( ?([A-Ea-e]) ?\)|([A-Ea-e])\)|([A-E]))")
_FUNCTION_LABEL = re.compile(r"^([a-zA-Z]) ?\( ?[a-zA-Z](?: ?, ?[a-zA-Z])* ?\) ?=")
_EULER = re.compile(r"(?<![a-zA-Z\d])e(?![a-zA-Z])|\de(?![a-zA-Z]|[+-]?\d)|exp")
_NUMERAL = re.compile(r"\(?([0-9A-F]+)\)? ?_ ?\{?(\d+)\}?")


@dataclass(frozen=True)
class _Reading:
    value: Value
    unit: str


def judge(gold: str, answer: str) -> Verdict:
    """Raises `Unreadable` where either text is."""
    gold, answer = level(gold), level(answer)
    if _EULER.search(gold) and not _EULER.search(answer):
        answer = with_euler(answer)
    if any(_EULER.search(text) for text in (gold, answer)):
        gold, answer = (EULER_OR_TEN.sub(r"\1*e\2", text) for text in (gold, answer))
    with blaming_the_text():
        verdict = _as_text(without_fonts(gold), without_fonts(answer))
        if verdict is not None:
            return verdict
        expected = _read(gold, thousands=not re.search(r", |^\{", gold), unit="")
        is_list = isinstance(expected.value, Several | Bracketed)
        given = _read(answer, thousands=not is_list or ", " in answer, unit=expected.unit)
        if given.unit and not expected.unit:
            expected = _read(gold, thousands=not is_list, unit=given.unit)
        return Verdict.equivalent if _same_quantity(expected, given) else Verdict.different


def _as_text(gold: str, answer: str) -> Verdict | None:
    """The verdict on answers that are no formulas: words, choices, times, numerals in another base."""
    if not gold or not answer:
        raise Unreadable("There is nothing to read.")
    if gold == answer:
        return Verdict.equivalent
    if (expected := _CHOICE.fullmatch(gold)) and (given := _CHOICE.fullmatch(answer)):
        return _verdict(expected[expected.lastindex or 0].upper() == given[given.lastindex or 0].upper())
    if gold[0].isdigit() and (expected := _NUMERAL.fullmatch(gold)) and (given := _NUMERAL.fullmatch(answer)):
        return _verdict(expected.groups() == given.groups())
    if all(re.fullmatch(r"\d+(?: ?: ?\d+)+", text) for text in (gold, answer)):
        return Verdict.equivalent if gold.replace(" ", "") == answer.replace(" ", "") else Verdict.unreadable
    if all(re.fullmatch(r"[a-zA-Z]{2,}[a-zA-Z ,'.]*|[Aa] [a-zA-Z ]{3,}", text) for text in (gold, answer)):
        words = {gold.casefold(), answer.casefold()}
        # "Rr" and "rR" may be products, "No" and "NO" are not.
        if len(words) == 1 and (len(gold) > 3 or any(words <= pair for pair in _OPPOSITES)):
            return Verdict.equivalent
        if words in _OPPOSITES:
            return Verdict.different
        if sorted(gold) == sorted(answer):
            return Verdict.unreadable  # As products they are equal, as words or sequences they are not.
    return None


def _verdict(matches: bool) -> Verdict:
    return Verdict.equivalent if matches else Verdict.different


def _read(levelled: str, thousands: bool, unit: str) -> _Reading:
    marked = re.search(r"\\(?:text|textrm|mathrm|mbox) ?\{[^{}]*\}(?:\^\{?[23]\}?)?$", levelled) is not None
    text, unit = split_unit(without_fonts(levelled), marked, unit)
    if text.casefold() in _NUMBERS:
        text = str(_NUMBERS.index(text.casefold()))
    return _Reading(build(parse(_FUNCTION_LABEL.sub(r"\1 =", text), None, thousands)), unit)


def _same_quantity(gold: _Reading, answer: _Reading) -> bool:
    matches = same(gold.value, answer.value)
    units = {gold.unit, answer.unit}
    if units in ({"°", ""}, {"°", "rad"}):
        return (matches and "" in units) or same(_in_radians(gold), _in_radians(answer))
    if len(units - {""}) < 2:
        return matches
    if matches:
        return False
    raise Unreadable("Units are not converted.")


def _in_radians(reading: _Reading) -> Value:
    is_degrees = reading.unit == "°" and isinstance(reading.value, Expr)
    return sympy.Mul(reading.value, sympy.pi / 180) if is_degrees else reading.value
