"""Wall time with 200 samples at once, against a model that takes 5 s a call."""

import sys

from benchmarks._replay import SHORT_PROOFS, bare_task, record, timed
from inspect_interactive import deduction, proofs, trust

AT_ONCE = {"latency": 5, "max_samples": 200, "max_connections": 200}
TASKS = {
    "proofs": lambda: proofs(samples=200, **SHORT_PROOFS),
    "deduction": lambda: deduction(samples=200),
    "trust": lambda: trust(opponents="tit_for_tat,random", repeats=100, rounds=8, perturb="none"),
}

if __name__ == "__main__":
    print("Seconds for 200 samples at once, the judge included. Target: 1.25 times the bare loop.")
    for name in sys.argv[1:] or TASKS:
        build = TASKS[name]
        record(build())
        ours, bare = timed(build(), **AT_ONCE).wall, timed(bare_task(), **AT_ONCE).wall
        print(f"{name:10} ours {ours:6.1f}  bare {bare:6.1f}  ratio {ours / bare:.2f}", flush=True)
