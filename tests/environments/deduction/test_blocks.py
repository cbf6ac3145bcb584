import random

import numpy as np
import pytest

from inspect_interactive.environments.deduction import spaces
from inspect_interactive.environments.deduction.kinds import LETTERS, Number, One, Ordering, Series, Subset, Things
from inspect_interactive.environments.deduction.words import Vocabulary

WORDS = {"item": "box | essay | person/people | lorry | unit | x", "hues": " | ".join(["red, green, blue, pink"] * 6)}


@pytest.mark.parametrize(
    ("table", "count"),
    [
        (spaces.subsets(7, 0, 3), 36),
        (spaces.subsets(5), 32),
        (spaces.combinations(130, 2), 8385),
        (spaces.permutations(5), 120),
        (spaces.permutations(6, 2), 30),
        (spaces.partitions(6), 203),
        (spaces.partitions(6, 3), 90),
        (spaces.with_faults(6, 2, 3), 15 * 9),
        (spaces.with_both_faults(6, 3), 20 * 6),
        (spaces.two_faults(6, 1, 2), 6 * 10),
        (spaces.swaps(7, 2), 35 * 3),
        (spaces.product(spaces.words(3, 2), spaces.grid(2, 200)), 3600),
    ],
)
def test_a_table_has_each_hypothesis_once(table, count):
    assert len(table) == len(np.unique(table, axis=0)) == count


def test_tables_of_faults_hold_what_they_promise():
    assert all({1, 2} < set(row) and row.count(0) == 3 for row in spaces.with_both_faults(6, 3).tolist())
    assert all(sorted(row) == [0, 0, 0, 1, 2, 2] for row in spaces.two_faults(6, 1, 2).tolist())
    for row in spaces.swaps(7, 3).tolist():
        assert [row[other] for other in row] == list(range(7))
        assert sum(place != other for place, other in enumerate(row)) == 6


@pytest.mark.parametrize(
    "things",
    [Things(4), Things(4, first=0), Things(4, LETTERS), Things(4, "hues"), Things(4, ("AB", "AC", "BC", "CD"))],
)
def test_every_value_of_a_kind_can_be_sent_drawn_and_coded(things):
    say, rng = Vocabulary(WORDS, "plain"), random.Random(0)
    lists = [kind(things, *lengths) for kind in (Subset, Series, Ordering) for lengths in ((0, 4), (2,), (4,))]
    for kind in (Number(-2, 9), One(things), *lists):
        values, param = set(kind.every()), kind.param("x", "", say)
        assert len(values) == kind.count
        for value in values:
            assert kind.read(param.read(kind.write(value, say)), "x", say) == value == kind.unpack(kind.code(value))
            assert {kind.sample(rng), kind.near(value, rng)} <= values


@pytest.mark.parametrize(
    ("telling", "said"),
    [
        ("plain", "A box, Boxes"),
        ("education", "An essay, Essays"),
        ("healthcare", "A person, People"),
        ("transport", "A lorry, Lorries"),
        ("manufacturing", "A unit, Units"),
    ],
)
def test_articles_and_plurals(telling, said):
    assert Vocabulary(WORDS, telling)("{A item}, {Items}") == said
