"""The flags that several commands take, and the registry that commands are added to."""

from __future__ import annotations

import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

Flags = Callable[[ArgumentParser], None]


class Commands:
    def __init__(self, parser: ArgumentParser) -> None:
        self._commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def _parser(self, name: str, purpose: str) -> ArgumentParser:
        parser: ArgumentParser = self._commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}."
        )
        return parser

    def add(self, name: str, handler: str, purpose: str, *groups: Flags) -> Callable[..., object]:
        """`handler` is `module:function` in `cuakit.cli`. Returns the command's `add_argument`."""
        parser = self._parser(name, purpose)
        parser.set_defaults(handler=handler)
        parser.add_argument("--json", action="store_true", help="print one JSON document")
        for group in groups:
            group(parser)
        return parser.add_argument

    def group(self, name: str, purpose: str) -> Commands:
        """A command that has commands of its own."""
        return Commands(self._parser(name, purpose))


def at_least(low: float, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) < 1e9:
            raise ArgumentTypeError(f"must be a number from {low:g} up")
        return kind(text)

    return number


COUNT, AMOUNT = at_least(1), at_least(0.001, float)


def dataset_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("tasks").add_argument
    add(
        "--dataset",
        help="a dataset folder, a folder of bundles, a `tasks` folder, or a Hub id[@revision] (default: built in)",
    )
    add("--config", metavar="NAME", help="one of the dataset's configs, such as erp")
    add("--split", help="only this split")
    add(
        "--task-filter",
        metavar="GLOB",
        action="append",
        default=[],
        help="only ids that match; may be repeated",
    )
    add(
        "--skip-broken",
        type=Path,
        metavar="RECEIPTS",
        help="leave out the tasks that `validate` found broken",
    )
    add(
        "--env-file",
        type=Path,
        metavar="FILE",
        help="read variables, such as CUA_GYM_<APP>_URL, from this file",
    )


def episode_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("episodes", argument_default=SUPPRESS).add_argument
    add("--viewport", metavar="WxH", help="default: 1280x800")
    add("--scale", type=AMOUNT, help="screenshot pixels per CSS pixel (default: 1)")
    add("--now", metavar="ISO", help="the clock's start, for tasks that name none (default: the real time)")
    add("--script-timeout", type=AMOUNT, metavar="S", help="for each script (default: 180)")
    add("--page-timeout", type=AMOUNT, metavar="S", help="for a page to answer (default: 30)")
    add("--judge-model", metavar="MODEL", help="answers rewards that call reward_judge; named as --model is")
    add("--judge-base-url", metavar="URL", help="of an OpenAI-compatible server for the judge")
    add("--trust-scripts", action="store_true", default=False, help="run outside scripts without a sandbox")


def agent_view_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the agent's view", argument_default=SUPPRESS).add_argument
    add("--observe", metavar="LIST", help="any of screenshot, dom, marks (default: screenshot,dom)")
    add("--coordinate-space", metavar="WxH", help="the grid that the agent's points are on (default: pixels)")
    add("--max-steps", type=COUNT, metavar="N", default=50, help="default: 50")


def jobs_flag(parser: ArgumentParser) -> None:
    jobs = min(os.cpu_count() or 1, 8)
    parser.add_argument("-j", "--jobs", type=COUNT, default=jobs, help=f"episodes at once (default: {jobs})")
