"""Environment steps per CPU second, beside TextArena's: python -m benchmarks.steps [--textarena PYTHON]

A step is one seat's observation and move. Both sides play moves that were chosen beforehand, and each game's set-up
is counted: ten rounds of cooperation; the same random chess moves, with the board and the legal moves shown; and ten
heads-up hands that are called down.

`rules` is the game alone, which is what TextArena's figure covers. `session` adds our validation, the scripted
opponent, the figures and the episode record. Chess has no such figure, since Stockfish's analysis would be all of it.
"""

import argparse
import importlib.util
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, repeat
from pathlib import Path

from anyio.from_thread import start_blocking_portal

from inspect_interactive.core import Action, Spec
from inspect_interactive.core.game import Game, GameEnvironment
from inspect_interactive.core.services import Services
from inspect_interactive.core.session import Session
from inspect_interactive.environments import environment_class
from inspect_interactive.environments.chess.display import Display
from inspect_interactive.environments.chess.notation import playing
from inspect_interactive.environments.chess.rules import ChessRules
from inspect_interactive.environments.trust.rules import choice
from inspect_interactive.tasks import TASKS

OPENING = "Italian Game"
ACTIONS = {"trust": choice(True), "poker": Action("act", {"action": "call", "amount": 0})}
OPTIONS = {
    "trust": {"rounds": 10, "opponents": "cooperator", "repeats": 500},
    "poker": {"hands": 10, "seats": 2, "opponents": "calling_station", "samples": 500},
}


def per_second(play: Callable[[], int], seconds: float) -> float:
    play()
    steps, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        steps += play()
    return steps / spent


def play_rules(game: Game, actions: Iterable[Action]) -> int:
    script, steps = iter(actions), 0
    while (seat := game.seat_to_move()) is not None:
        game.observe(seat)
        game.apply(seat, next(script))
        steps += 1
    return steps


def new_chess() -> ChessRules:
    return ChessRules(OPENING, 47, Display("board", legal_moves=True))


def random_chess_games() -> list[list[str]]:
    rng, games = random.Random(0), []
    for _ in range(10):
        game = new_chess()
        while (seat := game.seat_to_move()) is not None:
            game.apply(seat, playing(rng.choice(list(game.board.legal_moves)).uci()))
        games.append([move.uci() for move in game.board.move_stack])
    return games


def chess_rate(games: list[list[str]], seconds: float) -> float:
    opening = new_chess().board.ply()
    scripts = cycle([[playing(move) for move in game[opening:]] for game in games])
    return per_second(lambda: play_rules(new_chess(), next(scripts)), seconds)


def table_rates(task: str, seconds: float) -> tuple[float, float]:
    """Through the rules alone, and through a session."""
    dataset = TASKS[task](perturb="none", **OPTIONS[task]).dataset
    specs: Iterator[Spec] = cycle(Spec(**sample.metadata["spec"]) for sample in dataset)
    family, action = environment_class(next(specs).family), ACTIONS[task]
    assert issubclass(family, GameEnvironment)

    def rules() -> int:
        return play_rules(family(next(specs), Services()).game, repeat(action))

    # The moves are fixed, so every match has the same number of steps.
    steps = rules()

    async def session() -> int:
        played = await Session.open(family, next(specs))
        while not played.over:
            await played.act(action)
        assert played.episode.ending == "finished" and not played.episode.rejections
        return steps

    with start_blocking_portal() as portal:
        return per_second(rules, seconds), per_second(lambda: portal.call(session), seconds)


def textarena_rates(python: str | None, games: list[list[str]], seconds: float) -> tuple[dict[str, float], str]:
    """The figures that could be measured, and a line that says which."""
    if python is None and importlib.util.find_spec("textarena") is None:
        return {}, "TextArena is not installed, so it was not timed. Run `pip install textarena`, or give --textarena."
    command = [python or sys.executable, "-I", str(Path(__file__).with_name("_textarena_steps.py"))]
    request = json.dumps({"seconds": seconds, "chess": games})
    try:
        output = subprocess.run(command, input=request, stdout=subprocess.PIPE, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"TextArena could not be timed with {command[0]}: {error}")
    reply = json.loads(output.splitlines()[-1])
    note = f"TextArena {reply['version']} ran on Python {reply['python']}."
    if missing := sorted({"chess", *OPTIONS} - reply["rates"].keys()):
        note += f" Its {' and '.join(missing)} needs a later Python; give one with --textarena."
    return reply["rates"], note


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--textarena", metavar="PYTHON", help="a Python that has TextArena, if this one does not")
    parser.add_argument("--seconds", type=float, default=2.0, help="CPU seconds for each figure")
    args = parser.parse_args()
    games = random_chess_games()
    theirs, note = textarena_rates(args.textarena, games, args.seconds)
    ours = {"chess": (chess_rate(games, args.seconds), None)}
    ours |= {task: table_rates(task, args.seconds) for task in OPTIONS}
    print(f"{'steps per CPU second':22}{'rules':>11}{'session':>11}{'TextArena':>11}")
    for task, rates in ours.items():
        cells = ("-" if rate is None else f"{rate:,.0f}" for rate in (*rates, theirs.get(task)))
        print(f"{task:22}" + "".join(f"{cell:>11}" for cell in cells))
    print(note)


if __name__ == "__main__":
    main()
