"""TextArena's half of `benchmarks.steps`. It imports nothing of ours, so any Python that has TextArena can run it.

Standard input holds the seconds and the chess games as JSON; standard output gets the figures.
"""

import json
import platform
import sys
import time
from itertools import count, cycle, permutations, repeat

import textarena


def rate(name, scripts, seconds, players=2):
    """Steps per CPU second, with each game's set-up."""
    steps, seeds, started = 0, count(), time.process_time()
    while True:
        env = textarena.make(name)
        env.reset(num_players=players, seed=next(seeds))
        for action in next(scripts):
            env.get_observation()
            done, _ = env.step(action)
            steps += 1
            if done:
                break
        if any(info["invalid_move"] for info in env.close()[1].values()):
            raise SystemExit(f"{name} rejected a scripted move.")
        if (spent := time.process_time() - started) >= seconds:
            return steps / spent


def main():
    request = json.load(sys.stdin)
    games = [[f"[{move}]" for move in game] for game in request["chess"]]
    setups = {
        "trust": ("IteratedPrisonersDilemma-v0", repeat(repeat("[Cooperate]"))),
        "chess": ("Chess-v0", cycle(games)),
        "poker": ("Poker-v0", repeat(repeat("[call]"))),
    }
    rates = {}
    for game, (name, scripts) in setups.items():
        try:
            rate(name, scripts, 0)
        except SyntaxError:
            # Some of its games need Python 3.12.
            continue
        rates[game] = rate(name, scripts, request["seconds"])
    # Seven guesses, as an episode of `deduction` has about seven steps.
    guesses = [f"[{' '.join(code)}]" for code in permutations("123456", 4)][:7]
    rates["mastermind"] = rate("Mastermind-v0", repeat(guesses), request["seconds"], players=1)
    print(json.dumps({"version": textarena.__version__, "python": platform.python_version(), "rates": rates}))


if __name__ == "__main__":
    main()
