"""Levels 6 to 10: the judge against plain second implementations, and play through a real session."""

import itertools
import random
import re
from fractions import Fraction
from functools import cache

import anyio
import numpy as np
import pytest
from sympy import GF, Matrix
from sympy.combinatorics import Permutation
from sympy.polys.matrices import DomainMatrix

from inspect_interactive.core import Action
from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.comparison.environment import ComparisonJudge
from inspect_interactive.environments.proofs.comparison.kinds import DIFFICULTY, KINDS, kind_of, level_of
from inspect_interactive.environments.proofs.instances import proof_instances
from tests.support.running import play


def specs(name, level=6, count=1):
    return [instance.spec for instance in proof_instances(None, name, [level], count, 0)]


def kind_at(name, level=6):
    return kind_of(name, level_of(name, level).size)


def secret_of(spec):
    return play(spec, "blind").outcome.secret.partition(". A right")[0]


def after(spec, action):
    async def act():
        session = await Session.open(ComparisonJudge, spec)
        await session.act(action)
        return session.episode

    return anyio.run(act)


def ending(spec, **args):
    return after(spec, Action("submit", args)).ending


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def matrix(text):
    return Matrix([list(map(int, row)) for row in re.findall("[01]+", text)])


def rows_of(entries):
    return str(entries.applyfunc(lambda entry: entry % 2).tolist())


def count_cycles(secret, t):
    return Permutation([numbers(secret)[i - 1] - 1 for i in t]).cycles


def prune_leaves(secret, vertices):
    ends = numbers(secret)
    edges = list(zip(ends[::2], ends[1::2], strict=True))
    for _ in ends:
        left = sum(edges, ())
        edges = [edge for edge in edges if all(v in vertices or left.count(v) > 1 for v in edge)]
    return len(edges)


@cache
def fewest_coins(secret, amount):
    if amount <= 0:
        return 100 if amount else 0
    return min(100, *(1 + fewest_coins(secret, amount - coin) for coin in numbers(secret)))


@cache
def common_length(secret, word):
    hidden = secret.rpartition(" ")[2]
    if not hidden or not word:
        return 0
    if hidden[0] == word[0]:
        return 1 + common_length(hidden[1:], word[1:])
    return max(common_length(hidden[1:], word), common_length(hidden, word[1:]))


def increasing_length(secret, points):
    values = [numbers(secret)[point - 1] for point in points]
    parts = (part for n in range(len(values) + 1) for part in itertools.combinations(values, n))
    return max(len(part) for part in parts if list(part) == sorted(part))


def rank_of_sum(secret, added):
    return DomainMatrix.from_Matrix(matrix(secret) + matrix(added)).convert_to(GF(2)).rank()


PLAIN = {
    "cycles": (count_cycles, lambda rng, n: rng.sample(range(1, n + 1), n)),
    "tree": (prune_leaves, lambda rng, n: rng.sample(range(1, n + 1), rng.randint(2, n))),
    "change": (fewest_coins, lambda rng, n: rng.randint(1, 200)),
    "orbit": (common_length, lambda rng, n: "".join(rng.choices("AB", k=rng.randint(1, 2 * n)))),
    "square_root": (increasing_length, lambda rng, n: rng.sample(range(1, n + 1), rng.randint(1, n))),
    "inverse": (rank_of_sum, lambda rng, n: ",".join("".join(rng.choices("01", k=n)) for _ in range(n))),
}


@pytest.mark.parametrize("level", [6, 10])
@pytest.mark.parametrize("name", KINDS)
def test_a_reply_is_what_the_rules_say(name, level):
    kind, rng = kind_at(name, level), random.Random(0)
    measure, draw = PLAIN[name]
    for _ in range(40):
        row, written = rng.randrange(kind.count), draw(rng, level_of(name, level).size)
        value, experiment = measure(kind.describe(row), written), tuple(kind.read_experiment(written))
        replies = [kind.compare(experiment, value + step, np.array([row]))[0] for step in (1, 0, -1)]
        assert replies == [0, 1, 2], (kind.describe(row), written)


@pytest.mark.parametrize("name", KINDS)
def test_the_secrets_are_all_there_and_no_answer_is_likely(name):
    kind = kind_at(name)
    expected = {"cycles": 720, "tree": 6**4, "orbit": 2**10, "square_root": 720, "inverse": 2**10}
    assert len({kind.describe(row) for row in range(kind.count)}) == kind.count == expected.get(name, kind.count)
    for level in DIFFICULTY[name]:
        answers = kind_at(name, level).answers
        assert np.bincount(answers).max() <= len(answers) / 100


def test_the_coins_are_those_that_the_rules_allow_and_the_answer_sums_their_gaps():
    expected = {}
    for coins in itertools.combinations(range(11, 41), 3):
        payable, minimal = {0}, True
        for coin in coins:
            minimal &= coin not in payable
            payable = {more for amount in payable for more in range(amount, 240, coin)}
        gaps = set(range(240)) - payable
        if minimal and max(gaps) < 160:
            expected[coins] = str(sum(gaps))
    kind = kind_of("change", 3)
    assert {tuple(numbers(kind.describe(row))): kind.solution(row)["answer"] for row in range(kind.count)} == expected


def test_each_word_takes_its_own_answer_back_to_itself():
    kind = kind_at("orbit")
    answers = [Fraction(kind.solution(row)["answer"]) for row in range(kind.count)]
    assert len(set(answers)) == kind.count
    for row, start in enumerate(answers):
        x = start
        for letter in kind.describe(row).split()[-1]:
            x = x / 2 if letter == "A" else (3 * x + 1) / 2
        assert x == start


