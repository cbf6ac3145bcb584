"""Steps of the training environment for each CPU second, beside TextArena's: python -m benchmarks.training

A scripted player's messages are recorded first. A new process then sends them to `reset` and `step`, so the player's
own time is left out, every reset is counted, and nothing is cached beforehand. In the games of two seats a step is
either seat's move, as it is in TextArena. On two processes each plays half of the episodes, and the rate is all
steps over the CPU time of the slower one.
"""

import argparse
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import psutil

from benchmarks.steps import random_chess_games, textarena_rates
from inspect_interactive.rl import make


class Setup(NamedTuple):
    options: dict
    player: str
    peer: str
    """The game of TextArena's to compare with."""
    share_of_episodes: float = 1
    seats: int = 1


class Timing(NamedTuple):
    steps: int
    cpu_seconds: float
    megabytes: tuple[float, float]
    """Half way, and at the end."""


CATALOGUE = {"task": "deduction", "level": "1,2,3", "split": "all"}
POKER = {"task": "poker", "hands": 10}
CHESS = {"task": "chess", "mode": "game", "opponents": "random", "legal_moves": True, "max_moves": 47}
SETUPS = {
    "deduction, outcome": Setup(CATALOGUE, "reference", "mastermind"),
    "deduction, bits": Setup({**CATALOGUE, "reward": "bits"}, "reference", "mastermind"),
    "poker, called down": Setup({**POKER, "opponents": "calling_station"}, "calling_station", "poker", 0.05, 2),
    "poker, default bots": Setup(POKER, "calling_station", "poker", 0.05, 2),
    "chess, random moves": Setup(CHESS, "random", "chess", 0.025, 2),
}


def record(setup, episodes):
    """The messages of the episode of each seed."""
    env, scripts = make(**setup.options), {}
    for seed in range(episodes):
        env.reset(seed=seed)
        messages = scripts[seed] = []
        while not env.episode.ending:
            messages.append(env.scripted(setup.player))
            env.step(messages[-1])
    return scripts


def replay(setup, scripts):
    env, process, megabytes = make(**setup.options), psutil.Process(), []
    # The first reset imports the rules.
    env.reset(seed=2**40)
    started = time.process_time()
    for number, (seed, messages) in enumerate(scripts.items()):
        env.reset(seed=seed)
        for message in messages:
            env.step(message)
        assert env.episode.ending in ("solved", "wrong", "finished") and not env.episode.rejections
        if number in (len(scripts) // 2, len(scripts) - 1):
            megabytes.append(process.memory_info().rss / 1e6)
    steps = setup.seats * sum(map(len, scripts.values()))
    return Timing(steps, time.process_time() - started, (megabytes[0], megabytes[-1]))


def in_new_processes(setup, shares):
    with ProcessPoolExecutor(len(shares), multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(replay, [setup] * len(shares), shares))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--textarena", metavar="PYTHON", help="a Python that has TextArena, if this one does not")
    parser.add_argument("--episodes", type=int, default=2000, help="of deduction; the games play fewer")
    args = parser.parse_args()
    theirs, note = textarena_rates(args.textarena, random_chess_games(), 2.0)
    print(f"{'':22}{'steps/CPU s':>12}{'TextArena':>11}{'share':>8}{'MB half, end':>14}{'2 processes':>13}")
    recorded = {}
    for name, setup in SETUPS.items():
        # The reward changes no message.
        key = repr(({**setup.options, "reward": None}, setup.player))
        if key not in recorded:
            recorded[key] = record(setup, max(2, round(args.episodes * setup.share_of_episodes)))
        scripts = list(recorded[key].items())
        (one,) = in_new_processes(setup, [dict(scripts)])
        two = in_new_processes(setup, [dict(scripts[::2]), dict(scripts[1::2])])
        rate, peer = one.steps / one.cpu_seconds, theirs.get(setup.peer)
        beside = f"{peer:>11,.0f}{f'1/{peer / rate:.1f}':>8}" if peer else f"{'-':>11}{'-':>8}"
        memory = ", ".join(f"{size:.0f}" for size in one.megabytes)
        paired = one.steps / max(half.cpu_seconds for half in two)
        print(f"{name:22}{rate:>12,.0f}{beside}{memory:>14}{paired:>13,.0f}", flush=True)
    print(note)


if __name__ == "__main__":
    main()
