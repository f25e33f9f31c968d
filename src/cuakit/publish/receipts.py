"""Summing up receipts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cuakit.formats.receipt import RECEIPT, Receipt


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
        "schema_version": RECEIPT.version,
        **counts(receipts),
        "splits": {split: counts([r for r in receipts if r["split"] == split]) for split in splits},
        "with_problems": [receipt["task_id"] for receipt in receipts if receipt["problems"]],
    }
