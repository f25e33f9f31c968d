"""`cuakit validate`: prove tasks without a model."""

from __future__ import annotations

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cuakit.apps.support import preflight
from cuakit.cli import CHECK_FAILED, OK, flags, output
from cuakit.cli.flags import at_least
from cuakit.cli.progress import counting
from cuakit.compile.trust import check_trust
from cuakit.compile.variants import with_seeds
from cuakit.core.text import dump, dump_lines
from cuakit.dataset.datasets import Dataset, Task
from cuakit.episode.settings import Settings, settings_from
from cuakit.formats.receipt import Receipt
from cuakit.publish.known_issues import known_issues
from cuakit.publish.proof import Prover
from cuakit.publish.receipts import summarize
from cuakit.store.folder import new_folder


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    flags.add_episode_options(parser)
    flags.add_jobs(parser)
    flags.add_backend(parser)
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="where to write receipts (default: a new folder under runs/)")
    add(
        "--quick", action="store_true", help="prove only that the page renders, idle is 0 and the reference 1"
    )
    add(
        "--seed",
        type=at_least(0),
        action="append",
        metavar="N",
        help="prove this variant instead; may be repeated",
    )


def prove(
    dataset: Dataset, tasks: Sequence[Task], settings: Settings, evidence: Path, jobs: int, quick: bool
) -> list[Receipt]:
    preflight(dataset, tasks, settings.deployments)
    troubled: list[str] = []
    with counting(len(tasks)) as advance:

        def report(receipt: Receipt) -> None:
            troubled.extend(receipt["problems"][:1])
            neither = "unsupported" if receipt["unsupported"] else "no problem found, no reference"
            neither = (
                "its reward hard-codes today's date, no reference" if "assumed_today" in receipt else neither
            )
            verdict = "proven" if receipt["proven"] else "FAILED" if receipt["problems"] else neither
            advance(f"{receipt['task_id']}: {verdict}", f"{len(troubled)} with problems")

        return asyncio.run(Prover(dataset, settings, evidence, jobs, quick=quick).prove_all(tasks, report))


def print_problems(receipts: Sequence[Receipt]) -> None:
    for receipt in receipts:
        for problem in receipt["problems"]:
            print(output.printable(f"{receipt['task_id']}: {problem}"))
        if day := receipt.get("assumed_today"):
            print(
                output.printable(
                    f"{receipt['task_id']}: its reward takes today to be {day}, so its clock starts then"
                )
            )
    output.print_unsupported({r["task_id"]: r["unsupported"] for r in receipts if r["unsupported"]})


def _columns(summary: dict[str, Any], quick: bool, has_references: bool) -> dict[str, str]:
    columns = {"tasks": "tasks"} | ({"unsupported": "unsupported"} if summary["unsupported"] else {})
    columns |= {"sets_up": "set up", "renders": "render", "idle_zero": "idle 0"}
    if summary["golden_patches"]:
        columns |= {"golden_patches": "golden patches", "golden_one": "golden 1 (reward alone)"}
    if has_references:
        full = {} if quick else {"pixel_one": "pixels 1", "near_misses": "near misses", "detours": "detours"}
        columns |= {"reference_one": "reference 1", **full, "proven": "proven"}
    return columns


def main(args: Namespace) -> int:
    if args.on in flags.CONTAINER_BACKENDS:
        from cuakit.cli import remote

        return remote.validate(args)
    dataset, tasks = flags.selected(args)
    check_trust(dataset, args.trust_scripts)
    dataset, tasks = with_seeds(dataset, tasks, args.seed)
    out = (args.out or new_folder("validate")).absolute()
    out.mkdir(parents=True, exist_ok=True)
    receipts = prove(
        dataset, tasks, settings_from(**flags.episode_options(args)), out / "evidence", args.jobs, args.quick
    )
    summary = summarize(receipts)
    (out / "receipts.jsonl").write_bytes(dump_lines(receipts))
    (out / "summary.json").write_bytes(dump(summary))
    issues = out / "KNOWN_ISSUES.md"
    issues.write_bytes(known_issues(issues, receipts, len(receipts)).encode())
    if args.json:
        output.print_json(summary)
    else:
        print_problems(receipts)
        columns = _columns(summary, args.quick, any(receipt["reference_sha256"] for receipt in receipts))
        groups = summary["splits"] | {"all": summary}
        output.print_table(
            ["split", *columns.values()], [[name, *map(group.get, columns)] for name, group in groups.items()]
        )
        print(f"Receipts: {out / 'receipts.jsonl'}")
    return CHECK_FAILED if summary["with_problems"] else OK
