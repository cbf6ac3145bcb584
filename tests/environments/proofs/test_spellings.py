"""Other spellings of a probe or an answer, at levels 6 to 10 and in `conjecture`."""

import anyio
import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.comparison.environment import ComparisonJudge
from inspect_interactive.environments.proofs.comparison.kinds import kind_of
from inspect_interactive.environments.proofs.conjecture import kinds as conjectures
from inspect_interactive.environments.proofs.conjecture.algebra import read_integers
from inspect_interactive.environments.proofs.instances import proof_instances
from inspect_interactive.services.maths import Unreadable


def after(name, action_of):
    """The episode after one action, which is made from the arguments of a right answer."""

    async def act():
        session = await Session.open(ComparisonJudge, proof_instances(None, name, [6], 1, 0)[0].spec)
        await session.act(action_of(kind_of(name, 6).solution(session.environment._secret)))
        return session.episode

    return anyio.run(act)


def with_a_path(edges):
    edges = [edge.split("-") for edge in edges.split(", ")]
    first, second = next((a, b) for a in edges for b in edges if a != b and set(a) & set(b))
    (middle,) = set(first) & set(second)
    path = [*set(first) - {middle}, middle, *set(second) - {middle}]
    return ", ".join("-".join(part) for part in [path, *edges] if part not in (first, second))


@pytest.mark.parametrize(
    ("name", "argument", "respell"),
    [
        ("ring", "answer", lambda beads: [*beads, beads[0]]),
        ("ring", "answer", lambda beads: f"{beads}."),
        ("tree", "answer", with_a_path),
        ("pairing", "answer", lambda total: f"{total:,}."),
        ("square_root", "certificate", lambda cycles: f"R = {cycles.replace(' ', '→')}."),
        ("square_root", "certificate", lambda cycles: cycles.replace("(", r"\left(").replace(")", r"\right)")),
    ],
)
def test_a_right_answer_wins_in_another_spelling(name, argument, respell):
    assert after(name, lambda right: Action("submit", {**right, argument: respell(right[argument])})).ending == "solved"


@pytest.mark.parametrize(
    ("name", "experiments", "read"),
    [
        ("ring", "1, 2, 3, 9", "1 2 3 9"),
        ("ring", [1, 2, 3, 9], "1 2 3 9"),
        ("ring", ["1 2 3 9."], "1 2 3 9"),
        ("orbit", [list("CAB" * 4)], "CAB" * 4),
    ],
)
def test_one_experiment_may_come_as_a_list_of_its_items(name, experiments, read):
    (turn,) = after(name, lambda _: Action("probe", {"experiments": experiments, "thresholds": 2})).turns
    assert turn.cost == 1 and turn.observation.text.startswith(f"{read}:")


_NAMES = ["a", "c", "L(0)", "L(1)"]


@pytest.mark.parametrize(
    "text",
    [
        "5 -2 1 0",
        "5\n-2\n1\n0",
        "A = 5\nc = -2\nL(0) = 1\nL(1) = 0",
        "L(1) = 0, L(0) = 1, c = -2, a = 5",
        "(a, c, L(0), L(1)) = (5, -2, 1, 0)",
        '{"a": 5, "c": -2, "L(0)": 1, "L(1)": 0}',
        "a = 5, c = -2, L = [1, 0].",
        "[5, -2, [1, 0]]",
    ],
)
def test_named_numbers_in_another_spelling(text):
    assert read_integers(text, _NAMES) == [5, -2, 1, 0]


@pytest.mark.parametrize("text", ["c = -2, a = 5, 1, 0", "-2, a = 5, 1, 0", "(c, a, L(0), L(1)) = (-2, 5, 1, 0)"])
def test_names_that_contradict_the_order_are_not_ignored(text):
    with pytest.raises(Unreadable):
        read_integers(text, _NAMES)


@pytest.mark.parametrize("text", ["x^2 - 2 = 0.", r"\[x^{2} - 2 = 0\]", r"\boxed{M(x) = x^2 - 2 = 0}"])
def test_a_minimal_polynomial_may_be_an_equation(text):
    kind = conjectures.kind_of("minimal_polynomial", 1)
    assert kind.read(text) == kind.read("x^2 - 2")
