"""Flags of the commands that make and read runs."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from pathlib import Path

from cuakit.cli.arguments import results
from cuakit.cli.arguments.places import place_flags
from cuakit.cli.arguments.shared import (
    AMOUNT,
    COUNT,
    Commands,
    agent_view_flags,
    at_least,
    dataset_flags,
    episode_flags,
)


def _model_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("--agent model").add_argument
    add(
        "--model",
        help="anthropic/NAME, openai/NAME or google/NAME; with --base-url, the server's name for it",
    )
    add("--base-url", metavar="URL", help="of an OpenAI-compatible server, such as http://127.0.0.1:8000/v1")
    add("--tool", help="the vendor's tool; for a compatible server, json (default), functions or qwen")
    add("--max-cost-usd", type=AMOUNT, metavar="USD", help="send no request once this much is spent")
    add("--price", metavar="IN,OUT", help="dollars per million tokens, for a model whose price is not known")
    add("--keep-screens", type=COUNT, default=3, metavar="N", help="recent observations kept (default: 3)")
    add("--max-tokens", type=COUNT, default=4096, metavar="N", help="per reply (default: 4096)")
    add(
        "--request-retries",
        type=at_least(0),
        default=6,
        metavar="N",
        help="of a failed request (default: 6)",
    )
    add("--logprobs", action="store_true", help="ask a compatible server for token ids and log probabilities")
    add(
        "--extra-body", default="{}", metavar="JSON", help="more fields for each request, such as temperature"
    )


def _seeds(text: str) -> range:
    first, _, last = text.partition("-")
    if not (first.isdecimal() and (last or first).isdecimal() and 0 <= int(last or first) - int(first) < 1e6):
        raise ArgumentTypeError("must be a whole number, or a range such as 1-20")
    return range(int(first), int(last or first) + 1)


def register(commands: Commands, exports: Commands) -> None:
    add = commands.add(
        "run",
        "run:run",
        "evaluate an agent",
        dataset_flags,
        episode_flags,
        place_flags,
        agent_view_flags,
        _model_flags,
    )
    add("-j", "--jobs", type=COUNT, help="episodes at once (default: one per core)")
    add(
        "--workers",
        type=COUNT,
        metavar="N",
        help="processes to share them among (default: one per 6 cores in use)",
    )
    add(
        "--ray-address",
        metavar="ADDRESS",
        help="with --on ray (default: RAY_ADDRESS, else the cluster of this machine)",
    )
    add(
        "--agent",
        required=True,
        help="idle, reference, reference-pixels (by mouse and keyboard), model, or file.py:name",
    )
    add("--out", type=Path, metavar="DIR", help="the run folder (default: a new one under runs/)")
    add("--attempts", type=COUNT, default=1, metavar="N", help="episodes per task (default: 1)")
    add("--max-seconds", type=AMOUNT, default=1800, metavar="S", help="the agent's own time (default: 1800)")
    add("--retries", type=at_least(0), default=0, metavar="N", help="of environment and harness failures")
    add("--resume", action="store_true", help="finish the run in --out")
    add("--seed", type=_seeds, action="extend", metavar="N|N-M", help="play these variants; may be repeated")
    add("--dry-run", action="store_true", help="check everything and print the plan, but play nothing")
    add("--detach", action="store_true", help="go on in the background; see `cuakit runs`")
    add("--ready-fd", type=int, help=SUPPRESS)
    add("--video", action="store_true", help="also keep each episode as video.mp4")
    add("--report", action="store_true", help="end by writing the run's report")
    results.register(commands, exports)
