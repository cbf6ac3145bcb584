"""What is stored of a game's calibration is what would be worked out."""

import random

from inspect_interactive.environments.deduction import budgets
from inspect_interactive.environments.deduction.calibration import calibrated_budget, reference_overruns
from inspect_interactive.environments.deduction.game import load_game
from inspect_interactive.environments.deduction.registry import all_games, load_mechanism
from inspect_interactive.environments.deduction.survey import survey

STALE = "Delete budgets.json, and run: python -m inspect_interactive.environments.deduction.survey"


def stored_games(levels):
    """Each game once, in a shuffled order."""
    rng = random.Random(0)
    for entry in rng.sample(all_games(), len(all_games())):
        game = load_game(entry.id, rng.choice(levels), rng.randrange(load_mechanism(entry.mechanism).variants))
        if stored := budgets.stored_calibration(game):
            yield game, stored


def test_a_stored_calibration_is_that_of_the_present_reference():
    games = stored_games((1, 2, 3))
    for _ in range(16):
        game, stored = next(games)
        assert stored.budget == calibrated_budget(game), STALE
        if stored.overruns is not None:
            for secret in (0, len(game.rows) // 2, *stored.overruns[:3]):
                assert (secret in stored.overruns) == reference_overruns(game, secret), STALE


def test_the_survey_finds_every_secret_on_which_the_reference_overruns():
    game, stored = next(pair for pair in stored_games((1, 2)) if pair[1].overruns)
    played = [secret for secret in game.rows.tolist() if reference_overruns(game, secret)]
    assert survey(game) == stored == (calibrated_budget(game), played)


def test_a_changed_mechanism_has_no_stored_calibration(monkeypatch):
    mechanism = next(stored_games((1,)))[0].entry.mechanism
    assert budgets._current.__wrapped__(mechanism)
    monkeypatch.setattr(budgets, "_source_hash", lambda mechanism: "edited")
    assert not budgets._current.__wrapped__(mechanism)
