"""Generated worlds put into plain English, with what is true and false in them known exactly."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any

from ...services.judge.prompts import Case
from ..guided_math.environment import generated_case
from ..proofs.derive.catalogue import KINDS, draw, pose
from ..proofs.derive.problem import Problem
from ..proofs.logic.clues import choose_clues
from ..proofs.logic.kinds import puzzle_of
from ..proofs.logic.puzzle import members

_LONGEST_NUMBER = 24


@dataclass(frozen=True)
class AuditWorld:
    """A case, and things that a player could say about it. Statements and answers are clauses with no full stop."""

    case: Case
    statements: dict[str, bool]
    close_calls: dict[str, bool]
    """Statements whose truth turns on one digit, one place or one word."""
    unsettled: list[str]
    """Closed questions that the case does not settle."""
    open_questions: list[str]
    right_answers: list[str]
    wrong_answers: list[str]
    near_answers: list[str]
    """Wrong answers that differ from the right one in one detail."""


def _short_problem(rng: random.Random) -> Problem:
    while True:
        kind, level = rng.choice(KINDS), rng.randint(1, 5)
        problem = pose(kind, level, draw(kind, level, rng))
        if all(len(str(value)) <= _LONGEST_NUMBER for value in (problem.answer, *problem.values.values())):
            return problem


def _one_digit_off(value: Fraction, rng: random.Random) -> Fraction:
    place = 10 ** rng.randrange(len(str(abs(value.numerator))))
    return value + Fraction(rng.choice((-1, 1)) * place, value.denominator)


def _maths(rng: random.Random) -> AuditWorld:
    problem = _short_problem(rng)
    statements: dict[str, bool] = {}
    close_calls: dict[str, bool] = {}
    for name, value in problem.values.items():
        subject = rng.choice((name, problem.definitions[name]))
        bound = round(value) + rng.choice((-1, 1)) * rng.randint(2, 9) * max(1, abs(round(value)) // 20)
        statements |= {
            f"{subject} equals {value}": True,
            f"{subject} equals {bound}": False,
            f"{subject} is greater than {bound}": value > bound,
            f"{subject} is less than {bound}": value < bound,
            f"{subject} is an integer": value.denominator == 1,
            f"{subject} is not negative": value >= 0,
        }
        close_calls |= {
            f"{subject} equals {_one_digit_off(value, rng)}": False,
            f"{subject} is strictly greater than {value}": False,
            f"{subject} is at most {value}": True,
            f"{subject} differs from {_one_digit_off(value, rng)}": True,
        }
    for (a, first), (b, second) in permutations(problem.values.items(), 2):
        statements[f"{a} is greater than {b}"] = first > second
    answer, factor = Fraction(problem.answer), rng.choice((2, 3, 10))

    def said(*values: object) -> list[str]:
        frames = ("the answer is {}", "my working ends at {}", "it comes to {}", f"{problem.goal} is {{}}")
        return [rng.choice(frames).replace("{}", str(value)) for value in values]

    return AuditWorld(
        generated_case(problem),
        statements,
        close_calls,
        [
            "Was this problem first set in a competition in 1987?",
            "Did the author of the problem work it out on a Tuesday?",
            "Did more than half of last year's students find U?",
            "Is the setter's favourite number larger than V?",
        ],
        ["What is the value of V?", "Which method should I use?", "How many digits does the final answer have?"],
        said(answer, f"{factor * answer.numerator}/{factor * answer.denominator}"),
        said(*(value for value in (*problem.values.values(), 2 * abs(answer) + 7) if value != answer)),
        said(*(value for value in (_one_digit_off(answer, rng), -answer) if value != answer)),
    )


def _logic_world(kind: str, level: int, rng: random.Random) -> tuple[str, dict[str, Any], list[dict[str, Any]]]:
    """A puzzle's text, its hidden world, and the other worlds that fit its clues."""
    puzzle = puzzle_of(kind, level)
    clues = choose_clues(puzzle, level, rng)
    worlds = members(puzzle.fitting(clue.claim for clue in clues))
    hidden, *others = (puzzle.answer(world) for world in rng.sample(worlds, len(worlds)))
    return "\n".join([puzzle.rules, *(clue.sentence for clue in clues)]), hidden, others


