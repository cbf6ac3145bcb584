"""Choosing the public clues. The secret is drawn afterwards, so every world that fits them is equally likely."""

import operator
import random
from collections.abc import Sequence
from functools import reduce

from .claims import Worlds
from .puzzle import Clue, Puzzle

# By level: the fewest and most worlds that the clues leave, and the number of questions.
TERMS = {1: (12, 16, 6), 2: (26, 32, 5), 3: (48, 60, 6), 4: (54, 64, 6), 5: (108, 128, 7)}
_POOL = 120
_ROUNDS = 120


def choose_clues(puzzle: Puzzle, level: int, rng: random.Random) -> list[Clue]:
    """Clues that leave the level's number of worlds, and above level 1 make single variables poor questions."""
    fewest, most, questions = TERMS[level]
    pool: dict[Worlds, Clue] = {}
    best: list[Worlds] = []
    best_share = 1.0
    rounds = 0
    while not best or (level > 1 and rounds < _ROUNDS):
        if not best:
            pool = {puzzle.where(clue.claim): clue for clue in (puzzle.clue(rng) for _ in range(_POOL))}
        rounds += 1
        chosen = rng.sample(best, max(0, len(best) - rng.randint(1, 3)))
        left = reduce(operator.and_, chosen, puzzle.everything)
        for candidate in rng.sample(list(pool), len(pool)):
            narrowed = left & candidate
            if narrowed != left and (count := narrowed.bit_count()) >= fewest:
                chosen.append(candidate)
                left = narrowed
                if count <= most:
                    share = _told_apart((1 << count) - 1, puzzle.variables_among(left), questions) / count
                    if share <= best_share:
                        best, best_share = chosen, share
                    break
    return [pool[worlds] for worlds in _without_redundant(best, puzzle.everything)]


def _told_apart(worlds: Worlds, variables: Sequence[Worlds], questions: int) -> int:
    """In how many of the worlds a player wins who asks about each open variable in turn, then guesses."""
    if questions:
        for index, variable in enumerate(variables):
            yes = worlds & variable
            if yes and yes != worlds:
                rest = variables[index + 1 :]
                return _told_apart(yes, rest, questions - 1) + _told_apart(worlds ^ yes, rest, questions - 1)
    return 1


def _without_redundant(clues: list[Worlds], everything: Worlds) -> list[Worlds]:
    left = reduce(operator.and_, clues)
    for clue in list(clues):
        others = [other for other in clues if other != clue]
        if reduce(operator.and_, others, everything) == left:
            clues = others
    return clues
