"""How often a 95% interval holds the truth, and a forecast comes true, in simulations where that is known."""

import math
import sys
from dataclasses import replace

import numpy as np
from scipy.special import expit

from inspect_interactive.analysis.paired import ALPHA, Sheet, difference
from inspect_interactive.analysis.ratings import Encounter, bradley_terry
from inspect_interactive.analysis.results import Result
from inspect_interactive.analysis.scale import HIGHEST, LOWEST, Mark, combined, is_clear_gap, span_of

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
        return [[_result(i, i, "payoff", value, rounds[i], (0, 2)) for i, value in enumerate(own)] for own in points]

    return "payoff", draw, 0.2


def independent(figure, sampler, truths, bounds=None):
    """Results that are drawn afresh for each player, whose true means are `truths`."""

    def of_size(count):
        def draw(rng):
            drawn = [sampler(rng, truth, count) for truth in truths]
            return [[_result(i, i, figure, value, 1, bounds) for i, value in enumerate(own)] for own in drawn]

        return figure, draw, truths[0] - truths[1]

    return of_size, truths[0]


def hiding_losses(case, share):
    """The first player's worst results go missing, which is what flatters most."""
    figure, draw, truth = case

    def hidden(rng):
        first, second = draw(rng)
        worst = sorted(first, key=lambda own: own.figures[figure][0])[: round(share * len(first))]
        return [replace(own, figures={}) if own in worst else own for own in first], second

    return figure, hidden, truth


CASES = {
    "accuracy, 40 instances": accuracy(40, 1, (0.5, 0)),
    "accuracy, 100 instances": accuracy(100, 1, (0.5, 0)),
    "accuracy, 100 instances, equal players": accuracy(100, 1, (0, 0)),
    "accuracy near 90%, 120 instances": accuracy(120, 1, (3.5, 2.8)),
    "accuracy, 100 instances, 3 epochs": accuracy(100, 3, (0.5, 0)),
    "poker-like, 20 deals of 6 seats": deals(20, 6),
    "trust-like, 60 matches": matches(60),
}
SHAPES = {
    "solved, 70%": independent("accuracy", lambda rng, p, n: rng.random(n) < p, (0.7, 0.5)),
    "chess points, 0.1": independent("payoff", lambda rng, p, n: rng.binomial(2, p, n) / 2, (0.1, 0.3), (0, 1)),
    "heavy tails": independent("payoff", lambda rng, m, n: m + rng.standard_t(3, n), (0.5, 0)),
    "skewed, like tokens": independent("tokens", lambda rng, m, n: rng.exponential(m, n), (2, 1), (0, None)),
    "very skewed": independent("payoff", lambda rng, m, n: m * rng.lognormal(-0.5, 1, n), (2, 1)),
    "a rare disaster": independent(
        "payoff", lambda rng, m, n: rng.normal(m + 1, 1, n) - 20 * (rng.random(n) < 0.05), (1, 0)
    ),
}
SIZES = (2, 3, 4, 6, 8, 10, 30)


def coverage(case, trials):
    return _covered(CASES[case], None, trials)[1]


def _covered(case, own_truth, trials):
    """The shares of trials in which the first player's interval, and that of the difference, hold the truth.

    An end that is not given claims nothing, and so cannot miss. The third share is of differences with an interval.
    """
    figure, draw, truth = case
    rng, tally = np.random.default_rng(0), np.zeros(3)
    for _ in range(trials):
        first, second = (Sheet.of(results, figure) for results in draw(rng))
        found = difference(first, second).estimate
        own = own_truth is not None and _holds(first.estimate(), own_truth)
        tally += own, _holds(found, truth), not math.isnan(found.low)
    return tally / trials


def _holds(estimate, truth):
    return not (estimate.low > truth or estimate.high < truth)


def forecasts(case_of_size, size, trials):
    """Of the open verdicts: how many got a forecast, and the share of those that the further instances settled."""
    figure, draw, _ = case_of_size(size)
    rng, settled = np.random.default_rng(0), []
    for _ in range(trials):
        played = draw(rng)
        more = difference(*(Sheet.of(own, figure) for own in played)).more_instances(ALPHA)
        if more:
            further = [[_renamed(result) for result in own] for own in case_of_size(more)[1](rng)]
            sheets = [Sheet.of(own + new, figure) for own, new in zip(played, further, strict=True)]
            settled.append(difference(*sheets).p < ALPHA)
    return len(settled), float(np.mean(settled))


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


def puzzles(floor, reference, player, count=24, hidden=0, anchored=None):
    """A task of a suite, and the player's true score. `hidden` is the share of its losses that go missing."""

    def draw(rng):
        own, *anchors = (
            [_result(i, i, "accuracy", won, 1, (0, 1)) for i, won in enumerate(rng.random(count) < chance)]
            for chance in (player, floor, reference)
        )
        own = [replace(r, figures={}) if not r.figures["accuracy"][0] and rng.random() < hidden else r for r in own]
        return [Sheet.of(results, "accuracy") for results in (own, *(results[:anchored] for results in anchors))]

    return draw, 100 * (player - floor) / (reference - floor)


