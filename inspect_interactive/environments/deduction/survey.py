"""Plays the reference against every secret of a small game. Run it to bring `budgets.json` up to date."""

from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice

import numpy as np

from ...core.belief import Codes
from .budgets import STORED_LEVELS, Calibration, Calibrations, stale_mechanisms, store
from .calibration import calibrated_budget
from .game import DeductionGame, load_game
from .registry import games_of, load_mechanism
from .search import best_move
from .telling import ANSWER_COST

_MOST_SURVEYED = 1500
_MOST_WITNESSES = 48


def survey(game: DeductionGame) -> Calibration:
    """Follows the reference down every branch of replies."""
    budget, overruns = calibrated_budget(game), list[int]()
    if len(game.rows) > _MOST_SURVEYED:
        return Calibration(budget, None)
    branches = [(game.rows, budget - ANSWER_COST)]
    while branches:
        rows, left = branches.pop()
        if left >= 0 and (game.settled(rows) or _cannot_overrun(game, rows, left)):
            continue
        move = best_move(game, rows, game.entry.menu) if left > 0 else None
        if move is None:
            overruns += rows.tolist()
            continue
        replies = game.column(move, rows)
        branches += [(rows[replies == code], left - game.probes[move.probe].cost) for code in np.unique(replies)]
    return Calibration(budget, sorted(overruns))


def _cannot_overrun(game: DeductionGame, rows: Codes, left: int) -> bool:
    """While a move of the stock tells two rows apart, the search finds some move that rules out at least one."""
    if (len(rows) - 1) * max(probe.cost for probe in game.probes.values()) > left:
        return False
    answers, told = game.answers[rows].tolist(), [tuple[int, ...]()] * len(rows)
    for move in islice(chain.from_iterable(game.stock(probe)[0] for probe in game.probes), _MOST_WITNESSES):
        told = [(*codes, code) for codes, code in zip(told, game.column(move, rows).tolist(), strict=True)]
        if len(set(told)) == len(set(zip(told, answers, strict=True))):
            return True
    return False


def _survey_mechanism(name: str) -> tuple[str, Calibrations]:
    variants = range(load_mechanism(name).variants)
    return name, {
        entry.id: [[survey(load_game(entry.id, level, variant)) for variant in variants] for level in STORED_LEVELS]
        for entry in games_of(name)
    }


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        store(pool.map(_survey_mechanism, stale_mechanisms()))
