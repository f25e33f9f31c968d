"""Take a few GRPO steps on generated tasks, through the kit's adapter for TRL. See docs/learning.md."""

import argparse
import os
from functools import partial
from pathlib import Path

# Hugging Face's libraries read these when they are imported.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", USE_HUB_KERNELS="0")

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen2_5_chat_template, supports_tool_calling

from cuakit.integrations.trl import BrowserEnvironment, task_rows


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="a folder for the episodes and the model")
    add("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a Hub id or a folder")
    add("--app", action="append", help="may be repeated (default: messenger)")
    add("--level", type=int, action="append", help="may be repeated (default: 1)")
    add("--steps", type=int, default=3, help="updates, each on one task")
    add("--generations", type=int, default=2, help="rollouts of each task")
    add("--layers", type=int, default=4, help="how many of the model's top layers to train")
    add("--learning-rate", type=float, default=1e-5)
    add("--max-tokens", type=int, default=128, help="of a rollout, counting the pages after the first")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    if not supports_tool_calling(tokenizer):
        # SmolLM2's own template cannot show a tool call. Qwen's can, and marks turns with the same tokens.
        tokenizer.chat_template = qwen2_5_chat_template
    model = AutoModelForCausalLM.from_pretrained(arguments.model, dtype=torch.float32)
    model.requires_grad_(False)
    model.get_decoder().layers[-arguments.layers :].requires_grad_(True)

    apps, levels = arguments.app or ["messenger"], arguments.level or [1]
    trainer = GRPOTrainer(
        model=model,
        processing_class=tokenizer,
        train_dataset=task_rows(arguments.steps, generated=True, apps=apps, levels=levels),
        environment_factory=partial(BrowserEnvironment, record=arguments.out / "episodes"),
        args=GRPOConfig(
            output_dir=str(arguments.out / "model"),
            max_steps=arguments.steps,
            num_generations=arguments.generations,
            per_device_train_batch_size=1,
            gradient_accumulation_steps=arguments.generations,
            max_completion_length=arguments.max_tokens,
            learning_rate=arguments.learning_rate,
            use_cpu=not torch.cuda.is_available(),
            bf16=False,
            gradient_checkpointing=False,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
        ),
    )
    trainer.train()
    trainer.save_model()


if __name__ == "__main__":
    main()
