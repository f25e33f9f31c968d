"""Every command and flag."""

from __future__ import annotations

import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from cuakit._version import __version__

_STATUS = (
    "Exit status: 0 done; 1 a check did not hold; 2 bad input; 3 done, but some episodes have no reward."
)


def _at_least(low: float, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) < 1e9:
            raise ArgumentTypeError(f"must be a number from {low:g} up")
        return kind(text)

    return number


_COUNT, _AMOUNT = _at_least(1), _at_least(0.001, float)


def _dataset_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("tasks").add_argument
    add("--dataset", help="a dataset folder, a folder of bundles, or a `tasks` folder (default: built in)")
    add("--split", help="only this split")
    add(
        "--task-filter",
        metavar="GLOB",
        action="append",
        default=[],
        help="only ids that match; may be repeated",
    )


def _episode_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("episodes", argument_default=SUPPRESS).add_argument
    add("--viewport", metavar="WxH", help="default: 1280x800")
    add("--scale", type=_AMOUNT, help="screenshot pixels per CSS pixel (default: 1)")
    add("--now", metavar="ISO", help="the clock's start, for tasks that name none (default: the real time)")
    add("--script-timeout", type=_AMOUNT, metavar="S", help="for each script (default: 180)")
    add("--page-timeout", type=_AMOUNT, metavar="S", help="for a page to answer (default: 30)")
    add("--trust-scripts", action="store_true", default=False, help="run outside scripts without a sandbox")


def _agent_view_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the agent's view", argument_default=SUPPRESS).add_argument
    add("--observe", metavar="LIST", help="any of screenshot, dom, marks (default: screenshot,dom)")
    add("--coordinate-space", metavar="WxH", help="the grid that the agent's points are on (default: pixels)")
    add("--max-steps", type=_COUNT, metavar="N", default=50, help="default: 50")


def _model_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("--agent model").add_argument
    add(
        "--model",
        help="anthropic/NAME, openai/NAME or google/NAME; with --base-url, the server's name for it",
    )
    add("--base-url", metavar="URL", help="of an OpenAI-compatible server, such as http://127.0.0.1:8000/v1")
    add("--tool", help="the vendor's tool; for a compatible server, json (default), functions or qwen")
    add("--max-cost-usd", type=_AMOUNT, metavar="USD", help="send no request once this much is spent")
    add("--price", metavar="IN,OUT", help="dollars per million tokens, for a model whose price is not known")
    add("--keep-screens", type=_COUNT, default=3, metavar="N", help="recent observations kept (default: 3)")
    add("--max-tokens", type=_COUNT, default=4096, metavar="N", help="per reply (default: 4096)")
    add(
        "--request-retries",
        type=_at_least(0),
        default=6,
        metavar="N",
        help="of a failed request (default: 6)",
    )
    add("--logprobs", action="store_true", help="ask a compatible server for token ids and log probabilities")
    add(
        "--extra-body", default="{}", metavar="JSON", help="more fields for each request, such as temperature"
    )


