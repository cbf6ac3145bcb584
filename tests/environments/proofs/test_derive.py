"""The judge and the players of the `derive` track."""

import random
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import anyio
import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.options import LEVELS
from inspect_interactive.core.services import Services
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.derive import players
from inspect_interactive.environments.proofs.derive.catalogue import KINDS, draw, pose
from inspect_interactive.environments.proofs.derive.claims import is_answer, rule_on
from inspect_interactive.environments.proofs.derive.environment import BUDGET, Derive
from inspect_interactive.services.maths import Unreadable
from tests.support.running import play

VALUES = {"U": "12", "V": "-3/4", "W": "0"}


def spec(kind="coins", level=1, index=0):
    return Derive.make_spec("test", kind, level, index, kind=kind, level=level)


def every_cell():
    return [spec(kind, level) for kind in KINDS for level in LEVELS]


def replies(*actions):
    async def act():
        session = await Session.open(Derive, spec())
        return [(await session.act(action)).text for action in actions], session.episode

    return anyio.run(act)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("U = 12", "yes"),
        ("U == 12.000001", "no"),
        ("U != 12", "no"),
        ("U!=5", "yes"),
        ("2*U = 4!", "yes"),
        ("4! = 2U", "yes"),
        (r"$V \le -\frac{3}{4}$", "yes"),
        ("V < -0.75", "no"),
        ("11 < U ≤ 12", "yes"),
        ("11 < U < 12", "no"),
        ("U V^2 >= binomial(4, 2)", "yes"),
        ("4 divides U", "yes"),
        ("U divides 4", "no"),
        ("V divides 3", "no"),
        ("W divides U", "no"),
        ("U > 1 and V > 1", "both"),
        (r"U > 1 \text{ and } V < 1", "yes"),
        ("U < 1 AND V > 1, and W = 1", "no"),
        ("U = 12, V = 2; W < binomial(4, 2)", "both"),
        ("1/W > 0", "no"),
        ("1/W > 0 and U = 12", "both"),
        ("123 * 456 = 56088", "irrelevant"),
        ("U - U + 7 = 7", "irrelevant"),
        ("U = 12 and 1 = 1", "irrelevant"),
    ],
)
def test_rulings(claim, verdict):
    assert rule_on(claim, VALUES) == verdict


@pytest.mark.parametrize(
    "claim",
    [
        "U",
        "U = 1 or U = 2",
        "U = 1, 2",
        "U % 5 = 2",
        "U mod 5 = 2",
        "X = 1",
        "the answer is 5",
        "4!=U",
        "U > 1 and",
        "U > 1 and U > 2 and U > 3 and U > 4 and U > 5",
        "floor(U/10) = 1",
        "2^(2^(U - 9)) > 1",
        "U! > 1",
        "sqrt(U) > 1",
        "U^1000 > 1",
        "1/W + 1/(U + 2^90000) > 0",
        "1/W > 0 and U^U > 1",
    ],
)
def test_a_rejection_never_depends_on_the_hidden_values(claim):
    reasons = set()
    for values in (VALUES, {"U": str(10**150), "V": "1", "W": "7"}):
        with pytest.raises(Unreadable) as raised:
            rule_on(claim, values)
        reasons.add(str(raised.value))
    assert len(reasons) == 1


def test_rulings_agree_with_plain_arithmetic():
    rng = random.Random(0)
    for _ in range(100):
        u, v = (Fraction(rng.randint(-4, 4), rng.randint(1, 2)) for _ in "uv")
        a, b, c = (rng.choice((-2, -1, 1, 2)) for _ in "abc")
        truths = {a * u + b * v * v >= c, u * v == c}
        expected = "both" if len(truths) == 2 else "yes" if True in truths else "no"
        assert rule_on(f"({a})*U + ({b})*V^2 >= {c} and U*V = {c}", {"U": str(u), "V": str(v)}) == expected


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("1 - 1/3^80", True),
        (r"x(20) = \frac{3^{80}-1}{3^{80}}", True),
        ("1", False),
        ("0.99999999999999999999", False),
    ],
)
def test_an_answer_must_be_exact_in_any_form(answer, right):
    assert is_answer(answer, str(1 - Fraction(1, 3**80))) is right


def test_a_wrong_answer_costs_a_turn_and_an_unreadable_one_nothing():
    answer = Derive(spec(), Services()).problem.answer
    wrong = [Action("submit", {"answer": "1"})] * (BUDGET - 1)
    shown, episode = replies(
        Action("submit", {"answer": "U/2"}), *wrong, Action("submit", {"answer": f"{2 * answer}/2"})
    )
    assert shown[0].startswith("Rejected")
    assert shown[1] == f"Incorrect.\nBudget left: {BUDGET - 1}."
    assert (episode.ending, len(episode.turns)) == ("solved", BUDGET)


def test_the_reference_solves_every_kind_at_every_level():
    for instance in every_cell():
        episode = play(instance)
        assert [turn.observation.text for turn in episode.turns] == ["yes", "Correct."], instance


def test_the_givens_are_all_shown():
    """Two instances with one statement have the same givens, so the players' data tells no more than the text."""
    rng = random.Random(0)
    for kind in KINDS:
        for level in LEVELS:
            givens, other = draw(kind, level, rng), draw(kind, level, rng)
            assert givens != other
            assert pose(kind, level, givens).statement != pose(kind, level, other).statement
            assert str(pose(kind, level, givens).answer) in pose(kind, level, givens).derivation


@pytest.mark.parametrize("kind", KINDS)
def test_no_search_within_the_budget_reaches_one_answer_in_twenty(kind):
    """Whatever is asked, at most 3^(budget - 1) answers can be reached. Take the commonest, and try new problems."""
    for level in LEVELS:
        reachable = {problem.answer for problem in players.studied(kind, level)[: 3 ** (BUDGET - 1)]}
        rng = random.Random(level)
        hits = sum(pose(kind, level, draw(kind, level, rng)).answer in reachable for _ in range(400))
        assert hits <= 20, (level, hits)


@pytest.mark.parametrize("name", ["shortcut", "blind", "random"])
def test_players_that_do_no_mathematics_fail(name):
    episodes = [play(instance, name) for instance in every_cell()]
    assert Counter(episode.ending for episode in episodes)["solved"] <= 0.05 * len(episodes)
    assert not any(episode.rejections for episode in episodes)


def test_the_example_in_the_rules_is_readable_and_never_the_answer():
    example = re.search("an expression such as (.*) is read", play(spec()).prompt)[1]
    assert not any(is_answer(example, str(Derive(instance, Services()).problem.answer)) for instance in every_cell())


def test_the_shortcut_wins_where_answers_are_few(monkeypatch):
    """Its search works: only the number of answers defeats it."""
    instances = [spec("walks", 3, index) for index in range(200)]
    known = tuple(Derive(instance, Services()).problem for instance in instances)
    monkeypatch.setattr(players, "studied", lambda kind, level: known)
    assert all(play(instance, "shortcut").ending == "solved" for instance in instances[:10])


def test_the_earlier_game_is_of_another_kind():
    for kind in KINDS:
        assert Derive(spec(kind), Services()).sibling().params["kind"] != kind
    assert play(replace(spec(), condition="boundary")).prompt.count("Problem:") == 2


@pytest.mark.parametrize("kind", ["words", "paths"])
def test_the_contract(kind):
    assert anyio.run(check_environment, Derive, spec(kind, 5)) == []
