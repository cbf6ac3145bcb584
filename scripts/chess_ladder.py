"""Rate the rungs of the chess ladder: python scripts/chess_ladder.py [OPENINGS]

Each rung plays the next one from every opening with both colours, under the task's default rules. A step's size is
the Elo difference that its score implies, and the ratings add up from the random mover's 0.
"""

import argparse
import math
from itertools import pairwise

import chess

from inspect_interactive.core.seeds import stream
from inspect_interactive.environments.chess.display import Display
from inspect_interactive.environments.chess.engine import shared_engine
from inspect_interactive.environments.chess.notation import playing
from inspect_interactive.environments.chess.openings import OPENINGS
from inspect_interactive.environments.chess.players import LADDER
from inspect_interactive.environments.chess.rules import ANALYSIS_NODES, USUAL_MAX_MOVES, ChessRules


def play(white: str, black: str, opening: str) -> float:
    """White's points."""
    engine, rng = shared_engine(), stream("chess ladder", white, black, opening)
    game = ChessRules(opening, USUAL_MAX_MOVES, Display("moves", False))
    while (seat := game.seat_to_move()) is not None:
        game.apply(seat, playing(LADDER[white if seat else black].move(game.board, rng, engine).uci()))
    if game.result is None:
        game.adjudicate(engine.search(game.board, ANALYSIS_NODES).score)
    assert game.result is not None
    return game.result.points(chess.WHITE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", nargs="?", type=int, default=len(OPENINGS))
    openings = list(OPENINGS)[: parser.parse_args().openings]
    games, rating = 2 * len(openings), 0.0
    print(shared_engine().name())
    for lower, upper in pairwise(LADDER):
        points = sum(play(upper, lower, opening) + 1 - play(lower, upper, opening) for opening in openings)
        # One draw is added, so that a clean sweep gives a finite step.
        rating += 400 * math.log10((points + 0.5) / (games - points + 0.5))
        print(f"{upper}: {points:g} of {games} against {lower}, rating {round(rating, -1):.0f}", flush=True)


if __name__ == "__main__":
    main()
