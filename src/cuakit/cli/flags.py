"""The flags that several commands take, and the way that flags are made from options."""

from __future__ import annotations

import dataclasses
import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import inspect

from cuakit.compile.selection import Selection
from cuakit.core.options import DEFAULT_MAX_STEPS, Options, option_fields, with_step_limit
from cuakit.dataset.datasets import Dataset, Task
from cuakit.runs.config import CONTAINER_BACKENDS as CONTAINER_BACKENDS
from cuakit.runs.config import RunConfig

RUN_HELP = "its folder, or that folder's name"
_VIEW_OPTIONS = ("observe", "coordinate_space", "max_steps", "task_budget")


class NotGiven(int):
    """A flag's default. Its type tells it from the same number given by the user."""


def at_least(low: float, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) < 1e9:
            raise ArgumentTypeError(f"must be a number from {low:g} up")
        return kind(text)

    return number


COUNT, AMOUNT = at_least(1), at_least(0.001, float)


def _parsing(kind: inspect.Type) -> dict[str, Any]:
    """Return the arguments of `add_argument` that read a value of this type. A union of several stays text."""
    match kind:
        case inspect.UnionType(types=(only, inspect.NoneType())):
            return _parsing(only)
        case inspect.BoolType():
            return {"action": "store_true"}
        case inspect.IntType():
            return {"type": at_least(kind.ge or 0)}
        case inspect.FloatType():
            return {"type": AMOUNT}
        case inspect.CollectionType():
            return _parsing(kind.item_type) | {"action": "append", "default": []}
        case inspect.CustomType() if kind.cls is Path:
            return {"type": Path}
    return {}


def add_options(
    parser: ArgumentParser, model: type, *names: str, title: str, **overrides: dict[str, Any]
) -> None:
    """Add a flag for each named option of a model, or for all of them.

    A TypedDict's options are in the result only if they were given. `overrides` holds, by option, further
    arguments of `add_argument`, and `short` for a second name.
    """
    group, fields = parser.add_argument_group(title), option_fields(model)
    for name in names or fields:
        field, own = fields[name], dict(overrides.get(name, {}))
        shown = own.get("default", field.default)
        given: dict[str, Any] = {
            "help": field.description + (f" (default: {shown})" if shown else ""),
            "default": field.default if dataclasses.is_dataclass(model) else SUPPRESS,
            "required": field.required,
        }
        given |= {"metavar": field.metavar} if field.metavar else {}
        spellings = [*filter(None, [own.pop("short", None)]), f"--{name.replace('_', '-')}"]
        group.add_argument(*spellings, **given | _parsing(field.type) | own)


def read_options(args: Namespace, model: type) -> dict[str, Any]:
    """Return the values of a model's options that the command has."""
    return {name: getattr(args, name) for name in option_fields(model) if name in args}


def add_selection(parser: ArgumentParser) -> None:
    add_options(parser, Selection, title="tasks")


def selected(args: Namespace) -> tuple[Dataset, list[Task]]:
    return Selection(**read_options(args, Selection)).open(lambda line: print(line, file=sys.stderr))


def add_episode_options(parser: ArgumentParser) -> None:
    names = (name for name in option_fields(Options) if name not in (*_VIEW_OPTIONS, "variables"))
    add_options(parser, Options, *names, title="episodes")
    add_trust(parser)


def add_view_options(parser: ArgumentParser) -> None:
    add_options(
        parser,
        Options,
        *_VIEW_OPTIONS,
        title="the agent's view",
        max_steps={"default": NotGiven(DEFAULT_MAX_STEPS)},
    )


def episode_options(args: Namespace) -> dict[str, Any]:
    options = read_options(args, Options)
    if isinstance(options.get("max_steps"), NotGiven):
        del options["max_steps"]
        return with_step_limit(options)
    return options


def add_trust(parser: ArgumentParser) -> None:
    add_options(parser, RunConfig, "trust_scripts", title="scripts")


def add_backend(parser: ArgumentParser, *others: str) -> None:
    add_options(
        parser, RunConfig, "on", title="backend", on={"choices": ["local", *CONTAINER_BACKENDS, *others]}
    )


def add_run(parser: ArgumentParser) -> None:
    parser.add_argument("run", nargs="?", metavar="RUN", help=f"{RUN_HELP} (default: the newest)")


def add_jobs(parser: ArgumentParser) -> None:
    jobs = min(os.cpu_count() or 1, 8)
    parser.add_argument("-j", "--jobs", type=COUNT, default=jobs, help=f"episodes at once (default: {jobs})")


def add_service(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--on", choices=["local", *CONTAINER_BACKENDS], help="only the service there (default: any)"
    )