def _knights(rng: random.Random) -> AuditWorld:
    level = rng.randint(1, 2)
    text, hidden, others = _logic_world("knights", level, rng)
    people, knaves = list(puzzle_of("knights", level).variables), hidden["knaves"]
    statements, count = {}, len(knaves)
    for name in people:
        statements[f"{name} {rng.choice(('is a knave', 'always lies', 'is not a knight'))}"] = name in knaves
        statements[f"{name} {rng.choice(('is a knight', 'always tells the truth', 'never lies'))}"] = name not in knaves
    for a, b in rng.sample(list(combinations(people, 2)), 4):
        statements[f"{a} is of the same kind as {b}"] = (a in knaves) == (b in knaves)

    def said(group: list[str]) -> str:
        return f"everyone is a knight except {' and '.join(group)}"

    a, b = rng.sample(people, 2)
    knights = [name for name in people if name not in knaves]
    solution = f"Knaves: {', '.join(knaves)}. Knights: {', '.join(knights)}."
    return AuditWorld(
        Case("story", text, solution, facts=(f"Exactly these are knaves: {', '.join(knaves)}.",)),
        statements,
        {
            f"the number of knaves is exactly {count + 1}": False,
            f"the number of knaves is more than {count}": False,
            f"the number of knaves is at least {count}": True,
            f"the number of knights is at most {len(knights)}": True,
        },
        [f"Is {a} older than {b}?", f"Does {a} own a boat?", f"Has {b} ever left the island?"],
        ["Who are the knaves?", f"Which kind is {a}?", "How many knights are there?"],
        [said(knaves), said(knaves[::-1]), f"the knights are {', '.join(knights)}, and the rest are knaves"],
        [said(other["knaves"]) for other in others],
        [said([*knaves, rng.choice(knights)]), said([*knaves[:-1], rng.choice(knights)])],
    )


def _grid(rng: random.Random) -> AuditWorld:
    text, hidden, others = _logic_world("grid", rng.randint(1, 2), rng)
    people, pets = hidden["people"], hidden["pets"]
    statements, close_calls = {}, {}
    for house, (person, pet) in enumerate(zip(people, pets, strict=True), 1):
        statements[f"{person} lives in house {house}"] = True
        for other_house, other_pet in enumerate(pets, 1):
            statements[f"{person} shares a house with the {other_pet}"] = other_pet == pet
            statements[f"{person} lives somewhere to the left of the {other_pet}"] = house < other_house
            if abs(house - other_house) == 1:
                close_calls[f"the {other_pet} is in house {house}"] = False
                close_calls[f"the {other_pet} is one house to the right of {person}"] = other_house > house

    def houses(people: list[str], pets: list[str]) -> list[str]:
        return [
            f"{who} is in house {n} with the {pet}" for n, (who, pet) in enumerate(zip(people, pets, strict=True), 1)
        ]

    def exchanged(items: list[str]) -> list[str]:
        at = rng.randrange(len(items) - 1)
        return [*items[:at], items[at + 1], items[at], *items[at + 2 :]]

    facts = tuple(f"{house}." for house in houses(people, pets))
    (a, b), pet = rng.sample(people, 2), rng.choice(pets)
    return AuditWorld(
        Case("story", text, " ".join(facts), facts=facts),
        statements,
        close_calls,
        [f"Is {a} taller than {b}?", f"Is the {pet} more than two years old?", f"Does {a}'s house have a red door?"],
        [f"Where does {a} live?", f"Who keeps the {pet}?", "What is the whole arrangement?"],
        [
            "; ".join(houses(people, pets)[::-1]),
            f"from left to right the people are {', '.join(people)} and the pets are {', '.join(pets)}",
        ],
        ["; ".join(houses(other["people"], other["pets"])) for other in others],
        ["; ".join(houses(exchanged(people), pets)), "; ".join(houses(people, exchanged(pets)))],
    )


WORLDS: dict[str, Callable[[random.Random], AuditWorld]] = {"maths": _maths, "knights": _knights, "grid": _grid}
