"""Scores the ERP's books against this task's checkpoints.

Only what the episode did counts. Postings and movements of stock are judged by their net effect, so a mistake
that was reversed costs nothing. Any other effect, a document left over or a change to a record that was already
there is damage, and each damaged record halves the score.
"""

import json
import urllib.request
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from cuakit.core.matching import matches
from cuakit.authoring.scripts.scoring import judge_new_records, settle

ORIGIN = ""
SPEC = ""

Record = dict[str, Any]
Books = dict[str, dict[str, Record]]
WAREHOUSE = ("Input Zone", "Storage Zone", "Output Zone")
# Tryton works these out from other records, which are judged themselves.
DERIVED = dict.fromkeys(("purchases", "sales"), ("state", "invoice_state", "shipment_state"))


def new(table: str, before: Books, after: Books) -> dict[str, Record]:
    return {key: record for key, record in after[table].items() if key not in before[table]}


def net(amounts: Iterator[tuple[Any, float]]) -> dict[Any, float]:
    totals: dict[Any, float] = {}
    for key, amount in amounts:
        totals[key] = totals.get(key, 0) + amount
    return {key: round(total, 2) for key, total in totals.items() if round(total, 2)}


def postings(before: Books, after: Books) -> Iterator[tuple[Record, str, float]]:
    """Each line posted in the episode: its move, its account (with its party, if any) and its debit."""
    for key, move in after["moves"].items():
        if move["state"] == "posted" and before["moves"].get(key, {}).get("state") != "posted":
            for line in move["lines"]:
                yield move, " ".join(filter(None, (line["account"], line["party"]))), line["amount"]


def ledger_effect(before: Books, after: Books, when: str, source: Any) -> dict[str, float]:
    return net(
        (account, amount)
        for move, account, amount in postings(before, after)
        if move["date"].startswith(when) and source in (None, move["source"])
    )


def stock_effect(before: Books, after: Books) -> dict[str, float]:
    return net(
        (
            move["product"],
            move["quantity"] * ((move["to_location"] in WAREHOUSE) - (move["from_location"] in WAREHOUSE)),
        )
        for move in new("stock_moves", before, after).values()
    )


def judge(check: Record, before: Books, after: Books, claimed: set[tuple[str, ...]]) -> list[bool]:
    """Which points hold, of a check that is about no new document. What it accounts for is added to `claimed`."""
    kind, wanted = check["kind"], [point["expected"] for point in check["points"]]
    if kind == "posted":
        month = check["when"][:7]
        claimed.update(("ledger", month, account) for account in wanted[0])
        # The month as a whole must agree too, or a second posting could hide on another day or document.
        scopes = ((check["when"], check["source"]), (month, None))
        return [all(matches(ledger_effect(before, after, *scope), wanted[0]) for scope in scopes)]
    if kind == "stocked":
        claimed.update(("stock", product) for product in wanted[0])
        return [matches(stock_effect(before, after), wanted[0])]
    table = check["table"]
    ((key, old),) = (each for each in before[table].items() if matches(each[1], check["which"]))
    claimed.update((table, key, field) for field in check["fields"])
    return [matches(after[table].get(key), each) and not matches(old, each) for each in wanted]


def leaves_no_trace(table: str, record: Record) -> bool:
    """Whether a new record is void, or is judged by its effect."""
    state = record.get("state")
    return (
        table in ("stock_moves", "reconciliations")
        or state == "cancelled"
        or (table, state) == ("moves", "posted")
    )


def damage(
    harmless: list[Record], before: Books, after: Books, claimed: set[tuple[str, ...]]
) -> Iterator[str]:
    ledger = net(((move["date"][:7], account), amount) for move, account, amount in postings(before, after))
    stray = {key: amount for key, amount in ledger.items() if ("ledger", *key) not in claimed}
    sides = [
        [f"{key[1]} in {key[0]}" for key in stray if (stray[key] > 0) == debit] for debit in (True, False)
    ]
    # A wrong entry has two sides, and is one record.
    yield from (f"posted to {' and '.join(filter(None, pair))}" for pair in zip_longest(*sides))
    yield from (
        f"moved stock of {key}" for key in stock_effect(before, after) if ("stock", key) not in claimed
    )
    for table in before:
        rules = [rule for rule in harmless if rule["table"] == table]
        for key, record in new(table, before, after).items():
            allowed = any(rule["new"] and matches(record, rule["which"]) for rule in rules)
            if not (allowed or (table, key) in claimed or leaves_no_trace(table, record)):
                yield f"added {table}/{key}"
        for key, old in before[table].items():
            now = after[table].get(key, {})
            free = [
                f for rule in rules if not rule["new"] and matches(old, rule["which"]) for f in rule["fields"]
            ]
            for field in old:
                allowed = field in free or field in DERIVED.get(table, ()) or (table, key, field) in claimed
                if not allowed and now.get(field) != old[field]:
                    yield f"changed {table}/{key}/{field}" if now else f"removed {table}/{key}"
                    break


def score(spec: Record, before: Books, after: Books) -> tuple[float, list[str]]:
    checks = spec["checks"]
    making = [check for check in checks if check["kind"] == "made"]
    candidates = [
        {
            (check["table"], key): [matches(record, point["expected"]) for point in check["points"]]
            for key, record in new(check["table"], before, after).items()
            if record.get("state") != "cancelled"
        }
        for check in making
    ]
    on_new_documents, made = judge_new_records(making, candidates)
    claimed: set[tuple[str, ...]] = set(made)
    verdicts = [
        on_new_documents.pop(0) if check["kind"] == "made" else judge(check, before, after, claimed)
        for check in checks
    ]
    return settle(checks, verdicts, list(damage(spec["harmless"], before, after, claimed)))


def main() -> None:
    sid = Path("/tmp/task_web_sid").read_text().strip()
    with urllib.request.urlopen(f"{ORIGIN}/go?sid={sid}", timeout=60) as response:
        books = json.load(response)
    if not (books["initial_state"] and books["current_state"]):
        raise SystemExit("the ERP has no books for this sid")
    reward, lines = score(json.loads(SPEC), books["initial_state"], books["current_state"])
    print(*lines, f"REWARD: {reward}", sep="\n")


if __name__ == "__main__":
    main()
