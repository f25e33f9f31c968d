"""The part of a KNOWN_ISSUES.md that is written from receipts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from cuakit.formats.receipt import Receipt
from cuakit.publish.card import between, existing
from cuakit.publish.receipts import summarize

_MARKS = ("<!-- Written from the receipts: -->\n", "<!-- End of what is written. -->\n")


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&])", r"\\\1", " ".join(text.split()))


def _without_references(receipts: Sequence[Receipt]) -> list[str]:
    counts = summarize(receipts)
    lines = [
        "",
        f"{len(receipts)} have no reference solution, so nothing shows that they can be solved in the page. Of these, "
        f"{counts['sets_up']} set up, {counts['renders']} render, "
        f"and {counts['idle_zero']} pay nothing for doing nothing.",
    ]
    if counts["golden_patches"]:
        lines[-1] += (
            f" {counts['golden_one']} of {counts['golden_patches']} with a `golden_patch.py` give it 1, "
            "which checks the reward alone."
        )
    return lines


def known_issues(path: Path, receipts: Sequence[Receipt], total: int) -> str:
    proven = sum(receipt["proven"] is True for receipt in receipts)
    troubled = [receipt for receipt in receipts if receipt["problems"]]
    lines = [f"{proven} of {total} tasks are proven."]
    if len(receipts) < total:
        lines[0] += f" {total - len(receipts)} have no receipt: run `cuakit build --prove`."
    if not troubled:
        lines[0] += " No receipt records a problem."
    if unproven := [r for r in receipts if not (r["reference_sha256"] or r["unsupported"])]:
        lines += _without_references(unproven)
    if troubled:
        lines += ["", "| Task | Issue |", "|---|---|"]
        lines += [f"| `{r['task_id']}` | {_plain('; '.join(r['problems']))} |" for r in troubled]
    unsupported = defaultdict(list)
    for receipt in receipts:
        if receipt["unsupported"]:
            unsupported[receipt["unsupported"]].append(f"`{receipt['task_id']}`")
    if unsupported:
        lines += ["", "| Unsupported because | Tasks |", "|---|---|"]
        lines += [f"| {_plain(reason)} | {', '.join(ids)} |" for reason, ids in unsupported.items()]
    return between(existing(path, "# Known issues\n\n"), _MARKS, "\n".join(lines) + "\n")
