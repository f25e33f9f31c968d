"""A receipt says what happened when a task was played; `schemas/receipt.json` describes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cuakit.dataset.datasets import Dataset, Task
from cuakit.dataset.schema import schema_faults
from cuakit.dataset.text import parse_lines, read_file
from cuakit.episode.support import deployment_for
from cuakit.errors import InputError

RECEIPT_VERSION = 1
Receipt = dict[str, Any]


def broken_tasks(
    path: Path, dataset: Dataset, tasks: Sequence[Task], deployments: Mapping[str, str]
) -> set[str]:
    """Those whose receipt records a problem, and speaks of the same bundle on the same kind of app."""
    path = path / "receipts.jsonl" if path.is_dir() else path
    troubled = {}
    for where, receipt in parse_lines(read_file(path), str(path)):
        if "problems" not in receipt:
            raise InputError(f"{where}: is not a receipt; give the folder that `cuakit validate --out` wrote")
        if receipt["problems"]:
            if faults := schema_faults("receipt", receipt, where):
                raise InputError(faults[0])
            troubled[receipt["task_id"]] = receipt

    def holds(receipt: Receipt, task: Task) -> bool:
        bundle = dataset.bundle(task)
        deployed = any(deployment_for(key, deployments) for key in bundle.app_keys)
        was_deployed = any(app.get("served_by") == "deployment" for app in receipt["apps"])
        return (receipt["bundle_sha256"], was_deployed) == (bundle.sha256, deployed)

    return {task.id for task in tasks if task.id in troubled and holds(troubled[task.id], task)}


def summarize(receipts: Sequence[Receipt]) -> dict[str, Any]:
    def counts(group: Sequence[Receipt]) -> dict[str, int]:
        return {
            "tasks": len(group),
            "sets_up": sum(bool(receipt.get("sets_up") or receipt["renders"]) for receipt in group),
            "renders": sum(receipt["renders"] for receipt in group),
            "idle_zero": sum(r["idle_reward"] == 0 and not r.get("idle_reward_before_load") for r in group),
            "golden_patches": sum("golden_reward" in receipt for receipt in group),
            "golden_one": sum(receipt.get("golden_reward") == 1 for receipt in group),
            "reference_one": sum(receipt["reference_reward"] == 1 for receipt in group),
            "pixel_one": sum(receipt["pixel_reward"] == 1 for receipt in group),
            "near_misses": sum(len(receipt["near_miss_rewards"]) for receipt in group),
            "detours": sum(len(receipt.get("detour_rewards", ())) for receipt in group),
            "proven": sum(receipt["proven"] is True for receipt in group),
            "unsupported": sum(bool(receipt["unsupported"]) for receipt in group),
        }

    splits = Counter(receipt["split"] for receipt in receipts)
    return {
        "schema_version": RECEIPT_VERSION,
        **counts(receipts),
        "splits": {split: counts([r for r in receipts if r["split"] == split]) for split in splits},
        "with_problems": [receipt["task_id"] for receipt in receipts if receipt["problems"]],
    }
