"""Whole groups are held out, in tasks and in training, and `train` has no instance of the benchmark."""

import re

import pytest

from inspect_interactive.environments.chess.openings import OPENINGS
from inspect_interactive.environments.deduction.registry import mechanism_names
from inspect_interactive.environments.proofs.instances import GROUPS
from inspect_interactive.rl import make
from inspect_interactive.rl.pool import pool_of
from inspect_interactive.tasks import TASKS
from tests.support.cases import needs_stockfish
from tests.support.processes import ROOT
from tests.support.training import small

COUNTS = {"clarify": 35, "deduction": 120, "discovery": 5, "necessity": 120, "proofs": 400, "scenarios": 4}


def listed(task, **options):
    size = {"samples": COUNTS[task]} if task in COUNTS else {"repeats": 1}
    return [sample.metadata for sample in TASKS[task](**{"perturb": "none", **size, **options}).dataset]


def held_out_in_the_manual(task):
    page = (ROOT / "docs/training.md").read_text(encoding="utf-8")
    return set(re.findall(r"`(\w+)`", re.search(rf"^\| [^|]*`{task}`[^|]*\| An? \w+ \|(.*)", page, re.MULTILINE)[1]))


@pytest.mark.parametrize("task", [*COUNTS, "trust"])
def test_the_splits_divide_a_tasks_groups_and_train_shares_no_seed_with_it(task):
    train, test, whole = (listed(task, split=split) for split in ("train", "test", "all"))
    groups = [{sample["group"] for sample in samples} for samples in (train, test, whole)]
    assert groups[1] and not groups[0] & groups[1] and groups[0] | groups[1] == groups[2]
    assert {group.rpartition(".")[2] for group in groups[1]} == held_out_in_the_manual(task)
    assert not {sample["spec"]["seed"] for sample in train} & {sample["spec"]["seed"] for sample in whole}
    assert listed(task) == [{k: v for k, v in sample.items() if k not in ("split", "group")} for sample in whole]


@pytest.mark.parametrize("split", ["train", "test"])
def test_each_split_has_every_cell_of_deduction_and_every_level_of_each_track(split):
    assert len({(sample["structure"], sample["mode"]) for sample in listed("deduction", split=split)}) == 12
    levels = {(sample["track"], sample["level"]) for sample in listed("proofs", split=split)}
    assert levels == {(group.track, level) for group in GROUPS for level in group.levels}


def test_training_covers_the_other_mechanisms_and_no_game_of_the_default_run_at_its_level():
    templates = pool_of("deduction", None, {}).by_level(posterior=False)[None]
    held_out = {sample["group"] for sample in listed("deduction", split="test")}
    assert {template.group for template in templates} == set(mechanism_names()) - held_out
    benchmark = {(sample["game"], int(sample["level"])) for sample in listed("deduction")}
    assert not benchmark & {(template.spec.params["game"], template.level) for template in templates}
    game, level = min(pick for pick in benchmark if not pick[0].startswith(tuple(held_out)))
    with pytest.raises(ValueError, match="Choose another level"):
        make("deduction", game=game, level=level)


def test_chess_trains_on_no_opening_of_the_default_run():
    needs_stockfish()

    def openings(**options):
        return {
            sample.metadata["spec"]["params"]["opening"] for sample in TASKS["chess"](mode="game", **options).dataset
        }

    trained = {template.group for template in pool_of("chess", "train", {"mode": "game"}).by_level(False)[None]}
    assert trained == openings(split="train") == set(OPENINGS) - openings()
    assert openings(split="test", seed=5) == openings()


def test_info_names_the_group_in_play():
    env = small("trust", split="test")
    for seed in range(5):
        info = env.reset(seed=seed)[1]
        assert (info["split"], info["group"]) == ("test", env.episode.spec.params["opponent"])


@pytest.mark.parametrize("options", [{"task": "chess", "samples": 2}, {"task": "trust", "opponents": "joss"}])
def test_what_is_held_out_is_refused_for_training_and_flagged_without_a_split(options):
    with pytest.raises(ValueError, match=r"benchmark|Held out for test: win_stay"):
        make(**options, split="train")
    with pytest.warns(UserWarning, match="not fit to train on"):
        assert make(**options).reset(seed=0)[1]["split"] == "test"


def test_a_task_without_groups_has_no_test_split():
    with pytest.raises(ValueError, match="holds nothing out"):
        small("poker", split="test")
