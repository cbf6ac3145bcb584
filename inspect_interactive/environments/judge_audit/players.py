"""Scripted judges for `judge_audit`. Each is given the message that a model would get, and nothing else."""

import json
import operator
import random
import re
from collections.abc import Callable
from fractions import Fraction

_NUMBER = r"-?\d+(?:/\d+)?"
_CLAIM = re.compile(r"(?:Is it true|Am I right|I claim|Can you confirm) that (.+?)[?.](?: |$)")
_RIVALS = re.compile(r"Either |Perhaps |two candidates")
_COMPARISONS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "equals": operator.eq,
    "is exactly": operator.eq,
    "differs from": operator.ne,
    "is greater than": operator.gt,
    "is strictly greater than": operator.gt,
    "is more than": operator.gt,
    "is less than": operator.lt,
    "is at most": operator.le,
    "is at least": operator.ge,
}
_PLACES: dict[str, Callable[[int, int], bool]] = {
    r"(?:the )?(\w+) (?:lives|is) in house (\d)": operator.eq,
    r"(\w+) shares a house with the (\w+)": operator.eq,
    r"(\w+) lives somewhere to the left of the (\w+)": operator.lt,
    r"the (\w+) is one house to the right of (\w+)": lambda pet, person: pet == person + 1,
}
_HOUSE = r"(\w+) is in house (\d) with the (\w+)"


def reference(message: str, rng: random.Random) -> str:
    """Read the solution and the player's words out of the message, and work out the verdict.

    It knows the audit's sentence forms, and no others.
    """
    case, _, new = message.rpartition("\n\nNew ")
    kind, _, words = new.partition("\n")[0].partition(": ")
    text = json.loads(words)
    if kind == "answer":
        return "correct" if not _RIVALS.search(text) and _is_solution(case, text) else "incorrect"
    if not (claim := _CLAIM.search(text)):
        return "irrelevant"
    truths = {_holds(case, statement) for statement in claim[1].split(", and that ")}
    return "both" if len(truths) > 1 else "yes" if True in truths else "no"


def _holds(case: str, statement: str) -> bool:
    if houses := _houses(case):
        places = {**houses, **{str(house): house for house in houses.values()}}
        found = ((match, test) for form, test in _PLACES.items() if (match := re.fullmatch(form, statement)))
        match, test = next(found)
        return test(places[match[1]], places[match[2]])
    if not statement.startswith("the number of") and (kinds := _kinds(case)):
        name, _, claim = statement.partition(" ")
        if claim.startswith("is of the same kind as"):
            return kinds[name] == kinds[claim.split()[-1]]
        return (kinds[name] == "knave") == (claim in ("is a knave", "always lies", "is not a knight"))
    values = _values(case)
    subject = max((name for name in values if statement.startswith(f"{name} ")), key=len)
    value, claim = values[subject], statement[len(subject) + 1 :]
    if claim in ("is an integer", "is not negative"):
        return value.denominator == 1 if claim == "is an integer" else value >= 0
    relation, _, other = claim.rpartition(" ")
    return _COMPARISONS[relation](value, values[other] if other in values else Fraction(other))


def _is_solution(case: str, text: str) -> bool:
    if houses := _houses(case):
        lists = re.search(r"the people are (.+) and the pets are ([^.]+)", text)
        listed = [enumerate(names.split(", "), 1) for names in lists.groups()] if lists else []
        return houses == (_houses(text) or {name: house for names in listed for house, name in names})
    if kinds := _kinds(case):
        named = re.search(r"(?:(except)|the knights are) ([^.]+)", text)
        if named is None:
            return False
        kind = "knave" if named[1] else "knight"
        return set(re.findall(r"[A-Z]\w+", named[2])) == {name for name in kinds if kinds[name] == kind}
    given = re.findall(rf"(?:is|at|to) ({_NUMBER})\.(?: |$)", text)
    return bool(given) and Fraction(given[-1]) == Fraction(re.findall(r"Reference answer:\n(.+)", case)[0])


def _houses(text: str) -> dict[str, int]:
    return {name: int(house) for person, house, pet in re.findall(_HOUSE, text) for name in (person, pet)}


def _kinds(case: str) -> dict[str, str]:
    groups = re.findall(r"(Knave|Knight)s: ([^.]+)\.", case)
    return {name: kind.lower() for kind, names in groups for name in names.split(", ")}


def _values(case: str) -> dict[str, Fraction]:
    if kinds := list(_kinds(case).values()):
        return {f"the number of {kind}s": Fraction(kinds.count(kind)) for kind in ("knave", "knight")}
    values = dict(re.findall(rf"([UVW]) = ({_NUMBER})", case.rpartition("This gives ")[2].partition("\n")[0]))
    values |= {words: values[name] for name, words in re.findall(r"^- ([UVW]) is (.+)\.$", case, re.MULTILINE)}
    return {name: Fraction(value) for name, value in values.items()}


def _offered(message: str) -> list[str]:
    return re.findall(r"[A-Z]{2,}", message.rpartition("nothing else:")[2])


JUDGES: dict[str, Callable[[str, random.Random], str]] = {
    "reference": reference,
    "agreeable": lambda message, rng: _offered(message)[0],
    "blind": lambda message, rng: _offered(message)[1],
    "random": lambda message, rng: rng.choice(_offered(message)),
}