def winnings(player, noise=1, count=12):
    """The floor wins 0 and the reference 1. Results have heavy tails and no limits, and a deal's luck is shared."""

    def draw(rng):
        luck = rng.standard_t(3, count)
        won = (mean + luck + noise * rng.standard_t(3, count) / 3 for mean in (player, 0, 1))
        return [Sheet.of([_result(i, i, "payoff", x, 1) for i, x in enumerate(own)], "payoff") for own in won]

    return draw, min(HIGHEST, max(LOWEST, 100 * player))


SUITES = {
    "10 tasks, at the floor": 10 * [puzzles(0.25, 1, 0.25)],
    "4 tasks, at the floor": 4 * [puzzles(0.25, 1, 0.25)],
    "10 tasks of 12, at the floor": 10 * [puzzles(0.25, 1, 0.25, 12)],
    "10 tasks, rare wins": 10 * [puzzles(0, 1, 0.04)],
    "10 tasks, halfway": 10 * [puzzles(0.1, 0.8, 0.45)],
    "10 tasks, rare losses": 10 * [puzzles(0, 1, 0.97)],
    "10 tasks, at the reference": 10 * [puzzles(0.1, 0.8, 0.8)],
    "1 task": [puzzles(0.1, 0.8, 0.45)],
    "2 tasks of 100, past the reference": [puzzles(0, 0.6, 0.9, 100), puzzles(0, 1, 0.95, 100)],
    "2 tasks of 100, anchors on 20": 2 * [puzzles(0.1, 0.8, 0.7, 100, anchored=20)],
    "4 games": 4 * [winnings(0.5)],
    "3 tasks and a ruinous game": [*3 * [puzzles(0, 1, 0.8)], winnings(-30, 3, 40)],
    "3 tasks and a gap lost in noise": [*3 * [puzzles(0, 1, 0.8)], winnings(0.5, 6)],
    "10 games, at the lower limit": 10 * [winnings(-1)],
    "10 tasks, a fifth of losses missing": 10 * [puzzles(0.25, 1, 0.5, hidden=0.2)],
}


def index_coverage(suite, trials):
    """The share of intervals that hold the true index of the tasks that count, the mean error, and the mean width."""
    rng, found = np.random.default_rng(0), []
    for _ in range(trials):
        counted = []
        for draw, truth in SUITES[suite]:
            player, *anchors = draw(rng)
            floor, reference = map(Mark.of, anchors)
            if is_clear_gap(floor, reference, 1):
                counted.append((span_of(player, floor, reference), truth))
        if counted:
            index = combined([(1 / len(counted), span) for span, _ in counted])
            truth = np.mean([truth for _, truth in counted])
            found.append((_holds(index, truth), index.value - truth, index.high - index.low))
    return np.mean(found, axis=0)


def _result(pair, cluster, figure, top, bottom, bounds=None):
    figures = {figure: (float(top), float(bottom))}
    return Result(str(pair), str(cluster), "clean", {}, figure, figures, bounds={figure: bounds} if bounds else {})


def _renamed(result):
    return replace(result, pair=f"more {result.pair}", cluster=f"more {result.cluster}")


def usual_runs(trials=500):
    print(f"Coverage of a difference, {trials:,} trials each; target at least 93%")
    for case in CASES:
        print(f"  {case:42}{coverage(case, trials):.1%}", flush=True)
    print(f"  {'Bradley-Terry, 90 games, 200 trials':42}{rating_coverage(200):.1%}")


def small_runs(trials=300):
    print(f"Coverage of one player's figure / of a difference, by clusters; {trials:,} trials each; - for no interval")
    print(f"  {'':22}" + "".join(f"{size:>9}" for size in SIZES) + "  30, the worst 10% and 50% missing")
    for name, (of_size, truth) in SHAPES.items():
        cases = [*map(of_size, SIZES), *(hiding_losses(of_size(30), share) for share in (0.1, 0.5))]
        found = [_covered(case, truth, trials) for case in cases]
        cells = [f"{100 * own:.0f}/{100 * paired:.0f}" if given else "-" for own, paired, given in found]
        print(f"  {name:22}" + "".join(f"{cell:>9}" for cell in cells), flush=True)


def forecast_runs(trials=200):
    print(f"Forecasts of further instances that came true, from {trials} first runs of 40 instances; target 80%")
    for gap in (1, 0.5, 0.25, 0):
        made, true = forecasts(lambda size, gap=gap: accuracy(size, 1, (gap, 0)), 40, trials)
        print(f"  accuracy, a true difference of {accuracy(1, 1, (gap, 0))[2]:.2f}  {true:.0%} of {made}", flush=True)
    for name in ("chess points, 0.1", "heavy tails", "very skewed"):
        made, true = forecasts(SHAPES[name][0], 40, trials)
        print(f"  {name:37}{true:.0%} of {made}", flush=True)


def index_runs(trials=300):
    print(f"The index, {trials} trials each: its true value, coverage (target at least 93%), mean error and width")
    for suite, tasks in SUITES.items():
        covered, error, width = index_coverage(suite, trials)
        truth = np.mean([truth for _, truth in tasks])
        print(f"  {suite:38}{truth:5.0f}{covered:8.1%}{error:+7.1f}{width:5.0f}", flush=True)


def main(parts=()):
    for part in (usual_runs, small_runs, forecast_runs, index_runs):
        if not parts or part.__name__ in parts:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
