"""Coverage of the horizon's interval and the episodes that it needs, on simulated players whose horizon is known."""

import math
import random
import statistics
import sys
from collections.abc import Callable, Sequence

from scipy.optimize import brentq
from scipy.special import expit

from inspect_interactive.core.horizon import Horizon, Trial, fit_horizon
from inspect_interactive.suites.ladder import is_settled, next_level, round_size

LEVELS = range(1, 25)
PRECISION = 1.0
MOST_EPISODES = 2000

World = Callable[[float], float]
"""The chance of a win at a level."""


def logistic(midpoint: float, slope: float, ceiling: float = 1.0) -> World:
    return lambda level: ceiling * float(expit(slope * (midpoint - level)))


PLAYERS: dict[str, Callable[[float], list[World]]] = {
    "one world": lambda at: [logistic(at, 0.7)],
    "steep": lambda at: [logistic(at, 2.0)],
    "shallow": lambda at: [logistic(at, 0.35)],
    "five unequal worlds": lambda at: [logistic(at + shift, 0.8) for shift in (-4, -2, 0, 3, 8)],
    "unequal slopes": lambda at: [
        logistic(at + shift, slope) for shift, slope in ((-3, 1.5), (-1, 0.4), (0, 1.0), (2, 0.3), (4, 0.7))
    ],
    "loses 10% at any level": lambda at: [logistic(at + shift, 0.8, 0.9) for shift in (-2, -1, 0, 1, 2)],
}
"""By where on the ladder they stand. The last has a ceiling that the fit's grid lacks."""


def play(worlds: Sequence[World], level: int, count: int, rng: random.Random) -> list[Trial]:
    groups = [index % len(worlds) for index in range(count)]
    return [Trial(rng.random(), level, rng.random() < worlds[group](level), str(group)) for group in groups]


def even(worlds: Sequence[World], each: int, rng: random.Random) -> Horizon:
    return fit_horizon(trial for level in LEVELS for trial in play(worlds, level, each, rng))


def adaptive(worlds: Sequence[World], rng: random.Random) -> tuple[Horizon, int]:
    trials: list[Trial] = []
    fit = Horizon()
    while not is_settled(fit, LEVELS, PRECISION) and len(trials) < MOST_EPISODES:
        trials += play(worlds, next_level(fit, LEVELS), round_size(len(worlds)), rng)
        fit = fit_horizon(trials)
    return fit, len(trials)


def covers(fit: Horizon, truth: float) -> bool:
    return not (fit.low > truth or fit.high < truth)


def width(fit: Horizon) -> float:
    return (LEVELS[-1] if math.isnan(fit.high) else fit.high) - (LEVELS[0] if math.isnan(fit.low) else fit.low)


def measure(name: str, runs: int) -> str:
    rng = random.Random(f"{name} {runs}")
    even_covered = adaptive_covered = 0
    episodes, widths, even_widths = [], [], []
    for run in range(runs):
        worlds = PLAYERS[name](rng.uniform(5, 15))
        truth = brentq(lambda level, own=worlds: statistics.fmean(world(level) for world in own) - 0.5, -20, 50)
        even_covered += covers(even(worlds, 5, rng), truth)
        fit, count = adaptive(worlds, rng)
        adaptive_covered += covers(fit, truth)
        episodes.append(count)
        widths.append(width(fit))
        if run % 2 == 0:
            even_widths.append(width(even(worlds, 10, rng)))
    # A width falls with the square root of the episodes, which gives the even ladder's need at the same width.
    needed = 10 * len(LEVELS) * (statistics.fmean(even_widths) / statistics.fmean(widths)) ** 2
    used = statistics.fmean(episodes)
    return (
        f"| {name} | {even_covered / runs:.1%} | {adaptive_covered / runs:.1%} | {used:.0f} | {needed:.0f} "
        f"| {used / needed:.2f} |"
    )


def main(runs: int = 1000, names: Sequence[str] = ()) -> None:
    print("| Player | Coverage, even | Coverage, adaptive | Episodes, adaptive | Episodes, even | Ratio |")
    print("|---|---|---|---|---|---|")
    for name in names or PLAYERS:
        print(measure(name, runs), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000, sys.argv[2:])
