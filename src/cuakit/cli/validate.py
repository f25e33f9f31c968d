"""`validate`."""

from __future__ import annotations

import asyncio
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cuakit.authoring.known_issues import known_issues
from cuakit.authoring.proof import Prover
from cuakit.authoring.receipts import Receipt, summarize
from cuakit.authoring.sources import as_dataset
from cuakit.cli import CHECK_FAILED, OK, common
from cuakit.dataset.datasets import Dataset, Task
from cuakit.dataset.text import dump, dump_lines
from cuakit.episode.options import settings_from
from cuakit.episode.runtime import check_trust
from cuakit.episode.settings import Settings
from cuakit.episode.support import preflight
from cuakit.loading import build_variant


def prove(
    dataset: Dataset, tasks: Sequence[Task], settings: Settings, evidence: Path, jobs: int, quick: bool
) -> list[Receipt]:
    preflight(dataset, tasks, settings.deployments)
    troubled: list[str] = []
    with common.progress(len(tasks)) as advance:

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
            print(common.printable(f"{receipt['task_id']}: {problem}"))
        if day := receipt.get("assumed_today"):
            print(
                common.printable(
                    f"{receipt['task_id']}: its reward takes today to be {day}, so its clock starts then"
                )
            )
    common.print_unsupported({r["task_id"]: r["unsupported"] for r in receipts if r["unsupported"]})


def _columns(summary: dict[str, Any], quick: bool, has_references: bool) -> dict[str, str]:
    columns = {"tasks": "tasks"} | ({"unsupported": "unsupported"} if summary["unsupported"] else {})
    columns |= {"sets_up": "set up", "renders": "render", "idle_zero": "idle 0"}
    if summary["golden_patches"]:
        columns |= {"golden_patches": "golden patches", "golden_one": "golden 1 (reward alone)"}
    if has_references:
        full = {} if quick else {"pixel_one": "pixels 1", "near_misses": "near misses", "detours": "detours"}
        columns |= {"reference_one": "reference 1", **full, "proven": "proven"}
    return columns


def validate(args: Namespace) -> int:
    dataset, tasks = common.selected(args)
    check_trust(dataset, args.trust_scripts)
    if args.seed:
        dataset = as_dataset(
            dataset.name, [build_variant(dataset, task, seed) for task in tasks for seed in args.seed]
        )
        tasks = dataset.tasks
    out = (args.out or common.new_folder("validate")).absolute()
    out.mkdir(parents=True, exist_ok=True)
    receipts = prove(
        dataset, tasks, settings_from(**common.episode_options(args)), out / "evidence", args.jobs, args.quick
    )
    summary = summarize(receipts)
    (out / "receipts.jsonl").write_bytes(dump_lines(receipts))
    (out / "summary.json").write_bytes(dump(summary))
    issues = out / "KNOWN_ISSUES.md"
    issues.write_bytes(known_issues(issues, receipts, len(receipts)).encode())
    if args.json:
        common.print_json(summary)
    else:
        print_problems(receipts)
        columns = _columns(summary, args.quick, any(receipt["reference_sha256"] for receipt in receipts))
        groups = summary["splits"] | {"all": summary}
        common.print_table(
            ["split", *columns.values()], [[name, *map(group.get, columns)] for name, group in groups.items()]
        )
        print(f"Receipts: {out / 'receipts.jsonl'}")
    return CHECK_FAILED if summary["with_problems"] else OK
