"""An ERP task's checkpoints, as data that `scripts/books_reward.py` interprets.

A table is one of those in `erp/books.py`. `which` and what is expected are matchers, as in `checks.py`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal

from cuakit.authoring.checks import point
from cuakit.authoring.task import Check

Point = dict[str, Any]


def made(table: str, identity: Point, *details: Point) -> Check:
    """The episode made a document. `details` pay only on one that meets `identity`."""
    return {"kind": "made", "table": table, "points": [identity, *details]}


def changed(table: str, which: dict[str, Any], *points: Point, fields: Sequence[str] = ("state",)) -> Check:
    """The one record that matched `which` at the start has come to meet `points`. Only `fields` may change."""
    return {"kind": "changed", "table": table, "which": which, "fields": list(fields), "points": list(points)}


def posted(
    name: str,
    when: date | str,
    effect: Mapping[str, float],
    weight: float = 1,
    *,
    source: Literal["entry", "invoice", "statement"] | None = None,
) -> Check:
    """The lines that the episode posted on a day, or in a month such as `2026-02`, come to `effect`.

    Its keys are accounts' codes, with the party where there is one: `2000 Norwood Paper`. Debits are positive.
    """
    amounts = {account: round(amount, 2) for account, amount in effect.items()}
    return {"kind": "posted", "when": str(when), "source": source, "points": [point(name, amounts, weight)]}


def stocked(name: str, effect: Mapping[str, float], weight: float = 1) -> Check:
    """The warehouse's stock of each product has changed by this much."""
    return {"kind": "stocked", "points": [point(name, dict(effect), weight)]}


def may_add(table: str, which: dict[str, Any]) -> dict[str, Any]:
    """For `harmless`: new records that match."""
    return {"table": table, "which": which, "new": True}


def may_change(table: str, which: dict[str, Any], *fields: str) -> dict[str, Any]:
    """For `harmless`: these fields of the records that matched at the start. With all, one may be removed."""
    return {"table": table, "which": which, "new": False, "fields": list(fields)}
