"""A few GRPO steps on a small model, on CPU: python examples/train_grpo.py

It shows the plumbing, not learning. It needs the extra `rl`, PyTorch and TRL; `make grpo` installs them and runs it.
"""

import json

from datasets import Dataset
from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen2_5_chat_template

from inspect_interactive.rl import trl_environment

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STEPS = 3
ROLLOUTS = 4

# This model was not trained to call tools. So it gets a chat template that has them, and two calls to imitate.
tokenizer = AutoTokenizer.from_pretrained(MODEL, padding_side="left")
tokenizer.chat_template = qwen2_5_chat_template
prompt = [{"role": "system", "content": "Reply with a tool call."}]
for move in ("cooperate", "defect"):
    call = json.dumps({"name": "act", "arguments": {"action": f"choose(action='{move}')"}})
    prompt += [
        {"role": "user", "content": "Round 1: your move."},
        {"role": "assistant", "content": f"<tool_call>\n{call}\n</tool_call>"},
    ]

# The environment adds its rules to the last message. The rollouts of one row share its seed, and so their episode.
rows = [{"prompt": [*prompt, {"role": "user", "content": ""}], "seed": seed} for seed in range(STEPS)]

trainer = GRPOTrainer(
    model=MODEL,
    processing_class=tokenizer,
    train_dataset=Dataset.from_list(rows),
    environment_factory=trl_environment("trust", split="train", rounds=1),
    args=GRPOConfig(
        output_dir="logs/grpo",
        max_steps=STEPS,
        num_generations=ROLLOUTS,
        per_device_train_batch_size=ROLLOUTS,
        temperature=0.6,  # At 1, this model seldom writes a whole call.
        max_completion_length=96,
        max_tool_calling_iterations=1,
        use_cpu=True,
        bf16=False,
        activation_checkpointing=False,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    ),
)
trainer.train()
