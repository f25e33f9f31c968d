"""Fine-tune a small model on demonstrations of generated tasks, and evaluate it before and after.

docs/learning.md explains the steps, and has the measured figures.
"""

import argparse
import contextlib
import json
import os
import random
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Hugging Face's libraries read these when they are imported. The server inherits them.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_UPDATE_CHECK="1", USE_HUB_KERNELS="0")

import pyarrow.parquet
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, get_linear_schedule_with_warmup

# Their pages have little text, which is what a CPU can afford.
STRUCTURES = [
    "gen-messenger-account.whole-set_signature",
    "gen-photo_feed-account.whole-set_bio",
    "gen-photo_feed-account.whole-set_website",
]
# The export and the evaluation both get these, so the model is trained on the requests that it will be sent.
PROMPT = (
    "--system-prompt",
    'Use the page. Reply like {"action": "click", "ref": "e2"}.',
    "--keep-screens",
    1,
)
Messages = list[dict[str, str]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--out", type=Path, required=True, help="a new folder for the tasks, the runs and the model")
    add("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a Hub id or a folder")
    add("--structure", action="append", help="a generated task's template_id; may be repeated")
    add("--count", type=int, default=200, help="tasks to generate, among which each structure must occur")
    add("--train-seeds", type=int, default=24, help="demonstrations of each structure")
    add("--test-seeds", type=int, default=5, help="test episodes of each structure")
    add("--layers", type=int, default=12, help="how many of the model's top layers to train")
    add("--epochs", type=int, default=1)
    add("--batch-size", type=int, default=2)
    add("--learning-rate", type=float, default=4e-4)
    add("--max-steps", type=int, default=6, help="of a test episode")
    add("--max-tokens", type=int, default=48, help="of a reply")
    arguments = parser.parse_args()
    arguments.structure = arguments.structure or STRUCTURES
    if arguments.out.exists():
        parser.error(f"{arguments.out} exists: name a new folder")
    return arguments


def cuakit(*words: object) -> None:
    if subprocess.run(["cuakit", *map(str, words)], check=False).returncode:
        sys.exit(f"`cuakit {words[0]}` failed")


def generate(arguments: argparse.Namespace) -> list[object]:
    """Write a dataset, and return the flags with which `cuakit run` plays the chosen structures on page text."""
    folder = arguments.out / "tasks"
    apps = sorted({f"--app={structure.split('-')[1]}" for structure in arguments.structure})
    cuakit("generate", *apps, "--level", 1, "--count", arguments.count, "--out", folder)
    found = {row["template_id"] for row in read_lines(folder / "data/train.jsonl")}
    if missing := set(arguments.structure) - found:
        sys.exit(f"{folder} has no task of {', '.join(missing)}: raise --count, or choose another structure")
    filters = [f"--task-filter={structure}-s[0-9]*" for structure in arguments.structure]
    return ["--dataset", folder, *filters, "--observe", "dom"]


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def demonstrate(arguments: argparse.Namespace, tasks: list[object]) -> list[Messages]:
    """Play the reference solutions, and return each step as a request followed by its reply."""
    run, steps = arguments.out / "demonstrations", arguments.out / "steps"
    cuakit("run", *tasks, "--agent", "reference", "--seed", f"1-{arguments.train_seeds}", "--out", run)
    cuakit("export", "chat", run, "--profile", "json", *PROMPT, "--out", steps)
    return [
        [{"role": message["role"], "content": message["content"][0]["text"]} for message in row["messages"]]
        for file in sorted(steps.rglob("*.parquet"))
        for row in pyarrow.parquet.read_table(file).to_pylist()
    ]


def tokenize(tokenizer: Any, messages: Messages) -> tuple[list[int], list[int]]:
    """Return the tokens of a step's request, and those of its reply."""
    request = tokenizer.apply_chat_template(messages[:-1], add_generation_prompt=True, return_dict=False)
    reply = tokenizer.encode(messages[-1]["content"], add_special_tokens=False)
    return request, [*reply, tokenizer.eos_token_id]


def reply_loss(model: Any, request: list[int], reply: list[int]) -> torch.Tensor:
    tokens = torch.tensor([request + reply[:-1]], device=model.device)
    # Logits for the request too would cost a quarter of a small model's work, and teach nothing.
    logits = model(tokens, logits_to_keep=len(reply), use_cache=False).logits[0]
    return torch.nn.functional.cross_entropy(logits, torch.tensor(reply, device=model.device))


def fine_tune(arguments: argparse.Namespace, steps: list[Messages]) -> Path:
    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    model = AutoModelForCausalLM.from_pretrained(arguments.model, dtype=torch.float32, device_map="auto")
    model.requires_grad_(False)
    trained = list(model.get_decoder().layers[-arguments.layers :].requires_grad_(True).parameters())

    examples, shuffler = [tokenize(tokenizer, messages) for messages in steps], random.Random(0)
    order = [each for _ in range(arguments.epochs) for each in shuffler.sample(examples, len(examples))]
    batches = [order[at : at + arguments.batch_size] for at in range(0, len(order), arguments.batch_size)]
    tokens = sum(len(request) + len(reply) for request, reply in examples)
    print(f"Training on {len(examples)} steps, of {tokens:,} tokens, in {len(batches)} updates", flush=True)

    optimizer = torch.optim.AdamW(trained, arguments.learning_rate, (0.9, 0.95), weight_decay=0, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    began, losses = time.monotonic(), []
    for number, batch in enumerate(batches, 1):
        for request, reply in batch:  # one at a time, so that no work goes on padding
            loss = reply_loss(model, request, reply)
            (loss / len(batch)).backward()
            losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(trained, 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if number % 10 == 0 or number == len(batches):
            seconds = time.monotonic() - began
            print(f"update {number}: loss {sum(losses) / len(losses):.3f}, {seconds:.0f} s", flush=True)
            losses.clear()

    folder: Path = arguments.out / "model"
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@contextlib.contextmanager
def serving(model: str, log: Path) -> Iterator[str]:
    """Run `transformers serve` on a free port, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()
    serve = [sys.executable, "-m", "transformers.cli.transformers", "serve", model, "--dtype=float32"]
    with (
        log.open("w") as output,
        subprocess.Popen(
            [*serve, f"--host={host}", f"--port={port}"], stdout=output, stderr=output
        ) as server,
    ):
        try:
            while not is_listening(host, port):
                if server.poll() is not None:
                    sys.exit(f"the server stopped: see {log}")
                time.sleep(0.2)
            yield f"http://{host}:{port}/v1"
        finally:
            server.terminate()


def is_listening(host: str, port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((host, port)) == 0


def evaluate(arguments: argparse.Namespace, tasks: list[object], model: str, name: str) -> str:
    """Play seeds that the demonstrations did not use, and return a line of figures."""
    run, first = arguments.out / name, arguments.train_seeds + 1
    with serving(model, arguments.out / f"{name}.log") as address:
        cuakit(
            *("run", *tasks, "--seed", f"{first}-{first + arguments.test_seeds - 1}", "--out", run),
            *("--agent", "model", "--model", model, "--base-url", address, "--tool", "json", *PROMPT),
            *("--max-steps", arguments.max_steps, "--max-tokens", arguments.max_tokens),
            *("--extra-body", '{"temperature": 0}', "--jobs", 1),
        )
    results = read_lines(run / "results.jsonl")
    graded = [result for result in results if result["reward"] is not None]
    steps = [step for each in graded for step in json.loads((run / each["trajectory"]).read_text())["steps"]]
    valid = share([not step["extra"]["error"] for step in steps if step["source"] == "agent"])
    passed = share([result["reward"] == 1 for result in graded])
    return f"{name}: valid actions {valid}, passed {passed}, broken episodes {len(results) - len(graded)}"


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.0%})" if outcomes else "none"


def main() -> None:
    arguments, began = parse_arguments(), time.monotonic()
    tasks = generate(arguments)
    steps = demonstrate(arguments, tasks)
    before = evaluate(arguments, tasks, arguments.model, "before")
    tuned = fine_tune(arguments, steps)
    after = evaluate(arguments, tasks, str(tuned), "after")
    print(before, after, f"{time.monotonic() - began:.0f} s in all; the model is in {tuned}", sep="\n")


if __name__ == "__main__":
    main()
