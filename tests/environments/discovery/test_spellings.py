"""Other spellings of an answer mean the same. One that could mean two things is rejected, and never guessed at."""

import random
import tracemalloc

import anyio
import pytest

from inspect_interactive.core import Action, Rejected
from inspect_interactive.core.session import Session
from inspect_interactive.environments.discovery.environment import Discovery
from inspect_interactive.environments.discovery.instances import HIGHEST_LEVEL, discovery_instances
from inspect_interactive.environments.discovery.worlds import world_class

_MACHINE = "q0: red, a->q1, b->q0; q1: blue, a->q0, b->q1"


def world_at(name, level=1):
    return world_class(name).at(level, random.Random(0))


@pytest.mark.parametrize(
    ("name", "stated", "other"),
    [
        ("network", "p = s1 and not s2 or s3; q = p", "p = s1 && !s2 || s3; q = p"),
        ("network", "p = s1 and not s2 xor s3; q = p or s1", "p = s1 ∧ ¬s2 ⊕ s3.\nq = p ∨ s1."),
        ("network", "p = s1 or s2 xor s3 and not s1; q = p", "p = s1 | s2 ^ s3 & ~s1; q = p"),
        ("network", "p = (s1 and s2) xor s3; q = 1", "p = (s1 and s2) ^ s3; q = True"),
        ("network", "p = s1 xor s2; q = p", "p = s1 + s2 mod 2; q = p"),
        ("network", "p = s1 and s2; q = p", "h = s1; p = 100*h + 100*s2 == 200; q = p"),
        ("program", "if y == 2 and z != 1 then x = x + y", "if y = 2 && z != 1 then x = x + y mod 7"),
        ("program", "if (x + y) % 2 == 0 then x = z", "if (x + y) mod 2 == 0: x = z"),
        ("program", "if not y > z then x = z", "if !(y > z) then x = z"),
        ("registers", "a: s1; s2; b: s3", "A: s1, s2, B: s3."),
        ("machine", _MACHINE, "ε: red, a: 1', b: ε.\n1': blue, a = ε, b = 1'."),
        ("machine", _MACHINE, "-: red, a->a, b->-; a: blue, a->-, b->a"),
        ("vault", "a: (1 2); (2 4 3); s1; b:", "a: (1, 2), (2→4→3), s1, b: ()"),
    ],
)
def test_another_spelling_means_the_same(name, stated, other):
    world = world_at(name)
    assert world.read(stated).difference(world.read(other)) is None


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("network", "p = s1*s2 + s3; q = p", "p must always be 0 or 1"),
        ("network", "h = s1 + s2 + s3; p = h >= 2; q = p", "h must always be 0 or 1"),
        ("network", "p = g1(s1 + s2, s2, s3); q = p", "cause must always be 0 or 1"),
        ("network", "p = s1 and s2 ^ s3; q = p", "does not follow the notation"),
        ("program", "x = y^2", "0 and 1 only"),
        ("program", "if x & 1 then y = 0", "0 and 1 only"),
        ("program", "if !x == 1 then y = 0", "0 and 1 only"),
        ("program", "if x + y mod 2 == 0 then x = z", "brackets"),
        ("program", "x = x + y mod 2", "brackets"),
        ("program", "if y > z then x = 1 and y = 2", "does not follow the notation"),
    ],
)
def test_a_spelling_with_two_meanings_is_rejected(name, text, reason):
    with pytest.raises(Rejected, match=reason):
        world_at(name).read(text)


@pytest.mark.parametrize(
    ("name", "text", "standard"),
    [
        ("program", "[0, 1, 2]", "012"),
        ("program", "(0, 1, 2).", "012"),
        ("network", "[0, 1, 1]", "011"),
        ("machine", '["a", "b"]', "ab"),
        ("vault", '["ab", "P3", "a"].', "ab p3 a"),
    ],
)
def test_an_experiment_may_come_as_a_list(name, text, standard):
    assert world_at(name).read_input(text) == standard


@pytest.mark.parametrize(("given", "recorded"), [("90%", 0.9), (99.5, 0.995), (1, 0.01), (0, 0), (0.9, None)])
def test_a_probability_is_never_scored_as_a_percentage(given, recorded):
    async def submitted():
        session = await Session.open(Discovery, discovery_instances("machine", 1, "stated", 1, 0)[0].spec)
        await session.act(Action("submit", {"model": session.environment.secret, "confidence": given}))
        return session.episode

    episode = anyio.run(submitted)
    assert episode.outcome.facts.get("confidence") == recorded
    assert episode.ending == (None if recorded is None else "solved")


def test_the_longest_answer_to_the_largest_network_takes_little_memory():
    world = world_at("network", HIGHEST_LEVEL)
    lamps = "".join(f"{lamp}=s1;" for lamp in world.lamps)
    tracemalloc.start()
    try:
        world.read(f"{lamps}z=max({'-p,' * 1300}p)")
        world.read(lamps + "".join(f"n{number}=p;" for number in range(580)))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 50e6
