"""Levels 6 to 10: the judge against plain second implementations, and play through a real session."""

import bisect
import itertools
import random
import re
from collections import Counter
from dataclasses import replace

import anyio
import numpy as np
import pytest
from numpy.random import RandomState
from sympy.combinatorics import Permutation
from sympy.utilities.iterables import multiset_permutations

from inspect_interactive.core import Action
from inspect_interactive.core.checker import check_environment
from inspect_interactive.core.services import Services
from inspect_interactive.core.session import Session
from inspect_interactive.environments.proofs.comparison.environment import MOST_TURNS, ComparisonJudge
from inspect_interactive.environments.proofs.comparison.kinds import KINDS, LEVELS, kind_of, level_of
from inspect_interactive.environments.proofs.comparison.probes import ThresholdProbe, read_probes, replies
from inspect_interactive.environments.proofs.instances import proof_instances
from tests.support.running import play


def specs(name, level=6, count=1):
    return [instance.spec for instance in proof_instances(None, name, [level], count, 0)]


def secret_of(spec):
    return ComparisonJudge(spec, Services()).outcome().secret.partition(". A right")[0]


def after(spec, *actions):
    async def act():
        session = await Session.open(ComparisonJudge, spec)
        for action in actions:
            await session.act(action)
        return session.episode

    return anyio.run(act)


def ending(spec, **args):
    return after(spec, Action("submit", args)).ending


def probe(*experiments):
    return Action("probe", {"experiments": list(experiments), "thresholds": [2] * len(experiments)})


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def pairs(text):
    return [(int(a), int(b)) for a, b in re.findall(r"(\d+)-(\d+)", text)]


def count_arcs(secret, painted):
    ring = numbers(secret)
    return sum(bead in painted and ring[place - 1] not in painted for place, bead in enumerate(ring))


def longest_arc(secret, painted):
    return max(len(list(run)) for inside, run in itertools.groupby(numbers(secret) * 2, painted.__contains__) if inside)


def prune_leaves(secret, vertices):
    edges = pairs(secret)
    for _ in pairs(secret):
        left = sum(edges, ())
        edges = [edge for edge in edges if all(v in vertices or left.count(v) > 1 for v in edge)]
    return len(edges)


def fullest_table(secret, cards):
    return max(sum((a in cards[:n]) != (b in cards[:n]) for a, b in pairs(secret)) for n in range(len(cards)))


def common_length(secret, word):
    lengths = [0] * (len(word) + 1)
    for letter in secret.split()[-1]:
        before = lengths.copy()
        for place, other in enumerate(word):
            lengths[place + 1] = before[place] + 1 if letter == other else max(lengths[place], before[place + 1])
    return lengths[-1]


def increasing_length(secret, points):
    tops = []
    for value in (numbers(secret)[point - 1] for point in points):
        pile = bisect.bisect(tops, value)
        tops[pile : pile + 1] = [value]
    return len(tops)


def components(secret, vertices):
    parts = {vertex: frozenset([vertex]) for vertex in vertices}
    for a, b in pairs(secret):
        if a in parts and b in parts:
            parts |= dict.fromkeys(parts[a] | parts[b], parts[a] | parts[b])
    return set(parts.values())


def largest_component(secret, vertices):
    return max(map(len, components(secret, vertices)))


PLAIN = {
    "ring": count_arcs,
    "tree": prune_leaves,
    "pairing": fullest_table,
    "orbit": common_length,
    "square_root": increasing_length,
    "isomorphism": lambda secret, vertices: len(components(secret, vertices)),
}
PLAIN_FROM_LEVEL_8 = PLAIN | {
    "ring": longest_arc,
    "tree": largest_component,
    "isomorphism": largest_component,
}


def distinct(kind, secrets):
    forms = np.ascontiguousarray(kind.normal_form(secrets).T)
    return secrets[:, np.unique(forms.view(f"V{forms[0].nbytes}"), return_index=True)[1]]


