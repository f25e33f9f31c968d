"""Runs in TRL's environment: trains tiny random models whose generations are scripted, and reports what TRL saw."""

import contextlib
import inspect
import json
import re
import sys
from functools import partial
from pathlib import Path

import psutil
import torch
import transformers
from datasets import concatenate_datasets
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen2_5_chat_template, qwen3_vl_chat_template

from cuakit.integrations.trl import BrowserEnvironment, task_rows

TASKS, OUT, SERIES, PIXEL_ACTIONS = sys.argv[1], Path(sys.argv[2]), *map(json.loads, sys.argv[3:])
STAR = re.compile(r'\[(e\d+)\] \w+ "(?:Not starred|Star)"')
TINY = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
DONE = {"action": "done"}


def browsers():
    """The main process of each Chromium under this one, and not the script that Debian starts it from."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            line = " ".join(process.cmdline())
            if "--remote-debugging-pipe" in line and "--type=" not in line and not line.startswith("/bin/sh"):
                found.append((process, process.parent()))
    return [process for process, parent in found if parent not in dict(found)]


def star(text):
    return {"action": "click", "ref": STAR.search(text)[1]}


def kill_the_browser(text):
    for browser in browsers():
        browser.kill()
    return star(text)


class ScriptedGenerations:
    """Stands for `model.generate`. Each rollout has a list of actions, and each reply begins with the list's number."""

    def __init__(self, tokenizer, scripts):
        self._tokenizer, self._scripts, self._begun = tokenizer, scripts, 0
        self.browsers = []

    def _reply(self, text):
        if earlier := re.findall(r"Script (\d+)\.", text):
            number = int(earlier[0])
        else:
            number, self._begun = self._begun, self._begun + 1
        for action in self._scripts[number][len(earlier) :][:1]:
            call = {"name": "act", "arguments": action(text) if callable(action) else action}
            return f"Script {number}.\n<tool_call>\n{json.dumps(call)}\n</tool_call><|im_end|>"
        return "That is all.<|im_end|>"

    def __call__(self, input_ids, **unused):
        self.browsers.append([browser.pid for browser in browsers()])
        replies = [self._reply(text) for text in self._tokenizer.batch_decode(input_ids)]
        tokens = self._tokenizer(replies, padding=True, padding_side="right", return_tensors="pt").input_ids
        return torch.cat([input_ids, tokens], dim=1)


def train(model, processor, rows, factory, *groups):
    """Take one step for each row, with one group of scripts."""
    tokenizer, steps = getattr(processor, "tokenizer", processor), []
    model.generate = ScriptedGenerations(tokenizer, [script for group in groups for script in group])

    class Watch(transformers.TrainerCallback):
        def on_step_begin(self, *args, **kwargs):
            self.weights = model.lm_head.weight.clone()

        def on_step_end(self, *args, **kwargs):
            logs = trainer._logs  # what `log_completions` prints
            steps.append(
                {
                    "rewards": [environment.get_reward() for environment in trainer.environments],
                    "advantages": list(logs["advantages"]),
                    "prompts": list(logs["prompt"]),
                    "completions": list(logs["completion"]),
                    "change": (model.lm_head.weight - self.weights).abs().max().item(),
                }
            )

    config = GRPOConfig(
        output_dir=str(OUT / "trainer"),
        max_steps=len(rows),
        num_generations=len(groups[0]),
        per_device_train_batch_size=len(groups[0]),
        max_completion_length=4000,
        learning_rate=1e-3,
        shuffle_dataset=False,
        use_cpu=True,
        bf16=False,
        gradient_checkpointing=False,
        save_strategy="no",
        report_to="none",
    )
    trainer = GRPOTrainer(
        model,
        args=config,
        processing_class=processor,
        train_dataset=rows,
        environment_factory=factory,
        callbacks=[Watch()],
    )
    trainer.train()
    return {"steps": steps, "browsers": model.generate.browsers}


def text_config(tokenizer):
    return transformers.LlamaConfig(vocab_size=len(tokenizer), max_position_embeddings=8192, **TINY)


def on_page_text(tokenizer):
    tokenizer.chat_template = qwen2_5_chat_template
    names = ("task-setup-crashes", "task-passes", "task-reward-crashes")
    return train(
        transformers.LlamaForCausalLM(text_config(tokenizer)),
        tokenizer,
        concatenate_datasets([task_rows(dataset=TASKS, task_filter=name) for name in names]),
        partial(BrowserEnvironment, TASKS, record=OUT / "run"),
        [[DONE], [], []],
        [[star, DONE, star], [{"action": "click", "ref": "e999"}, DONE], [star, star, kill_the_browser]],
        [[DONE], [], []],
    )


def on_screenshots(tokenizer):
    tokenizer.add_tokens(["<|image_pad|>"], special_tokens=True)
    size = {"height": 28, "width": 28}
    processor = transformers.LlavaProcessor(
        transformers.CLIPImageProcessorPil(size=size, crop_size=size),
        tokenizer,
        patch_size=14,
        vision_feature_select_strategy="default",
        num_additional_image_tokens=1,
        image_token="<|image_pad|>",
        chat_template=qwen3_vl_chat_template,
    )
    config = transformers.LlavaConfig(
        vision_config=transformers.CLIPVisionConfig(image_size=28, patch_size=14, **TINY),
        text_config=text_config(tokenizer),
        image_token_index=processor.image_token_id,
        vision_feature_layer=-1,
    )
    timeouts = iter([30, 30, 0.001])  # the third rollout's page cannot load in time
    return train(
        transformers.LlavaForConditionalGeneration(config),
        processor,
        task_rows(1, generated=True, **SERIES),
        lambda: BrowserEnvironment(observe="screenshot", page_timeout=next(timeouts)),
        [PIXEL_ACTIONS, [], [DONE]],
    )


def new_tokenizer():
    """SmolLM2's tokenizer, with a vocabulary so small that the logits of whole pages cost little."""
    tokenizer = transformers.AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    return tokenizer.train_new_from_iterator([inspect.getsource(BrowserEnvironment)], 1000)


report = {
    "text": on_page_text(new_tokenizer()),
    "screenshots": on_screenshots(new_tokenizer()),
    "erp": list(task_rows(2, config="erp")["task_id"]),
}
(OUT / "report.json").write_text(json.dumps(report, default=lambda image: image.size))
