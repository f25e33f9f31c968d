"""`cuakit generate`: write a training dataset of generated tasks."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from cuakit.cli import OK, output
from cuakit.cli.flags import COUNT, at_least
from cuakit.compile.generated import Curriculum
from cuakit.core.protocol import HELD_OUT_APPS
from cuakit.generate.levels import LEVELS
from cuakit.publish.generated import write_generated


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    lengths = ", ".join(f"{level} has {each[0]} to {each[-1]}" for level, each in LEVELS.items())
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder, or one that this command wrote")
    add("--count", type=COUNT, default=1000, metavar="N", help="how many tasks (default: 1000)")
    add(
        "--seed",
        type=at_least(0),
        default=0,
        metavar="S",
        help="the same seed gives the same tasks (default: 0)",
    )
    add("--app", action="append", default=[], metavar="NAME", help="only this app; may be repeated")
    add(
        "--level",
        type=int,
        action="append",
        default=[],
        metavar="N",
        help=f"only this level; may be repeated. In actions, {lengths}",
    )
    add(
        "--unrestricted",
        action="store_true",
        help="also use the held-out apps and the structures of published tasks; not for training a model to test",
    )


def main(args: Namespace) -> int:
    curriculum = Curriculum(apps=args.app, levels=args.level, seed=args.seed, unrestricted=args.unrestricted)
    if held_out := [app for app in HELD_OUT_APPS if app in args.app]:
        output.notify(
            f"Held out for testing: {', '.join(held_out)}. A model trained on these tasks has seen them."
        )
    built = write_generated(curriculum, args.count, args.out.expanduser())
    summary = {
        "tasks": len(built),
        "structures": len({task.template_id for task in built}),
        "apps": dict(sorted(Counter(task.app for task in built).items())),
        "levels": dict(sorted(Counter(str(task.task.level) for task in built).items())),
    }
    apps = len({app for task in built for app in task.apps})
    line = f"{args.out}: {len(built)} tasks of {summary['structures']} structures, on {apps} apps"
    output.print_answer(args.json, summary, line)
    return OK
