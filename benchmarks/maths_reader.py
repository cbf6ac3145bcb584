"""How soon the maths reader refuses explosive input: python -m benchmarks.maths_reader

Each such input ends its worker, so the next one also waits for a new worker to start: the slowest case.
"""

import statistics
import time

from inspect_interactive.services.maths import check_answer, worker_cpu_seconds

EXPLOSIVE = ("floor(exp(exp(20)))", r"\sum_{k=1}^{1000} 1/k^{10000}", r"\sum_{k=1}^{999} \sqrt{k^{150}+1}", "9^(9^9+1)")
ORDINARY = [(rf"\frac{{\sqrt{{{n}}}}}{{{n}}} + (x+{n})^2", f"1/√{n} + x² + {2 * n}x + {n * n}") for n in range(2, 102)]


def timed(gold: str, answer: str) -> tuple[str, float]:
    started = time.perf_counter()
    return check_answer(gold, answer), time.perf_counter() - started


def main() -> None:
    for answer in EXPLOSIVE:
        verdict, seconds = timed("7", answer)
        print(f"{answer:40}{verdict:12}{seconds:6.2f} s (target: 2)")
    before = worker_cpu_seconds()
    median = statistics.median(timed(*pair)[1] for pair in ORDINARY)
    cpu = (worker_cpu_seconds() - before) / len(ORDINARY)
    print(f"An ordinary answer: median {median * 1000:.1f} ms, and {cpu * 1000:.1f} ms of a worker's CPU.")


if __name__ == "__main__":
    main()
