"""`cuakit audit`: flag cheating, false claims and loops in trajectories."""

from __future__ import annotations

import asyncio
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from cuakit.analysis.audit.auditor import Auditor, Line
from cuakit.analysis.audit.checklist import Checklist
from cuakit.analysis.audit.rules import MEANINGS
from cuakit.cli import CHECK_FAILED, NO_REWARD, OK, flags, output
from cuakit.cli.figures import print_rows
from cuakit.cli.flags import COUNT
from cuakit.core.errors import InputError
from cuakit.core.options import Options
from cuakit.episode.settings import settings_from

_MAX_LISTED = 200


def add_flags(parser: ArgumentParser) -> None:
    flags.add_jobs(parser)
    flags.add_options(parser, Options, "judge_model", "judge_base_url", title="judge")
    add = parser.add_argument
    add("path", type=Path, metavar="PATH", help="a run, an ATIF file, or a folder of them")
    add("--out", type=Path, metavar="FILE", help="a line for each trajectory (default: audit.jsonl in a run)")
    add("--strict", action="store_true", help="exit 1 if anything is flagged or cannot be read")
    add("--checklist", type=Path, metavar="FILE", help="the judge's items (default: each task's checkpoints)")
    add(
        "--max-images", type=COUNT, default=8, metavar="N", help="screenshots shown to the judge (default: 8)"
    )


def _judge_row(line: Line) -> dict[str, object]:
    judged = line["judge"]
    broken = [check["reason"] for check in judged["checks"] if not check["holds"]]
    return {
        "episode": line["name"],
        "reward": "-" if line["reward"] is None else f"{line['reward']:g}",
        "judge's score": "-" if judged["score"] is None else f"{judged['score']:.2f}",
        "integrity": f"no score: {judged['error']}"
        if judged["error"]
        else f"failed: {broken[0]}"
        if broken
        else "holds",
    }


def _print(found: dict[str, Any]) -> None:
    lines = found["findings"]
    notes = [
        f"{line['name']}, step {flag['step']}: {flag['kind']}: {flag['evidence']}"
        for line in lines
        for flag in line["flags"]
    ]
    notes += [f"{line['name']}: not audited: {line['error']}" for line in lines if line["error"]]
    for note in notes[:_MAX_LISTED]:
        print(output.printable(note))
    print(
        f"… and {len(notes) - _MAX_LISTED} more\n" if notes[_MAX_LISTED:] else "", end="\n" if notes else ""
    )
    print_rows(
        [{"flag": kind, "episodes": n, "the agent": MEANINGS[kind]} for kind, n in found["kinds"].items()]
    )
    if checked := found["audited"] - found["without_steps"]:
        print(f"{found['flagged']} of {checked} trajectories are flagged. No reward was changed.")
    if unchecked := found["without_steps"]:
        print(
            f"{unchecked} of {found['audited']} trajectories have no recorded steps, so they could not be checked."
        )
    if judge := found["judge"]:
        print()
        print_rows([_judge_row(line) for line in lines if line["judge"]][:_MAX_LISTED])
        mean = "" if judge["mean_score"] is None else f", at {judge['mean_score']:.3f} on average,"
        print(
            f"{judge['model']} scored {judge['scored']}{mean} and gave no score for {judge['no_score']}. "
            f"It differs from the reward on whether {judge['disagree_on_passing']} passed."
        )
    if found["out"]:
        print(f"Findings: {found['out']}")


def main(args: Namespace) -> int:
    model = settings_from(**flags.episode_options(args)).judge
    if args.checklist and not model:
        raise InputError("--checklist needs --judge-model, the vision model that goes through it")
    checklist = Checklist.read(args.checklist) if args.checklist else Checklist()
    auditor = Auditor(args.path.expanduser(), model, checklist, args.max_images)
    found = asyncio.run(auditor.run(args.out, args.jobs))
    judge = found["judge"]
    output.print_json(found) if args.json else _print(found)
    if args.strict and (found["flagged"] or found["unread"] or (judge and judge["integrity_failures"])):
        return CHECK_FAILED
    return NO_REWARD if judge and judge["no_score"] else OK
