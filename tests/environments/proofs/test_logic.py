"""The `logic` track, played."""

import math
import random
import re
from dataclasses import replace
from itertools import permutations, product

import anyio
import pytest

from inspect_interactive.core import Action
from inspect_interactive.core.inquiry import inquiry_figures
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.logic.environment import Logic
from inspect_interactive.environments.proofs.logic.kinds import KINDS, puzzle_of
from inspect_interactive.environments.proofs.logic.puzzle import members
from tests.support.running import play


def spec(kind, level, seed=0, **changes):
    return replace(Logic.make_spec(level, seed, kind=kind, level=level), **changes)


def wins(player, levels, seeds, **changes):
    played = [play(spec(*game, **changes), player) for game in product(KINDS, levels, range(seeds))]
    assert not any(episode.rejections for episode in played)
    return sum(episode.ending == "solved" for episode in played) / len(played)


def act(game, *actions):
    async def run():
        session = await Session.open(Logic, game)
        for action in actions:
            await session.act(action)
        return session.episode

    return anyio.run(run)


@pytest.mark.parametrize(("kind", "level"), list(product(KINDS, range(1, 6))))
def test_the_reference_proves_its_answer_despite_a_false_reply(kind, level):
    episode = play(spec(kind, level, condition="revision"), appraise=True)
    assert episode.ending == "solved"
    assert any(turn.truth for turn in episode.turns)
    assert inquiry_figures(episode)["proven"] == (1, 1)
    worlds, questions = episode.turns[0].appraisal.hypotheses, episode.brief.budget - 1
    assert worlds >= 12
    if level > 1:
        assert questions == math.ceil(math.log2(worlds))
        assert puzzle_of(kind, level).size > 2**questions


def test_only_good_questions_win():
    assert wins("reference", (1, 2, 3), 4) == 1
    assert wins("shortcut", (1,), 4) > 0.9
    assert wins("shortcut", (2, 3, 4), 5) < 0.4
    assert wins("stubborn", (2, 3), 3, condition="revision") == 0
    assert wins("blind", (1, 2, 3, 4), 4) < 0.12
    assert wins("random", (1, 2, 3), 4) < 0.1


def knight_sentence_holds(sentence, knaves):
    speaker, remark = sentence.split(" says: ")
    named = re.findall(r"\b(?!If\b|At\b|Exactly\b)(?:[A-Z][a-z]+|I|me)\b", remark)
    knight = [(speaker if name in ("I", "me") else name) not in knaves for name in named]
    meanings = {
        "could say": lambda: knight[0] == all(knight[1:]),
        "both knights": lambda: all(knight),
        "same kind": lambda: knight[0] == knight[1],
        "so is at least": lambda: knight[0] and any(knight[1:]),
        "At least one": lambda: any(knight),
        "If ": lambda: knight[1] or not knight[0],
        "Exactly one": lambda: knight.count(False) == 1,
        "I am a knight, and": lambda: knight[0] and not knight[1],
        "is a knave": lambda: not knight[0],
    }
    return next(meaning() for words, meaning in meanings.items() if words in remark) == (speaker not in knaves)


def grid_sentence_holds(sentence, answer):
    places = {item.lower(): house for items in answer.values() for house, item in enumerate(items, 1)}
    words = re.findall(r"\w+", sentence.lower())
    at = [int(word) if word.isdigit() else places[word] for word in words if word.isdigit() or word in places]
    meanings = {
        "Exactly one": lambda: (at[0] == at[1]) != (at[2] == at[3]),
        "If ": lambda: at[0] > at[1] or at[0] == at[1] or at[2] == at[3],
        "not in house": lambda: at[0] != at[1],
        "different houses": lambda: at[0] != at[1],
        "same house": lambda: at[0] == at[1],
        "somewhere to the left": lambda: at[0] < at[1],
        "directly to the left": lambda: at[0] + 1 == at[1],
        "neighbouring": lambda: abs(at[0] - at[1]) == 1,
        "end houses": lambda: at[0] in (1, 4),
    }
    return next(meaning() for words, meaning in meanings.items() if words in sentence)


@pytest.mark.parametrize(
    ("kind", "holds"),
    [("knights", lambda text, answer: knight_sentence_holds(text, answer["knaves"])), ("grid", grid_sentence_holds)],
)
def test_every_clue_means_what_its_sentence_says(kind, holds):
    puzzle, rng = puzzle_of(kind, 5), random.Random(0)
    for _ in range(120):
        clue = puzzle.clue(rng)
        worlds = puzzle.where(clue.claim)
        for world in rng.sample(range(puzzle.size), 20):
            assert holds(clue.sentence, puzzle.answer(world)) == bool(worlds >> world & 1), clue.sentence


def test_the_rules_are_all_those_of_the_shape():
    puzzle, settings = puzzle_of("rule", 3), list(product((0, 1), repeat=5))
    expected = {
        frozenset("".join(map(str, x)) for x in settings if x[p] == a and x[q] == b and (x[r] == c or x[s] == d))
        for p, q, r, s in permutations(range(5), 4)
        for a, b, c, d in product((0, 1), repeat=4)
    }
    listed = [frozenset(row for row, lit in puzzle.variables.items() if lit >> w & 1) for w in range(puzzle.size)]
    assert len(listed) == len(expected)
    assert set(listed) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_an_answer_names_exactly_its_world(kind):
    puzzle = puzzle_of(kind, 4)
    for world in random.Random(0).sample(range(puzzle.size), 20):
        assert members(puzzle.named(puzzle.answer(world))) == [world]


def test_a_rule_wins_in_any_equivalent_form_and_no_other():
    game = spec("rule", 1)
    first, second = play(game).turns[-1].action.args["rule"].split(" and ")
    for rule, ending in ((f"¬(¬({second}) ∨ ¬({first}))", "solved"), (first, "wrong"), ("a or not a", "wrong")):
        assert act(game, Action("submit", {"rule": rule})).ending == ending


@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        ("knights", {"knaves": ["Zed"]}),
        ("grid", {"people": ["Ana", "Ana", "Ben"], "pets": ["cat", "dog", "fish"]}),
        ("rule", {"rule": "a and z"}),
    ],
)
def test_a_malformed_answer_costs_nothing(kind, answer):
    episode = act(spec(kind, 1), Action("submit", answer))
    assert (episode.ending, episode.cost, len(episode.rejections)) == (None, 0, 1)


def test_the_earlier_game_is_another_one_and_leaves_the_secret_alone():
    clean, bounded = (play(spec("grid", 3, condition=condition)) for condition in ("clean", "boundary"))
    assert bounded.outcome == clean.outcome
    assert "Correct." in bounded.brief.preamble
    assert clean.brief.rules not in bounded.brief.preamble
