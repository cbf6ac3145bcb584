"""How often the 95% interval of `compare` holds the true difference, in simulations where that is known."""

import numpy as np
from scipy.special import expit

from inspect_interactive.analysis.paired import Sheet, difference
from inspect_interactive.analysis.ratings import Encounter, bradley_terry
from inspect_interactive.analysis.results import Result

_DIFFICULTIES = np.linspace(-3, 3, 61)


def accuracy(instances, epochs, skills):
    """Both players meet the same instances, which differ in difficulty."""

    def draw(rng):
        difficulty = rng.choice(_DIFFICULTIES, instances)
        wins = [rng.random((epochs, instances)) < expit(skill - difficulty) for skill in skills]
        return [[_result(i, i, "accuracy", won, 1) for epoch in own for i, won in enumerate(epoch)] for own in wins]

    return "accuracy", draw, float(np.mean(expit(skills[0] - _DIFFICULTIES) - expit(skills[1] - _DIFFICULTIES)))


def deals(count, seats):
    """Heavy-tailed winnings. A deal's luck, and how it suits each player, is shared by its seats."""

    def draw(rng):
        luck = 3 * rng.standard_t(3, (count, 1))
        won = [edge + luck + rng.standard_t(3, (count, 1)) + rng.standard_t(3, (count, seats)) for edge in (0.5, 0)]
        return [[_result(i, i // seats, "payoff", value, 1) for i, value in enumerate(own.flat)] for own in won]

    return "payoff", draw, 0.5


def matches(count):
    """Points over rounds, in matches of random length that both players share."""

    def draw(rng):
        rounds, opponent = rng.geometric(0.1, count), rng.uniform(0.2, 0.7, count)
        points = [2 * rng.binomial(rounds, opponent + edge) for edge in (0.1, 0)]
        return [[_result(i, i, "payoff", value, rounds[i]) for i, value in enumerate(own)] for own in points]

    return "payoff", draw, 0.2


CASES = {
    "accuracy, 40 instances": accuracy(40, 1, (0.5, 0)),
    "accuracy, 100 instances": accuracy(100, 1, (0.5, 0)),
    "accuracy, 100 instances, equal players": accuracy(100, 1, (0, 0)),
    "accuracy near 90%, 120 instances": accuracy(120, 1, (3.5, 2.8)),
    "accuracy, 100 instances, 3 epochs": accuracy(100, 3, (0.5, 0)),
    "poker-like, 20 deals of 6 seats": deals(20, 6),
    "trust-like, 60 matches": matches(60),
}


def coverage(case, trials):
    figure, draw, truth = CASES[case]
    rng, covered = np.random.default_rng(0), 0
    for _ in range(trials):
        estimate = difference(*(Sheet.of(results, figure) for results in draw(rng))).estimate
        covered += estimate.low <= truth <= estimate.high
    return covered / trials


def rating_coverage(trials, games=30):
    """Three players, each pair of which meets `games` times."""
    truth, rng, covered = {"a": 150, "b": 0, "c": -150}, np.random.default_rng(0), []
    chances = {(a, b): 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) for a, b in ("ab", "bc", "ca")}
    for _ in range(trials):
        played = [
            Encounter(*pair, float(rng.random() < p), f"{pair}{n}") for pair, p in chances.items() for n in range(games)
        ]
        covered += [row.low <= truth[row.player] <= row.high for row in bradley_terry(played)]
    return float(np.mean(covered))


def _result(pair, cluster, figure, top, bottom):
    return Result(str(pair), str(cluster), "clean", {}, figure, {figure: (float(top), float(bottom))})


def main():
    print("Coverage of the 95% interval of a difference, 5,000 trials each; target 93% to 97%")
    for case in CASES:
        print(f"  {case:42}{coverage(case, 5000):.1%}", flush=True)
    print(f"  {'Bradley-Terry, 90 games, 200 trials':42}{rating_coverage(200):.1%}")


if __name__ == "__main__":
    main()
