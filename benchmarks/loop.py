"""CPU for each turn: ours beside Inspect's bare loop and `react()`, all replaying a scripted player's actions."""

import gc
import statistics
import sys

import psutil

from benchmarks._replay import SCRIPTS, SHORT_PROOFS, bare_task, react_task, record, timed
from inspect_interactive import deduction, proofs, trust

ROUNDS = 11
# Scoring and logging an episode has a fixed cost, so the reference's short episodes are the worst case.
RUNS = {
    "proofs, 20 turns": ("random", lambda: proofs(samples=16, budget=20, **SHORT_PROOFS)),
    "deduction, 20 turns": ("random", lambda: deduction(samples=12, level="1,2,3", budget=20)),
    "trust, 20 rounds": ("reference", lambda: trust(repeats=1, rounds=20, perturb="none")),
    "proofs, reference": ("reference", lambda: proofs(samples=40, **SHORT_PROOFS)),
    "deduction, reference": ("reference", lambda: deduction(samples=30, level="1,2,3")),
}


def workers_cpu():
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


def measure(player, build):
    """Milliseconds a turn, then ours over the other two. A machine's speed drifts, so ratios are taken by round."""
    record(build(), player)
    # A full collection of all the imported modules would otherwise fall on one loop or another by chance.
    gc.collect()
    gc.freeze()
    rounds = []
    for _ in range(ROUNDS):
        workers = workers_cpu()
        ours = timed(build())
        judge = ours.judge + max(0, workers_cpu() - workers)
        seconds = ours.cpu - ours.judge, timed(bare_task()).cpu, timed(react_task()).cpu, judge
        rounds.append([*(1000 * own / ours.turns for own in seconds), seconds[0] / seconds[1], seconds[0] / seconds[2]])
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


if __name__ == "__main__":
    print("CPU ms a turn, scoring and logging included. Targets: 1.10 times the bare loop, 1.00 times react().")
    print(f"{'':22}{'turns':>6} {'ours':>6} {'bare':>6} {'react':>6} {'/bare':>6} {'/react':>7} {'judge, apart':>13}")
    for name, run in RUNS.items():
        if name.startswith(tuple(sys.argv[1:]) or ""):
            ours, bare, react, judge, over_bare, over_react = measure(*run)
            turns = statistics.mean(len(episode.turns) for episode in SCRIPTS.values())
            ratios = f"{over_bare:6.2f} {over_react:7.2f}"
            print(f"{name:22}{turns:6.1f} {ours:6.1f} {bare:6.1f} {react:6.1f} {ratios} {judge:13.1f}", flush=True)
