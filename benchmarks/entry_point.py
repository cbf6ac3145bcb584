"""What our entry point adds to an eval that is not ours."""

import statistics
import sys

from benchmarks._processes import cost_of

PROGRAM = """
import gc, sys, time, inspect_ai
if sys.argv[1] == "collected":
    gc.collect()
started = time.perf_counter()
import inspect_interactive._registry
print(1000 * (time.perf_counter() - started))
"""

if __name__ == "__main__":
    # Inspect's own import leaves a full garbage collection due, which falls on whatever runs next.
    for state, words in (("collected", "Alone"), ("due", "With the collection that Inspect leaves due")):
        times = [float(cost_of(sys.executable, "-c", PROGRAM, state).output) for _ in range(7)]
        print(f"{words}, the entry point loads in {statistics.median(times):.0f} ms (the median of 7).")
    print("Target: under 100 ms.")
