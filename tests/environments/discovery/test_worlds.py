"""What every world must do, and each one's semantics on boxes worked out by hand."""

import itertools
import random

import numpy as np
import pytest

from inspect_interactive.core import Rejected
from inspect_interactive.environments.discovery.automaton import Automaton
from inspect_interactive.environments.discovery.generator import generate, settling_experiments
from inspect_interactive.environments.discovery.instances import HIGHEST_LEVEL
from inspect_interactive.environments.discovery.worlds import NAMES, world_class
from inspect_interactive.environments.discovery.worlds.vault.search import fitting_levers


def drawn(name, level, seed=0):
    return generate(world_class(name), level, random.Random(seed), random.Random(-seed - 1))


def world_at(name, level):
    return world_class(name).at(level, random.Random(0))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("level", [1, 7, HIGHEST_LEVEL])
def test_the_written_secret_behaves_as_the_fast_prediction_says(name, level):
    world, secret = drawn(name, level)
    rng = random.Random(1)
    inputs = world.from_fresh((), [world.random_input(rng) for _ in range(30)])
    model = world.read(world.write(secret))
    readings = [model.run(text) for text in inputs]
    assert world.predict(np.array([secret]), inputs)[0].tolist() == readings
    assert 1 < len(set(readings)) <= world.readings
    assert len(world.write(secret)) < 4000


@pytest.mark.parametrize("name", NAMES)
def test_each_level_holds_at_least_the_bits_of_the_one_below(name):
    bits = [world_at(name, level).bits for level in range(1, HIGHEST_LEVEL + 1)]
    assert bits == sorted(bits) and bits[-1] > 4 * bits[0]


@pytest.mark.parametrize("name", NAMES)
def test_a_difference_is_a_real_one_and_none_means_none(name):
    world, secret = drawn(name, 3)
    truth, rng = world.model(secret), random.Random(2)
    probes = [world.exam_input(rng) for _ in range(200)]
    rivals = world.rivals(secret)
    differs = (world.predict(rivals, probes) != world.predict(np.array([secret]), probes)).any(axis=1)
    assert differs.any() and truth.difference(world.read(world.write(secret))) is None
    for rival, seen_to_differ in zip(map(world.model, rivals), differs, strict=True):
        text = truth.difference(rival)
        assert not seen_to_differ if text is None else truth.run(text) != rival.run(text)


@pytest.mark.parametrize("name", NAMES)
def test_the_budget_can_rule_out_every_rival_that_differs_in_one_part(name):
    world, secret = drawn(name, 6)
    truth, inputs = world.model(secret), settling_experiments(world, secret, random.Random(3))
    trials = list(zip(inputs, map(truth.run, world.from_fresh((), inputs)), strict=True))
    rivals = world.rivals(secret)
    assert len(inputs) <= world.budget
    assert all(truth.difference(world.model(rival)) is None for rival in rivals[world.misfit(rivals, trials) == 0])


@pytest.mark.parametrize("name", ["program", "registers", "vault"])
def test_no_step_can_be_left_out(name):
    for seed in range(3):
        world, secret = drawn(name, 8, seed)
        probes = [world.random_input(random.Random(probe)) for probe in range(100)]
        readings = world.predict(np.vstack([secret, np.where(np.eye(len(secret)), -1, secret)]), probes)
        assert (readings[1:] != readings[0]).mean(axis=1).min() > 0.05


@pytest.mark.parametrize("name", ["network", "program", "registers", "vault"])
def test_the_vocabulary_is_drawn_afresh(name):
    assert set(drawn(name, 8, 0)[0].vocabulary) != set(drawn(name, 8, 1)[0].vocabulary)


def test_a_world_without_fair_secrets_is_an_error_and_no_endless_loop():
    class Barren(world_class("machine")):
        def draw(self, rng):
            return None

    with pytest.raises(RuntimeError, match="No fair secret was found for Barren at level 2"):
        generate(Barren, 2, random.Random(0), random.Random(1))


def test_program_steps_by_hand():
    world = world_at("program", 1)
    model = world.read("X, y = y, x - 4\nif y > z: x = x*y + max(z, 1);")
    # 321: x, y = 2, 6; then x = 2*6 + 1 = 13, stored as 6. 443: x, y = 4, 0, and the condition fails.
    # 530: x, y = 3, 1; then x = 4. 012: x, y = 1, 3; then x = 5. 023: x, y = 2, 3, and the condition fails.
    assert [world.say(model.run(text)) for text in ("321", "443", "530", "012", "023")] == [
        "no",
        "yes",
        "yes",
        "yes",
        "no",
    ]


def test_a_short_name_means_its_step_and_only_where_the_vocabulary_is_stated():
    world = world_at("registers", 2)
    first, second, third = world.vocabulary[:3]
    assert world.read("b: s3\na: s1, s2") == world.read(f"a: {first}; {second}; b: {third}")
    with pytest.raises(Rejected, match="s1 is not a step"):
        type(world)((), world.lengths, world.registers, world.listed).read("a: s1; b: s2")


def test_registers_by_hand():
    model = world_at("registers", 1).read("a: y = y + 1; b: x = x + y")
    assert [model.run(word) for word in ("-", "b", "ab", "aab", "abab", "aaab")] == [0, 0, 1, 2, 0, 0]


