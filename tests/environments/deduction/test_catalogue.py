"""These cover each new mechanism by themselves."""

import itertools
import json
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

from inspect_interactive.core.seeds import stream
from inspect_interactive.environments.deduction import catalogue
from inspect_interactive.environments.deduction.catalogue import catalogue_rows
from inspect_interactive.environments.deduction.check import check_game
from inspect_interactive.environments.deduction.environment import Deduction
from inspect_interactive.environments.deduction.fingerprint import fingerprint, twins
from inspect_interactive.environments.deduction.model import MODES, STRUCTURES
from inspect_interactive.environments.deduction.registry import all_games, games_of, load_mechanism, mechanism_names
from tests.support.running import play


@pytest.mark.parametrize("name", mechanism_names())
def test_every_game_is_sound_at_level_one(name):
    for index, entry in enumerate(games_of(name)):
        report = check_game(entry.id, 1, secrets=1, variant=index % load_mechanism(name).variants)
        assert report.problems == [], entry.id
        assert 1 < report.reference_turns <= report.budget


@pytest.mark.parametrize("name", mechanism_names())
def test_the_reference_wins_a_sampled_game_in_a_domain_and_after_a_false_reply(name):
    spec = Deduction.make_spec(name, game=stream(name).choice(games_of(name)).id, level=2)
    clean, told, revised = (play(replace(spec, condition=c)) for c in ("clean", "isomorphic", "revision"))
    assert clean.ending == told.ending == revised.ending == "solved"
    assert [turn.observation.data for turn in told.turns] == [turn.observation.data for turn in clean.turns]
    assert told.brief.budget == clean.brief.budget
    assert all(a.shown != b.shown for a, b in zip(told.turns[:-1], clean.turns, strict=False))


def test_a_sample_of_the_higher_levels_is_sound_and_defeats_guessing():
    rng, games = stream("higher levels"), all_games()
    reports = {
        (entry.id, level): check_game(entry.id, level, 4, rng.randrange(load_mechanism(entry.mechanism).variants))
        for entry, level in zip(rng.sample(games, 40), itertools.cycle((2, 3, 4, 5)))
    }
    assert {key: report.problems for key, report in reports.items() if report.problems} == {}
    assert fmean(report.random_win_rate for (_, level), report in reports.items() if level >= 3) < 0.5
    assert fmean(report.blind_win_rate for report in reports.values()) <= 0.05
    assert fmean(report.redraw_rate for report in reports.values()) <= 0.05


def test_no_game_has_a_twin():
    rows = catalogue_rows()
    assert twins(row["id"] for row in rows) == []
    assert len({row["fingerprint"] for row in rows}) == len({row["id"] for row in rows}) == len(rows)
    assert set(rows[0]) == {"id", "structure", "mode", "mechanism", "fingerprint"}


def test_the_stored_fingerprints_are_current():
    stored = json.loads(Path(catalogue.__file__).with_name("fingerprints.json").read_text(encoding="utf-8"))
    assert stored == {entry.id: fingerprint(entry.id) for entry in all_games()}, f"Run python -m {catalogue.__name__}"


def test_the_catalogue_covers_every_cell():
    games = all_games()
    assert len(games) >= 480
    assert len(mechanism_names()) >= 60
    for cell in itertools.product(STRUCTURES, MODES):
        mechanisms = [entry.mechanism for entry in games if (entry.structure, entry.mode) == cell]
        assert len(mechanisms) >= 20, cell
        assert len(set(mechanisms)) >= 4, cell