def _jobs_flag(parser: ArgumentParser) -> None:
    jobs = min(os.cpu_count() or 1, 8)
    parser.add_argument("-j", "--jobs", type=_COUNT, default=jobs, help=f"episodes at once (default: {jobs})")


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cuakit", description="Proven browser tasks for computer-use agents.", epilog=_STATUS
    )
    parser.add_argument("--version", action="version", version=f"cuakit {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str, handler: str, purpose: str, *groups: Callable[[ArgumentParser], None]
    ) -> Callable[..., object]:
        sub = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        sub.set_defaults(handler=handler)
        sub.add_argument("--json", action="store_true", help="print one JSON document")
        for group in groups:
            group(sub)
        return sub.add_argument

    playing = (_dataset_flags, _episode_flags, _jobs_flag)

    command("list", "datasets:list_tasks", "list the tasks", _dataset_flags)
    command(
        "verify", "datasets:verify", "check hashes, schemas, script syntax and placeholders", _dataset_flags
    )

    add = command("extract", "datasets:extract", "write out the bundles", _dataset_flags)
    add("--out", type=Path, required=True, metavar="DIR")
    add("--materialize", action="store_true", help="write runtime copies, with app addresses filled in")

    add = command("run", "run:run", "evaluate an agent", *playing, _agent_view_flags, _model_flags)
    add("--agent", required=True, help="idle, reference, model, or file.py:name")
    add("--out", type=Path, metavar="DIR", help="the run folder (default: a new one under runs/)")
    add("--attempts", type=_COUNT, default=1, metavar="N", help="episodes per task (default: 1)")
    add("--max-seconds", type=_AMOUNT, default=1800, metavar="S", help="the agent's own time (default: 1800)")
    add("--retries", type=_at_least(0), default=0, metavar="N", help="of environment and harness failures")
    add("--resume", action="store_true", help="finish the run in --out")

    add = command("validate", "validate:validate", "prove tasks without a model", *playing)
    add("--out", type=Path, metavar="DIR", help="where to write receipts (default: a new folder under runs/)")
    add(
        "--quick", action="store_true", help="prove only that the page renders, idle is 0 and the reference 1"
    )
    add(
        "--seed",
        type=_at_least(0),
        action="append",
        metavar="N",
        help="prove this variant instead; may be repeated",
    )

    add = command(
        "setup", "service:setup", "start an episode for your own browser", _dataset_flags, _episode_flags
    )
    add("task", metavar="TASK")
    add("--out", type=Path, metavar="DIR", help="record it in this run folder")
    add("--seed", type=_at_least(0), metavar="N", help="a variant of the task")
    add("--browser", action="store_true", help="also start a browser for it alone, and give its CDP endpoint")
    add("--display", action="store_true", help="open that browser on a virtual X display")

    add = command("grade", "service:grade", "score an episode that setup started")
    add("episode", metavar="EPISODE")
    add("--close", action="store_true", help="end the episode afterwards")
    add("--abort", metavar="REASON", help="report that your harness broke: no reward instead of a zero")

    add = command(
        "serve",
        "service:serve",
        "run the service and its HTTP API",
        _dataset_flags,
        _episode_flags,
        _agent_view_flags,
    )
    add("--host", default="127.0.0.1", help="beyond loopback, a token must be given")
    add("--port", type=_at_least(0), default=0, help="default: a free one")
    add("--public-url", metavar="URL", help="the origin at which browsers reach this port")
    add("--token", default=os.environ.get("CUAKIT_TOKEN"), help="default: CUAKIT_TOKEN, else a new one")
    add("--out", type=Path, metavar="DIR", help="record every episode in this run folder")
    add("--max-episodes", type=_COUNT, default=64, metavar="N", help="live at once (default: 64)")
    add(
        "--expire",
        type=_AMOUNT,
        default=3600,
        metavar="S",
        help="end an episode unused for this long (default: 3600)",
    )
    add("--exit-when-idle", action="store_true", help=SUPPRESS)

    viewing = (_dataset_flags, _episode_flags, _agent_view_flags)
    add = command("mcp", "mcp:serve", "give an MCP client the browser of one episode", *viewing)
    add("task", metavar="TASK")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="the run folder for its result (default: a new one under runs/)",
    )
    add("--seed", type=_at_least(0), metavar="N", help="a variant of the task")

    command("stop", "service:stop", "stop the service, and its episodes")

    add = command(
        "apps", "apps:serve_apps", "serve built-in apps with their state API open, as upstream does"
    )
    add("names", nargs="*", metavar="APP", help="default: all")
    add(
        "--port",
        type=_at_least(0),
        help="the first app's port; 0 picks free ones (default: those in the lock)",
    )

    add = command("build", "authoring:build", "build a dataset from task sources", _jobs_flag)
    add(
        "source",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="the folder that holds tasks/ (default: this one, else the built-in)",
    )
    add("--out", type=Path, metavar="DIR", help="default: the same folder")
    add("--prove", action="store_true", help="first prove the tasks whose receipts are missing or stale")
    add("--check", action="store_true", help="write nothing, and fail if anything is stale")
    add("--variants", type=_COUNT, metavar="N", help="write N variants of each task instead; needs --out")
    add("--split", help="only this split")
    add("--task-filter", metavar="GLOB", action="append", default=[], help="only templates that match")
    add(
        "--hold-out",
        metavar="GLOB",
        action="append",
        default=[],
        help="leave out templates or apps that match",
    )

    add = command("new-task", "authoring:new_task", "scaffold a task that builds and proves as it is")
    add("name", metavar="NAME", help="such as star-the-receipt")
    add("--app", default="mail", help="default: mail")
    add("--out", type=Path, default=Path(), metavar="DIR", help="your dataset's folder (default: .)")

    add = command("doctor", "doctor:doctor", "say what this machine lacks, and how to get it")
    add("--install", action="store_true", help="get a Chromium if there is none")
    return parser
