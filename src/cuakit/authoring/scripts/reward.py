"""Scores the app's state against this task's checkpoints.

Each checkpoint pays its share only for what the episode changed. Any other change that the person who asked
could notice is damage, and each damaged record halves the score.
"""

import json
import urllib.request
from pathlib import Path
from typing import Any

from cuakit.authoring.scripts.damage import Comparison
from cuakit.core.matching import MISSING, Steps, entries, lookup, matches, split
from cuakit.authoring.scripts.scoring import Check, judge_new_records, settle

ORIGIN = ""
SPEC = ""


def new_records(path: str, before: Any, after: Any) -> dict[str, Any]:
    old, new = (entries(lookup(state, split(path))) for state in (before, after))
    return {key: record for key, record in new.items() if key not in old}


def with_new_ids(spec: Any, before: Any, after: Any) -> Any:
    """`spec` with each `$new_id` turned into the ids of the records that the episode made at its path."""
    if isinstance(spec, list):
        return [with_new_ids(part, before, after) for part in spec]
    if not isinstance(spec, dict):
        return spec
    if "$new_id" in spec:
        return {"$id_in": set(new_records(spec["$new_id"], before, after))}
    return {key: with_new_ids(part, before, after) for key, part in spec.items()}


def judge(check: Check, before: Any, after: Any, claimed: set[Steps]) -> bool:
    """Whether a check of one place holds. What it accounts for is added to `claimed`."""
    steps, expected = split(check["path"]), check["points"][0]["expected"]
    old, new = lookup(before, steps), lookup(after, steps)
    if check["kind"] == "condition":
        return matches(new, expected)
    if check["kind"] == "value" or new is MISSING:
        claimed.add(steps)
    if check["kind"] == "removed":
        return old is not MISSING and new is MISSING
    return matches(new, expected) and not matches(old, expected)


def score(spec: dict[str, Any], before: Any, after: Any, irreversible: Any = ()) -> tuple[float, list[str]]:
    comparison = Comparison(before, after, spec.get("app", {}), spec["harmless"], irreversible)
    after = comparison.after
    checks = with_new_ids(spec["checks"], before, after)
    creating = [check for check in checks if check["kind"] == "created"]
    candidates = [
        {
            (*split(check["path"]), key): [matches(record, point["expected"]) for point in check["points"]]
            for key, record in new_records(check["path"], before, after).items()
        }
        for check in creating
    ]
    on_new_records, made = judge_new_records(creating, candidates)
    claimed = set(made)
    verdicts = [
        on_new_records.pop(0) if check["kind"] == "created" else [judge(check, before, after, claimed)]
        for check in checks
    ]
    return settle(checks, verdicts, comparison.damage(claimed))


def main() -> None:
    sid = Path("/tmp/task_web_sid").read_text().strip()
    with urllib.request.urlopen(f"{ORIGIN}/go?sid={sid}", timeout=60) as response:
        states = json.load(response)
    if not states["initial_state"]:
        raise SystemExit("the app has no state for this sid")
    reward, lines = score(
        json.loads(SPEC), states["initial_state"], states["current_state"], states.get("irreversible", ())
    )
    print(*lines, f"REWARD: {reward}", sep="\n")


if __name__ == "__main__":
    main()