def every_secret(name):
    """Of level 6, some of them more than once."""
    kind = kind_of(name, 6)
    if name == "tree":
        return kind.draw(16 * kind.count, RandomState(0))
    if name == "orbit":
        words = multiset_permutations(kind.write_experiment(range(kind.size)))
        # Sorting a word gives the places of its A's, then of its B's and C's. The items take the letters in turn.
        places = np.argsort(np.array(list(words)), axis=1).reshape(kind.count, 3, -1)
        return places.transpose(2, 1, 0).reshape(kind.size, -1).astype(np.int8)
    if name == "pairing":
        places = np.zeros((0, 1), np.int8)
        for n in range(0, kind.size, 2):
            places = np.hstack([np.insert(places, [0, at], [[n], [n + 1]], axis=0) for at in range(n + 1)])
        return places
    orders = np.array(list(itertools.permutations(range(kind.size - (name == "ring")))), np.int8).T
    last_rows = {"ring": [kind.size - 1], "isomorphism": [0, 1]}.get(name, [])
    return np.hstack([np.insert(orders, len(orders), last, axis=0) for last in last_rows] or [orders])


def fitting(kind, episode, secrets):
    for turn in episode.turns[:-1]:
        for asked, code in zip(read_probes(kind, turn.action), turn.observation.data["codes"], strict=True):
            secrets = secrets[:, replies(kind, asked, secrets) == code]
    return distinct(kind, secrets)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", KINDS)
def test_a_reply_is_what_the_rules_say(name, level):
    kind, rng = kind_of(name, level), RandomState(0)
    for secret in kind.changed(kind.draw(20, rng), rng).T:
        written = kind.write_experiment(rng.permutation(kind.size).tolist())
        value = (PLAIN if level < 8 else PLAIN_FROM_LEVEL_8)[name](kind.describe(secret), numbers(written) or written)
        experiment = tuple(kind.read_experiment(written))
        told = [replies(kind, ThresholdProbe(experiment, value + step), secret[:, None])[0] for step in (1, 0, -1)]
        assert told == [0, 1, 2], (kind.describe(secret), written)


def test_each_probe_of_a_turn_is_answered_in_words_and_costs_1():
    (spec,) = specs("ring")
    painted = [[1, 2, 3, 4], [2, 4, 6, 8], [9, 1, 5, 6]]
    experiments = [" ".join(map(str, beads)) for beads in painted]
    thresholds = [count_arcs(secret_of(spec), beads) + step for beads, step in zip(painted, (1, 0, -1), strict=True)]
    (turn,) = after(spec, Action("probe", {"experiments": experiments, "thresholds": thresholds})).turns
    told = zip(experiments, ("less than", "equal to", "greater than"), thresholds, strict=True)
    assert turn.observation.text.splitlines() == ["{}: The number of arcs is {} {}.".format(*line) for line in told]
    assert turn.cost == 3


def test_the_last_turn_and_the_last_unit_of_the_budget_are_kept_for_the_answer():
    (spec,) = specs("ring")
    episode = after(spec, probe(*["1 2 3 4"] * (level_of("ring", 6).probes + 1)))
    assert (episode.turns, len(episode.rejections)) == ([], 1)
    answer = Action("submit", {"answer": numbers(secret_of(spec))})
    episode = after(replace(spec, budget=100), *[probe("1 2 3 4")] * MOST_TURNS, answer)
    assert (episode.ending, len(episode.turns)) == ("solved", MOST_TURNS)
    assert "last turn" in episode.rejections[0].reason


@pytest.mark.parametrize("name", KINDS)
def test_secrets_are_drawn_uniformly(name):
    rules = level_of(name, 6).rules
    kind = rules(rules.sizes[0])
    forms = np.ascontiguousarray(kind.normal_form(kind.draw(20 * kind.count, RandomState(0))).T)
    times = np.unique(forms.view(f"V{forms[0].nbytes}"), return_counts=True)[1]
    assert len(times) == kind.count
    # Pearson's statistic, within four standard deviations of its mean.
    assert ((times - 20) ** 2 / 20).sum() < kind.count + 4 * (2 * kind.count) ** 0.5