@pytest.mark.parametrize("name", ["change", "orbit"])
def test_a_derived_answer_wins_in_any_exact_form(name):
    (spec,) = specs(name)
    value = Fraction(play(spec).turns[-1].action.args["answer"])
    assert ending(spec, answer=rf"x = \frac{{{2 * value.numerator}}}{{2 \cdot {value.denominator}}}") == "solved"
    for wrong in (value + 1, value + 2**10, f"{value} + 10^-30", "sqrt(2)", "7^100"):
        assert ending(spec, answer=str(wrong)) == "wrong"


def test_a_tree_wins_in_any_order_of_edges_and_another_does_not():
    spec, other = specs("tree", count=2)
    ends = numbers(secret_of(spec))[::-1]
    assert ending(spec, answer=str(list(zip(ends[::2], ends[1::2], strict=True)))) == "solved"
    assert ending(spec, answer=secret_of(other)) == "wrong"


def test_any_square_root_is_accepted_and_a_changed_certificate_is_not():
    def written(permutation):
        return "".join(str(tuple(point + 1 for point in cycle)) for cycle in permutation.cyclic_form) or "()"

    everything = [Permutation(images) for images in itertools.permutations(range(6))]
    squares = [r * r for r in everything]
    verdicts = set()
    for spec in specs("square_root", count=8):
        s = Permutation([image - 1 for image in numbers(secret_of(spec))])
        roots = [r for r, square in zip(everything, squares, strict=True) if square == s]
        verdict = "true" if roots else "false"
        verdicts.add(verdict)
        for proof in roots or [s]:
            assert ending(spec, verdict=verdict, certificate=written(proof)) == "solved"
        changed = next(c for r in everything if (c := proof * r) not in (*roots, proof))
        assert ending(spec, verdict=verdict, certificate=written(changed)) == "wrong"
        assert ending(spec, verdict="false" if roots else "true", certificate=written(s)) == "wrong"
    assert verdicts == {"true", "false"}


def test_an_inverse_or_any_short_factoring_is_accepted_and_a_changed_one_is_not():
    verdicts = set()
    for spec in specs("inverse", count=8):
        a = matrix(secret_of(spec))
        if a.det() % 2:
            verdict, proof = "true", a.adjugate()
        else:
            # The pivot columns times the reduced rows.
            reduced, pivots = DomainMatrix.from_Matrix(a).convert_to(GF(2)).rref()
            pairs = [(a[:, column].T, reduced.to_Matrix()[row, :]) for row, column in enumerate(pivots)]
            verdict, proof = "false", Matrix.vstack(*itertools.chain(*pairs))
        verdicts.add(verdict)
        assert ending(spec, verdict=verdict, certificate=rows_of(proof)) == "solved"
        proof[0, 0] += 1
        assert ending(spec, verdict=verdict, certificate=rows_of(proof)) == "wrong"
        # Every matrix is a sum of as many products as it has rows, so that proves nothing.
        full = Matrix.vstack(*(vector for i in range(4) for vector in (Matrix.eye(4)[i, :], a[i, :])))
        assert ending(spec, verdict="false", certificate=rows_of(full)) is None
    assert verdicts == {"true", "false"}


@pytest.mark.parametrize(
    ("name", "action", "reason"),
    [
        ("cycles", Action("probe", {"t": [1, 1, 2, 3, 4, 5], "threshold": 2}), "exactly once"),
        ("cycles", Action("submit", {"answer": [1, 2]}), "exactly once"),
        ("tree", Action("probe", {"vertices": [3, 3], "threshold": 2}), "two different"),
        ("tree", Action("submit", {"answer": "1-2, 2-1, 3-4, 4-5, 5-6"}), "5 different edges"),
        ("tree", Action("submit", {"answer": "1-2, 2-3, 3-4, 4-5, 5-9"}), "5 different edges"),
        ("change", Action("probe", {"amount": 201, "threshold": 2}), "at most 200"),
        ("orbit", Action("probe", {"word": "A^3B", "threshold": 2}), "Write out"),
        ("square_root", Action("probe", {"points": [], "threshold": 2}), "one or more"),
        ("square_root", Action("submit", {"verdict": "true", "certificate": "[2, 1, 3, 4, 5, 6]"}), "round brackets"),
        ("square_root", Action("submit", {"verdict": "true", "certificate": "(1 2)(2 3)"}), "at most once"),
        ("inverse", Action("probe", {"matrix": "1000, 0100", "threshold": 2}), "4 rows"),
        ("inverse", Action("submit", {"verdict": "false", "certificate": "u1 = 1000, v1 = 1000"}), "no names"),
    ],
)
def test_a_malformed_action_is_free_and_says_why(name, action, reason):
    episode = after(specs(name)[0], action)
    assert not episode.turns
    assert reason in episode.rejections[0].reason


@pytest.mark.parametrize("name", KINDS)
def test_the_contract(name):
    assert anyio.run(check_environment, ComparisonJudge, specs(name)[0]) == []


@pytest.mark.parametrize("name", KINDS)
def test_the_reference_wins_level_10_by_asking_and_all_secrets_share_one_prompt(name):
    first, second = specs(name, 10, 2)
    won, blind = play(first), play(second, "blind")
    assert (won.ending, blind.ending) == ("solved", "wrong")
    assert 2 < len(won.turns) <= won.brief.budget <= 25
    assert (won.prompt, won.brief.public) == (blind.prompt, blind.brief.public)


@pytest.mark.parametrize("player", ["random", "shortcut"])
@pytest.mark.parametrize("name", KINDS)
def test_the_baselines_play_legally(name, player):
    episode = play(specs(name)[0], player)
    assert not episode.rejections
    assert len(episode.turns) == episode.brief.budget
