"""A few GRPO steps on a small model, on CPU: python examples/train_grpo.py [MODEL]

It shows the plumbing, not learning. It needs the extra `rl`, PyTorch and TRL; `make grpo` installs them and runs it.
"""

import sys

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from inspect_interactive.rl import trl_environment

STEPS = 3
ROLLOUTS = 4

# The environment adds the rules to the last message. The rollouts of one row share its seed, and so their episode.
rows = [{"prompt": [{"role": "user", "content": ""}], "seed": seed} for seed in range(STEPS)]

trainer = GRPOTrainer(
    model=sys.argv[1] if len(sys.argv) > 1 else "Qwen/Qwen2.5-0.5B-Instruct",
    train_dataset=Dataset.from_list(rows),
    environment_factory=trl_environment("trust", split="train", rounds=1),
    args=GRPOConfig(
        output_dir="logs/grpo",
        max_steps=STEPS,
        num_generations=ROLLOUTS,
        per_device_train_batch_size=ROLLOUTS,
        max_completion_length=96,
        max_tool_calling_iterations=2,
        use_cpu=True,
        bf16=False,
        gradient_checkpointing=False,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    ),
)
trainer.train()