@pytest.mark.parametrize("name", KINDS)
def test_no_answer_has_a_chance_of_1_in_100_without_a_probe(name):
    for level in LEVELS:
        kind = kind_of(name, level)
        answers = Counter(str(kind.solution(secret)) for secret in kind.draw(1000, RandomState(0)).T)
        assert max(answers.values()) < 10


@pytest.mark.parametrize("name", KINDS)
def test_the_budget_of_level_6_rules_out_every_other_secret(name):
    kind, secrets = kind_of(name, 6), every_secret(name)
    assert distinct(kind, secrets).shape[1] == kind.count
    (spec,) = specs(name)
    assert [kind.describe(secret) for secret in fitting(kind, play(spec), secrets).T] == [secret_of(spec)]


@pytest.mark.parametrize("name", KINDS)
def test_the_reference_wins_level_10_by_asking_and_leaves_no_near_rival(name):
    kind, rng, (first, second) = kind_of(name, 10), RandomState(0), specs(name, 10, 2)
    won, blind = play(first), play(second, "blind")
    assert (won.ending, blind.ending) == ("solved", "wrong")
    assert len(won.turns) > 2
    assert (won.prompt, won.brief.public) == (blind.prompt, blind.brief.public)
    near = kind.changed(np.tile(ComparisonJudge(first, Services())._secret[:, None], 10_000), rng)
    rivals = np.hstack([near, kind.changed(near, rng)])
    assert [kind.describe(secret) for secret in fitting(kind, won, rivals).T] == [secret_of(first)]


def test_a_ring_wins_from_any_bead_in_either_direction_and_a_changed_one_does_not():
    (spec,) = specs("ring")
    ring = numbers(secret_of(spec))
    for start in range(len(ring)):
        first, second, *rest = turned = ring[start:] + ring[:start]
        assert ending(spec, answer=turned) == ending(spec, answer=turned[::-1]) == "solved"
        assert ending(spec, answer=[second, first, *rest]) == "wrong"


def test_a_tree_wins_in_any_order_of_edges_and_one_with_a_changed_edge_does_not():
    (spec,) = specs("tree")
    edges = [(b, a) for a, b in reversed(pairs(secret_of(spec)))]
    assert ending(spec, answer=str(edges)) == "solved"
    absent = next(edge for edge in itertools.combinations(range(7, 0, -1), 2) if edge not in edges)
    assert ending(spec, answer=str([absent, *edges[1:]])) == "wrong"


def run_program(secret):
    x = 1
    for letter in secret.split()[-1]:
        x = {"A": 2 * x, "B": 3 * x + 1, "C": 5 * x + 3}[letter]
    return x % 997


def sum_over_pairs(secret):
    return sum(min(pair) ** 2 * max(pair) for pair in pairs(secret))


@pytest.mark.parametrize("level", [6, 10])
@pytest.mark.parametrize(("name", "derive"), [("pairing", sum_over_pairs), ("orbit", run_program)])
def test_the_number_that_the_rules_define_wins_and_another_does_not(name, derive, level):
    for spec in specs(name, level, 3):
        value = derive(secret_of(spec))
        assert (ending(spec, answer=value), ending(spec, answer=abs(value - 1))) == ("solved", "wrong")


def test_any_square_root_is_accepted_and_a_changed_certificate_is_not():
    def written(images):
        return "".join(str(tuple(point + 1 for point in cycle)) for cycle in Permutation(images).cyclic_form) or "()"

    everything = np.array(list(itertools.permutations(range(kind_of("square_root", 6).size))))
    squares, verdicts = np.take_along_axis(everything, everything, axis=1), set()
    for spec in specs("square_root", count=8):
        s = [image - 1 for image in numbers(secret_of(spec))]
        roots = everything[(squares == s).all(axis=1)].tolist()
        verdict, opposite = ("true", "false") if roots else ("false", "true")
        verdicts.add(verdict)
        for proof in roots or [s]:
            assert ending(spec, verdict=verdict, certificate=written(proof)) == "solved"
        changed = next(c for n in range(1, len(s)) if (c := [*proof[n:], *proof[:n]]) not in roots)
        assert ending(spec, verdict=verdict, certificate=written(changed)) == "wrong"
        assert ending(spec, verdict=opposite, certificate=written(s)) == "wrong"
    assert verdicts == {"true", "false"}


