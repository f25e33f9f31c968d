"""`cuakit audit`: flag cheating, false claims and loops in trajectories."""

from __future__ import annotations

import asyncio
import contextlib
import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any

from cuakit.analysis.audit.checklist import Checklist, verdict
from cuakit.analysis.audit.rules import MEANINGS
from cuakit.analysis.audit.subjects import Subject, find_subjects
from cuakit.cli import CHECK_FAILED, NO_REWARD, OK, flags, output
from cuakit.cli.figures import print_rows
from cuakit.cli.flags import COUNT
from cuakit.core.errors import InputError
from cuakit.core.files import atomic_write
from cuakit.core.options import Options
from cuakit.core.parallel import for_each
from cuakit.core.text import dump_lines
from cuakit.episode.settings import settings_from
from cuakit.formats.traces import read_trace

AUDIT_VERSION = 1
_MAX_LISTED = 200
Line = dict[str, Any]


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


async def _audit(args: Namespace, subjects: Iterator[Subject], keep: Callable[[Line], None]) -> None:
    judge = settings_from(**flags.episode_options(args)).judge
    if args.checklist and not judge:
        raise InputError("--checklist needs --judge-model, the vision model that goes through it")
    checklist = Checklist.read(args.checklist) if args.checklist else Checklist()

    async def one(subject: Subject) -> None:
        result = subject.result
        line: Line = {
            "schema_version": AUDIT_VERSION,
            "name": subject.name,
            "flags": [],
            "judge": None,
            "error": None,
        }
        line |= {name: getattr(result, name, None) for name in ("task_id", "attempt", "reward")}
        try:
            if subject.path is None:
                raise InputError("its trajectory is missing from the run")
            trace = read_trace(subject.path)
        except InputError as error:
            if subject.path == args.path:
                raise
            return keep(line | {"error": str(error)})
        line["steps"] = len(trace.steps)
        line |= {"reward": subject.reward(trace), "flags": [asdict(flag) for flag in subject.flags(trace)]}
        if judge and trace.steps and not (result and result.failure and result.failure.phase != "grade"):
            line["judge"] = await verdict(judge, checklist, trace, result, args.max_images)
        return keep(line)

    await for_each(subjects, args.jobs, one)


def _judged(lines: list[Line]) -> dict[str, Any] | None:
    asked = [line for line in lines if line["judge"]]
    scored = [line for line in asked if line["judge"]["score"] is not None]
    both = [line for line in scored if line["reward"] is not None]
    if not asked:
        return None
    return {
        "model": asked[0]["judge"]["model"],
        "scored": len(scored),
        "no_score": len(asked) - len(scored),
        "mean_score": fmean(line["judge"]["score"] for line in scored) if scored else None,
        "mean_reward": fmean(line["reward"] for line in both) if both else None,
        "disagree_on_passing": sum((line["judge"]["score"] == 1) != (line["reward"] == 1) for line in both),
        "integrity_failures": sum(not line["judge"]["integrity"] for line in scored),
    }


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
    args.path = args.path.expanduser()
    run, subjects = find_subjects(args.path)
    if args.out and args.out.exists() and not args.out.name.startswith("audit"):
        raise InputError(f"{args.out}: already exists; give --out a new file")
    out = args.out or (run.path / "audit.jsonl" if run and os.access(run.path, os.W_OK) else None)
    lines, counts = list[Line](), Counter[str]()
    with atomic_write(out) if out else contextlib.nullcontext() as file:

        def keep(line: Line) -> None:
            counts["unread" if line["error"] else "audited"] += 1
            counts["without_steps"] += line.get("steps") == 0
            if line["flags"] or line["judge"] or line["error"]:
                lines.append(line)
            if file:
                file.write(dump_lines([line]))

        asyncio.run(_audit(args, subjects, keep))
    kinds = Counter(kind for line in lines for kind in {flag["kind"] for flag in line["flags"]})
    found = {
        "schema_version": AUDIT_VERSION,
        "audited": counts["audited"],
        "unread": counts["unread"],
        "without_steps": counts["without_steps"],
        "flagged": sum(bool(line["flags"]) for line in lines),
        "kinds": {kind: kinds[kind] for kind in MEANINGS if kinds[kind]},
        "judge": (judge := _judged(lines)),
        "findings": sorted(lines, key=lambda line: line["name"]),
        "out": out and str(out.absolute()),
    }
    output.print_json(found) if args.json else _print(found)
    if args.strict and (found["flagged"] or found["unread"] or (judge and judge["integrity_failures"])):
        return CHECK_FAILED
    return NO_REWARD if judge and judge["no_score"] else OK
