"""Flags of the commands that follow and read runs."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser
from pathlib import Path

from cuakit.cli.arguments.shared import AMOUNT, COUNT, Commands, at_least, jobs_flag

_RUN = "its folder, or that folder's name"


def _one_run(parser: ArgumentParser) -> None:
    parser.add_argument("run", nargs="?", metavar="RUN", help=f"{_RUN} (default: the newest)")


def _register_runs(runs: Commands) -> None:
    add = runs.add("list", "runs:list_runs", "list your runs, newest first")
    add("folders", nargs="*", type=Path, metavar="DIR", help="look in these folders instead")

    add = runs.add("info", "runs:info", "show a run's plan, state and figures", _one_run)
    add(
        "--by",
        choices=["split", "app", "task", "checkpoint"],
        action="append",
        help="a table for each; may be repeated (default: split and app)",
    )

    runs.add("watch", "runs:watch", "follow a run until it ends", _one_run)

    add = runs.add("logs", "runs:logs", "print a run's log", _one_run)
    add("-f", "--follow", action="store_true", help="go on until the run ends")
    add("-n", "--lines", type=COUNT, metavar="N", help="only the last N")

    add = runs.add("stop", "runs:stop", "stop a run, which --resume can finish")
    add("run", nargs="?", metavar="RUN", help=f"{_RUN} (default: the only one that is running)")
    add("--timeout", type=AMOUNT, default=60, metavar="S", help="how long to wait for it (default: 60)")


def _judge_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("judge", argument_default=SUPPRESS).add_argument
    add(
        "--judge-model",
        metavar="MODEL",
        help="anthropic/NAME, openai/NAME, google/NAME, or a server's own name",
    )
    add("--judge-base-url", metavar="URL", help="of an OpenAI-compatible server")


def _training_flags(parser: ArgumentParser) -> None:
    add, share = parser.add_argument, at_least(0, float)
    add("runs", nargs="+", metavar="RUN", help=_RUN)
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder for the dataset")
    add("--min-reward", type=share, default=1, metavar="R", help="default: 1, which is passed episodes only")
    add("--max-reward", type=share, default=1, metavar="R", help="default: 1")
    add("--skip-flagged", action="store_true", help="leave out episodes that `cuakit audit` flags")


def _register_readers(commands: Commands) -> None:
    add = commands.add("report", "report:report", "write a run's report, or a comparison of several")
    add("runs", nargs="*", metavar="RUN", help=f"{_RUN} (default: the newest); the first is the baseline")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="default: `report` in the run; for several, `comparison` in the last",
    )
    add(
        "--standalone",
        action="store_true",
        help="copy the screenshots in, so that the folder can be shared alone",
    )
    add("--open", action="store_true", help="open it in your browser")

    add = commands.add("compare", "compare:compare", "pair two runs by task, and give B's difference from A")
    add("a", metavar="A", help=_RUN)
    add("b", metavar="B")

    purpose = "score a run again from its states, into a new run"
    add = commands.add("regrade", "regrade:regrade", purpose, jobs_flag, _judge_flags)
    add("run", metavar="RUN", help=_RUN)
    add("--out", type=Path, metavar="DIR", help="default: RUN-regraded")
    add("--dataset", help="take the rewards from this dataset (default: those that the run kept)")
    add("--config", metavar="NAME", help="one of that dataset's configs")
    add("--script-timeout", type=AMOUNT, default=SUPPRESS, metavar="S", help="default: the run's own")
    add("--trust-scripts", action="store_true", help="run outside scripts without a sandbox")

    purpose = "flag cheating, false claims and loops in trajectories"
    add = commands.add("audit", "audit:audit", purpose, jobs_flag, _judge_flags)
    add("path", type=Path, metavar="PATH", help="a run, an ATIF file, or a folder of them")
    add("--out", type=Path, metavar="FILE", help="a line for each trajectory (default: audit.jsonl in a run)")
    add("--strict", action="store_true", help="exit 1 if anything is flagged or cannot be read")
    add("--checklist", type=Path, metavar="FILE", help="the judge's items (default: each task's checkpoints)")
    add(
        "--max-images", type=COUNT, default=8, metavar="N", help="screenshots shown to the judge (default: 8)"
    )


def register(commands: Commands, exports: Commands) -> None:
    _register_runs(commands.group("runs", "list, follow and stop runs"))
    _register_readers(commands)
    add = exports.add(
        "chat", "training:export_chat", "runs as chat-format steps, for fine-tuning", _training_flags
    )
    add("--pixels", action="store_true", help="leave out the page's text, and give points in place of refs")
    add(
        "--history", type=at_least(0), default=20, metavar="N", help="earlier steps in a prompt (default: 20)"
    )
    purpose = "runs as instructions with a screenshot and a point"
    exports.add("grounding", "training:export_grounding", purpose, _training_flags)
