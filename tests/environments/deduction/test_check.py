"""The checks catch what they are there to catch. Each test plants one fault in a copy of a sound mechanism."""

import itertools
import random
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from inspect_interactive.environments.deduction import registry
from inspect_interactive.environments.deduction.calibration import draw_secret
from inspect_interactive.environments.deduction.check import __main__ as authoring
from inspect_interactive.environments.deduction.check import check_game
from inspect_interactive.environments.deduction.fingerprint import partition_print, twins
from inspect_interactive.environments.deduction.game import load_game
from inspect_interactive.environments.deduction.mechanisms.set.group_tests import MECHANISM
from inspect_interactive.environments.deduction.model import one_of

NUMBERS = itertools.count()


@pytest.fixture
def plant(monkeypatch):
    def planted(probe=None, goal=None, world=None):
        def build(level, rng):
            sound = MECHANISM.build(level, rng)
            probes = {"any": replace(sound.probes["any"], **probe or {})}
            goals = {"all": replace(sound.goals["all"], **goal or {})}
            return replace(sound, probes=probes, goals=goals, **world(sound) if world else {})

        name = f"set.planted_{next(NUMBERS)}"
        module = SimpleNamespace(MECHANISM=replace(MECHANISM, build=build, games=["any.all"]))
        monkeypatch.setitem(sys.modules, f"{registry.__package__}.mechanisms.{name}", module)
        monkeypatch.setattr(registry, "mechanism_names", lambda: ["set.group_tests", name])
        return f"{name}.any.all"

    return planted


@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        ({"probe": {"scalar": lambda row, group: any(row[item] for item in group[1:])}}, "two forms of any"),
        ({"goal": {"scalar": lambda row: (0, 1, 2)}}, "two forms of the goal"),
        ({"probe": {"vector": lambda table, group: table[:, 0], "scalar": lambda row, group: row[0]}}, "No probe"),
        ({"world": lambda sound: {"table": sound.table[:4]}}, "blind guess wins 25%"),
        ({"world": lambda sound: {"table": sound.table[[0, *range(56)]]}}, "a hypothesis twice"),
        ({"probe": {"description": "Ask about {items}, as many tokens as you like."}}, "'tokens' survives"),
        ({"probe": {"reply": one_of("No.", "Yes.")}}, "is not renamed"),
        ({"probe": {"reply": one_of("{Marked}.", "{Marked}.")}}, "have the same words"),
        ({"probe": {"description": "Ask about {thing}."}}, "names no term"),
    ],
)
def test_a_planted_fault_is_found(plant, fault, problem):
    assert problem in " ".join(check_game(plant(**fault), 1).problems)


def test_a_secret_that_no_probe_reveals_is_reported_and_never_drawn(plant):
    # Tokens 13 and 14 cannot be tested, so a set with just one of them stays open.
    game = load_game(plant(probe={"only_if": (lambda group: max(group) < 12, "Not the last two {items}.")}), 3)
    game.memo["budget"] = 40
    drawn = [game.hypothesis(draw_secret(game, random.Random(seed))) for seed in range(12)]
    assert all(row[12] == row[13] for row in drawn)
    assert "no probe was found" in " ".join(check_game(game.entry.id, 3, secrets=12).problems)


def test_a_relabelled_twin_is_caught(plant):
    twin = plant(
        probe={"vector": lambda table, group: 7 * (table[:, [-1 - item for item in group]].sum(axis=1) == 0)},
        goal={"vector": lambda table: 1 - table},
        world=lambda sound: {"table": np.random.default_rng(0).permutation(sound.table)},
    )
    assert twins(["set.group_tests.any.all", "set.group_tests.two.all", twin]) == [("set.group_tests.any.all", twin)]


@pytest.mark.parametrize("seed", range(20))
def test_a_print_ignores_labels_and_nothing_else(seed):
    rng = np.random.default_rng(seed)
    columns, answers = rng.integers(3, size=(6, 30)), rng.integers(5, size=30)
    order = rng.permutation(30)
    relabelled = np.array([rng.permutation(9)[column][order] - 4 for column in rng.permutation([*columns, columns[0]])])
    assert partition_print(relabelled, 50 - answers[order]) == partition_print(columns, answers)
    assert partition_print(columns[1:], answers) != partition_print(columns, answers)
    assert partition_print(columns, answers[order]) != partition_print(columns, answers)


def test_the_command_is_not_stopped_by_another_broken_file(monkeypatch):
    monkeypatch.setattr(authoring, "mechanism_names", lambda: ["set.group_tests", "set.unfinished"])
    result = CliRunner().invoke(authoring.main, ["set.group_tests.range", "--levels", "1", "--all-twins"])
    assert result.exit_code == 0
    assert "Skipped set.unfinished" in result.output
    assert "3 of 3 games sound, 0 twins" in result.output