def stated_graphs(kind):
    g = pairs(kind.rules.partition("The graph H")[0])
    return {"true": g, "false": [(1, 3) if edge == (1, 2) else edge for edge in g]}


def isomorphisms(source, target, size, f=()):
    """By backtracking, each as the list f(1), f(2), ..."""
    if len(f) == size:
        yield list(f)
    for image in set(range(1, size + 1)) - set(f):
        images = (tuple(sorted((earlier, image))) for earlier in f)
        if all(((a, len(f) + 1) in source) == (edge in target) for a, edge in enumerate(images, 1)):
            yield from isomorphisms(source, target, size, (*f, image))


@pytest.mark.parametrize("level", LEVELS)
def test_a_searched_isomorphism_is_accepted_and_a_changed_one_is_not(level):
    kind, rng, verdicts = kind_of("isomorphism", level), random.Random(0), set()
    for spec in specs("isomorphism", level, 6):
        hidden = set(pairs(secret_of(spec)))
        found = {v: list(isomorphisms(set(edges), hidden, kind.size)) for v, edges in stated_graphs(kind).items()}
        # One map in all: the two graphs differ, and neither has a symmetry.
        ((verdict, f),) = [(verdict, f) for verdict, maps in found.items() for f in maps]
        verdicts.add(verdict)
        assert ending(spec, verdict=verdict, certificate=f) == "solved"
        assert ending(spec, verdict="false" if verdict == "true" else "true", certificate=f) == "wrong"
        a, b = rng.sample(range(kind.size), 2)
        f[a], f[b] = f[b], f[a]
        assert ending(spec, verdict=verdict, certificate=f) == "wrong"
    assert verdicts == {"true", "false"}


@pytest.mark.parametrize(
    ("name", "action", "reason"),
    [
        ("ring", probe("1 2 3 4", "1 1 2 3"), "experiment 2. List exactly 4 different numbers"),
        ("ring", probe("1 2 3 four"), "exactly 4 different numbers"),
        ("ring", probe(), "one or more"),
        ("ring", Action("probe", {"experiments": ["1 2 3 4"], "thresholds": [1, 2]}), "as many thresholds"),
        ("ring", Action("submit", {"answer": [1, 2]}), "exactly 9 different numbers"),
        ("tree", probe("1 2"), "exactly 3 different numbers"),
        ("tree", Action("submit", {"answer": "1-2, 2-1, 3-4, 4-5, 5-6, 6-7"}), "6 different edges"),
        ("tree", Action("submit", {"answer": "1-2, 2-3, 3-4, 4-5, 5-6, 6-9"}), "6 different edges"),
        ("pairing", probe("1 2"), "exactly 14 different numbers"),
        ("orbit", probe("A^4B^4C^4"), "Write out"),
        ("orbit", probe("AAAAABBBCCCC"), "exactly 4 A's"),
        ("square_root", probe("0 1 2 3 4 5 6 7"), "from 1 to 8"),
        ("square_root", Action("submit", {"verdict": "true", "certificate": "[2, 1, 3, 4, 5, 6]"}), "round brackets"),
        ("square_root", Action("submit", {"verdict": "true", "certificate": "(1 2)(2 3)"}), "at most once"),
        ("isomorphism", Action("submit", {"verdict": "true", "certificate": [1] * 7}), "exactly 7 different numbers"),
    ],
)
def test_a_malformed_action_is_free_and_says_why(name, action, reason):
    episode = after(specs(name)[0], action)
    assert not episode.turns
    assert reason in episode.rejections[0].reason


@pytest.mark.parametrize("name", KINDS)
def test_the_contract(name):
    assert anyio.run(check_environment, ComparisonJudge, specs(name)[0]) == []


@pytest.mark.parametrize("player", ["random", "shortcut"])
@pytest.mark.parametrize("name", KINDS)
def test_the_baselines_play_legally(name, player):
    episode = play(specs(name)[0], player)
    assert not episode.rejections
    assert sum(turn.cost for turn in episode.turns) == episode.brief.budget
