"""The speed-up of `run --workers 2` over one process, start, merge and report included."""

import tempfile
from pathlib import Path

from benchmarks._processes import COMMAND, cost_of

SAMPLES = 600
SUITE = f"- task: deduction\n  options: {{samples: {SAMPLES}}}\n"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        (suite := Path(name) / "suite.yaml").write_text(SUITE)
        run = (COMMAND, "run", suite, "--model", "scripted/reference", "--log-dir")
        alone = cost_of(*run, Path(name) / "alone").seconds
        together = cost_of(*run, Path(name) / "together", "--workers", 2).seconds
    print(f"{SAMPLES} samples of deduction: {alone:.0f} s alone, {together:.0f} s on 2 workers.")
    print(f"Speed-up {alone / together:.2f}. Target: 1.6 on two cores.")
