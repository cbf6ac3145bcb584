"""Our tasks in an eval set beside someone else's. Try: python examples/mixed_suite/suite.py MODEL LOG_DIR"""

import sys

from inspect_ai import Task, eval_set, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from scorers import solved
from solvers import briefly

from inspect_interactive import proofs, trust


@task
def capitals(canned=False):
    """A scripted player can play only our tasks, so beside one this task gets a canned reply."""
    reply = ModelOutput.from_content("canned", "Lima")
    reply.usage = ModelUsage()
    model = get_model("mockllm/canned", custom_outputs=lambda *request: reply) if canned else None
    samples = [Sample("What is the capital of Peru?", target="Lima")]
    return Task(samples, solver=briefly(), scorer=solved(), model=model)


if __name__ == "__main__":
    model, log_dir = sys.argv[1:]
    theirs = capitals(canned=model.startswith("scripted/"))
    tasks = [theirs, proofs(samples=2, level=1), trust(opponents="tit_for_tat", repeats=1)]
    success, _ = eval_set(tasks, model=model, log_dir=log_dir)
    sys.exit(not success)