def test_a_larger_machine_that_behaves_the_same_is_right():
    world = world_at("machine", 1)
    small = world.read("q0: red, a->q1, b->q0; q1: blue, a->q0, b->q1")
    large = world.read("S: Red a→1 b→2\n1: blue, b->1, a->2\n2: red, a->1, b->S\n")
    assert small.difference(large) is None and large.size() == 2


def test_a_difference_is_found_however_deep_it_lies():
    def counter(length):
        return Automaton([[*range(1, length), 0], [0] * length], [0] * (length - 1) + [1])

    assert counter(40).difference(counter(41)) == "a" * 39


def test_forcing_a_lamp_tells_a_cause_from_a_shared_cause():
    world = world_at("network", 1)
    caused, shared = (world.read(f"p = s1 and s2; q = {q} xor s3") for q in ("p", "(s1 and s2)"))
    assert all(caused.run("".join(bits)) == shared.run("".join(bits)) for bits in itertools.product("01", repeat=3))
    assert caused.difference(shared) == "000 p=1"
    assert world.say(caused.run("000 p=1")) == "p=1 q=1"


def test_readings_are_wrong_as_often_as_stated():
    world, rng = world_at("network", 1), random.Random(0)
    assert sum(world.observe(0, rng).bit_count() for _ in range(10_000)) / 20_000 == pytest.approx(0.04, abs=0.005)


def test_levers_and_pins_by_hand():
    model = world_at("vault", 1).read("a: (1 2 3 4); b: (1 2)(2, 3)")

    def held(controls):
        return (model.after(controls).held[0] + 1).tolist()

    assert [held("a"), held("b"), held("p2 a"), held("p2 p3 a")] == [
        [4, 1, 2, 3],
        [2, 3, 1, 4],
        [4, 2, 1, 3],
        [4, 2, 3, 1],
    ]
    assert [model.run("a"), model.run("b")] == [1, 0]


@pytest.mark.parametrize("level", [1, 3, 5, 8])
def test_only_the_true_levers_give_the_true_readings(level):
    """So pulls alone decide whether a model is right, and no player has to risk a pin to find out."""
    for seed in range(3):
        world, secret = drawn("vault", level, seed)
        truth, rng = world.model(secret), random.Random(seed)
        inputs = ["a"] * 12 + [world.random_input(rng) for _ in range(80)]
        trials = list(zip(inputs, world.predict(np.array([secret]), world.from_fresh((), inputs))[0], strict=True))
        every = np.array(list(itertools.permutations(range(world.size))))
        assert every[fitting_levers(every, every, world.width, trials)].tolist() == [np.array(truth.effects).tolist()]


def test_the_goal_can_be_reached_from_anywhere_until_a_wrong_pin_is_set():
    world, secret = drawn("vault", 9)
    truth, rng = world.model(secret), random.Random(0)
    for _ in range(5):
        inputs = [world.random_input(rng) for _ in range(3)]
        assert world.plan_fault(truth, inputs, world.plan(truth, inputs)) is None
    wrong = next(slot for slot, marble in enumerate(world.goal) if slot != marble)
    pinned = [f"p{wrong + 1}"]
    assert world.plan_fault(truth, pinned, world.plan(truth, pinned))


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("program", "__import__('os').system('true')", "does not follow the notation"),
        ("program", "x = " + "-" * 3000 + "y", "operations deep"),
        ("program", "x = 999999*999999*999999", "passes 1,000,000,000"),
        ("program", "x = y % 0", "remainder by 0"),
        ("program", "x = " + "9" * 3000, "does not follow the notation"),
        ("program", "x = k", "k has no value"),
        ("program", "x, x = 1, 2", "different variables"),
        ("program", "x = pow(y, 2)", "no function pow"),
        ("registers", "a: x = 1", "each of these labels once"),
        ("registers", "x = 1", "begin with a label"),
        ("machine", "q0: red, a->q0, b->q9", "q9 has no row"),
        ("machine", "q0: pink, a->q0, b->q0", "needs red, green or blue"),
        ("machine", ";", "one row for each state"),
        ("network", "p = s1", "does not define q"),
        ("network", "s1 = 1; p = s1; q = p", "a switch never"),
        ("network", "p = g1(s1); q = p", "three causes"),
        ("vault", "a: (1 9); b: (1 2)", "different slots from 1 to 4"),
    ],
)
def test_a_bad_model_is_rejected_with_its_cause(name, text, reason):
    with pytest.raises(Rejected, match=reason):
        world_at(name, 1).read(text)


@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_model_is_read_or_rejected_and_never_an_error(name):
    (world, secret), rng = drawn(name, 4), random.Random(0)
    truth, text, rejected = world.model(secret), world.write(secret), 0
    for _ in range(150):
        cut, other = rng.randrange(len(text)), rng.randrange(len(text))
        try:
            truth.difference(
                world.read(text[:cut] + text[other : other + rng.randrange(4)] + text[cut + rng.randrange(4) :])
            )
        except Rejected:
            rejected += 1
    assert 0 < rejected < 150
