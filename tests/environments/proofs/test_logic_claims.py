"""Reading propositional claims."""

import random
from itertools import product

import pytest

from inspect_interactive.core import Rejected
from inspect_interactive.environments.proofs.logic.claims import read_claim, where, write_claim
from inspect_interactive.environments.proofs.logic.kinds import puzzle_of

ROWS = list(product((False, True), repeat=3))
COLUMNS = {name: sum(row[i] << n for n, row in enumerate(ROWS)) for i, name in enumerate("abc")}


def truth_table(claim):
    worlds = where(claim, COLUMNS.__getitem__, 255)
    return [bool(worlds >> n & 1) for n in range(8)]


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        (["a and not b", "A && !B", "a ∧ ¬b", r"$a \land \neg b$", "a & ~b?"], lambda a, b, c: a and not b),
        (["a or b and c", "a | (b & c)", "a ∨ [b ∧ c]", r"a \/ b /\ c"], lambda a, b, c: a or (b and c)),
        (["not a and b"], lambda a, b, c: (not a) and b),
        (["a and b -> c", "if a and b, then c", "a ∧ b ⇒ c", "a & b implies c"], lambda a, b, c: c or not (a and b)),
        (["a <-> b or c", "a iff b|c", "a if and only if (b or c)", "a <=> b ∨ c"], lambda a, b, c: a == (b or c)),
        (["a xor b xor c", "a ⊕ (b ⊕ c)"], lambda a, b, c: (a + b + c) % 2 == 1),
    ],
)
def test_notations_mean_what_they_say(texts, meaning):
    for text in texts:
        assert truth_table(read_claim(text)) == [meaning(*row) for row in ROWS], text


@pytest.mark.parametrize(
    "text",
    [
        *(
            "a -> b -> c",
            "a <-> b <-> c",
            "a xor b and c",
            "a or b xor c",
            "a ^ b",
            "a if b",
            "a, b",
            "(a",
            "a and",
            "",
        ),
        "not " * 50 + "a",
        "|".join("a" * 121),
        "(" * 2000 + "a" + ")" * 2000,
    ],
)
def test_ambiguous_or_oversized_claims_are_rejected(text):
    with pytest.raises(Rejected):
        read_claim(text)


def random_claim(rng, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice("abc")
    connective = rng.choice(["not", "and", "or", "xor", "implies", "iff"])
    count = {"not": 1, "implies": 2, "iff": 2}.get(connective, rng.randint(2, 3))
    return [connective, *(random_claim(rng, depth - 1) for _ in range(count))]


def test_a_written_claim_reads_back():
    rng = random.Random(0)
    for _ in range(200):
        claim = random_claim(rng, 3)
        assert read_claim(write_claim(claim)) == claim


@pytest.mark.parametrize(("kind", "word"), [("knights", "Ana"), ("grid", "cat in 1"), ("rule", "0101")])
def test_any_text_is_read_or_rejected(kind, word):
    rng, puzzle, read = random.Random(kind), puzzle_of(kind, 1), 0
    pieces = [word, word, word, "and", "or", "not", "(", ")", "->", "is", "a", "in", "_", "=", "\\", "\x00", "é", "if"]
    for _ in range(1000):
        try:
            worlds = puzzle.read(" ".join(rng.choices(pieces, k=rng.randint(1, 5))))
        except Rejected:
            continue
        read += 1
        assert 0 <= worlds <= puzzle.everything
    assert read > 20


@pytest.mark.parametrize(
    ("kind", "text", "same"),
    [
        ("knights", "Ana is a knave and ben is not a knave", "not Ana and Ben"),
        ("grid", "Ana lives in house 2 or Ben has the dog", "Ana_2 | dog=Ben"),
        ("grid", "Ana is not in 1", "Ana in 2 or Ana in 3"),
        ("rule", "The lamp is lit at 0101 and dark at 0011", "0101 and not 0011"),
    ],
)
def test_plain_english_statements(kind, text, same):
    puzzle = puzzle_of(kind, 1)
    assert 0 < puzzle.read(text) == puzzle.read(same) < puzzle.everything


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("knights", "Ana or Ben is a knave"),
        ("knights", "Ana and Ben are knaves"),
        ("knights", "Omar"),
        ("grid", "Ana in 1 or 2"),
        ("grid", "Ana in 4"),
        ("rule", "101"),
        ("rule", "dark at 0101 or 0011"),
        ("rule", "a and b"),
    ],
)
def test_half_written_statements_are_not_guessed_at(kind, text):
    with pytest.raises(Rejected):
        puzzle_of(kind, 1).read(text)
