"""Scores the app's state against this task's checkpoints.

Each checkpoint pays its share only for what the episode changed. Any other change that is not listed as
harmless is damage, and halves the score.
"""

import html
import json
import re
import urllib.request
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

ORIGIN = ""
SPEC = ""

DAMAGE_FACTOR = 0.5
MISSING = object()
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
Steps = tuple[str, ...]


def split(path: str) -> Steps:
    return tuple(path.split("/"))


def entries(value: Any) -> dict[str, Any]:
    """An object's fields, or a list's entries by id. An entry without an id is known by its content."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else {}
    found: dict[str, Any] = {}
    for entry in value:
        names = [name for name in ("id", *entry) if name in entry] if isinstance(entry, dict) else []
        id_name = next((name for name in names if name == "id" or name.endswith("Id")), None)
        key = str(entry[id_name]) if id_name else json.dumps(entry, sort_keys=True)
        while key in found:
            key += "+"
        found[key] = entry
    return found


def lookup(value: Any, steps: Steps) -> Any:
    for step in steps:
        value = entries(value).get(step, MISSING)
    return value


def changes(before: Any, after: Any, at: Steps = ()) -> Iterator[Steps]:
    """The places where two states differ. A list or map that was missing counts as an empty one."""
    kinds = {type(side) for side in (before, after) if side is not MISSING and side is not None}
    if kinds == {list} or (kinds == {dict} and isinstance(before, dict) and isinstance(after, dict)):
        old, new = entries(before), entries(after)
        for key in {**old, **new}:
            one_sided = (key in old) != (key in new) and not isinstance(
                old.get(key, new.get(key)), (list, type(None))
            )
            yield from [(*at, key)] if one_sided else changes(old.get(key), new.get(key), (*at, key))
    elif not matches(after, before, plain=True):
        yield at


def words(value: str) -> str:
    value = re.sub(r"</?(?:p|div|br|li|h[1-6]|blockquote)\b[^<>]*>", " ", value)
    value = html.unescape(re.sub(r"</?[a-zA-Z][^<>@]*>", "", value)).replace("\u2019", "'")
    return " ".join(value.casefold().split()).rstrip(".")


def instant(value: Any) -> Any:
    try:
        if isinstance(value, str):
            moment = datetime.fromisoformat(value.replace("Z", "+00:00"))
            return moment.astimezone(timezone.utc) if moment.tzinfo else moment.replace(tzinfo=timezone.utc)
        return EPOCH + timedelta(milliseconds=value)
    except (TypeError, ValueError, OverflowError):
        return None


def pair_off(found: list[Any], wanted: list[Any]) -> bool:
    """Whether each of `wanted` can be given an entry of its own."""
    return not wanted or any(
        matches(entry, wanted[0]) and pair_off(found[:n] + found[n + 1 :], wanted[1:])
        for n, entry in enumerate(found)
    )


def matches_rule(found: Any, rule: str, given: Any) -> bool:
    if rule == "$any_of":
        return any(matches(found, option) for option in given)
    if rule == "$at_time":
        return bool(instant(found) == instant(given))
    if rule == "$on_day":
        return str(instant(found))[:10] == str(given)
    if rule == "$text":
        return isinstance(found, str) and words(found) == words(given)
    if rule == "$containing":
        said = words(found) if isinstance(found, str) else ""
        return all(words(phrase) in said for phrase in given[0]) and not any(
            words(no) in said for no in given[1]
        )
    if not isinstance(found, list):
        return False
    if rule == "$lacking":
        return not any(matches(entry, item) for entry in found for item in given)
    return (rule == "$including" or len(found) == len(given)) and pair_off(found, given)


def matches(found: Any, expected: Any, plain: bool = False) -> bool:
    if isinstance(expected, dict) and not plain:
        rule = next(iter(expected), "")
        if rule.startswith("$"):
            return matches_rule(found, rule, expected[rule])
        return isinstance(found, dict) and all(
            matches(lookup(found, split(k)), v) for k, v in expected.items()
        )
    if isinstance(expected, list) and not plain:
        return isinstance(found, list) and len(found) == len(expected) and all(map(matches, found, expected))
    found = None if found is MISSING else found
    return bool(found == expected) and isinstance(found, bool) == isinstance(expected, bool)


def with_new_ids(spec: Any, before: Any, after: Any) -> Any:
    """`spec` with each `$new_id` turned into the ids of the records that the episode made at its path."""
    if isinstance(spec, list):
        return [with_new_ids(part, before, after) for part in spec]
    if not isinstance(spec, dict):
        return spec
    if "$new_id" in spec:
        old, new = (entries(lookup(state, split(spec["$new_id"]))) for state in (before, after))
        return {"$any_of": [key for key in new if key not in old]}
    return {key: with_new_ids(part, before, after) for key, part in spec.items()}


def judge(check: dict[str, Any], before: Any, after: Any, claimed: list[Steps]) -> list[bool]:
    """Which of a check's points hold. What it accounts for is added to `claimed`."""
    steps, points = split(check["path"]), check["points"]
    old, new = lookup(before, steps), lookup(after, steps)
    if check["kind"] == "removed":
        if new is MISSING:
            claimed.append(steps)
        return [old is not MISSING and new is MISSING]
    if check["kind"] == "value":
        claimed.append(steps)
        return [matches(new, points[0]["expected"]) and not matches(old, points[0]["expected"])]
    known = entries(old)
    made = {
        key: record
        for key, record in entries(new).items()
        if key not in known and (*steps, key) not in claimed
    }
    verdicts = {key: [matches(record, point["expected"]) for point in points] for key, record in made.items()}
    best = max((key for key in made if verdicts[key][0]), key=lambda key: sum(verdicts[key]), default=None)
    if best is None:
        return [False] * len(points)
    claimed.append((*steps, best) if known or isinstance(new, list) or isinstance(old, dict) else steps)
    return verdicts[best]


def covers(pattern: Steps, steps: Steps) -> bool:
    return len(pattern) <= len(steps) and all(part in ("*", steps[n]) for n, part in enumerate(pattern))


def score(spec: dict[str, Any], before: Any, after: Any) -> tuple[float, list[str]]:
    claimed: list[Steps] = []
    results = []
    for check in with_new_ids(spec["checks"], before, after):
        verdicts = judge(check, before, after, claimed)
        results += [(point, verdicts[n]) for n, point in enumerate(check["points"])]
    allowed = claimed + [split(path) for path in spec["harmless"] if isinstance(path, str)]
    for rule in (rule for rule in spec["harmless"] if isinstance(rule, dict)):
        new = (steps for steps in changes(before, after) if lookup(before, steps) is MISSING)
        allowed += [
            s for s in new if covers(split(rule["path"]), s) and matches(lookup(after, s), rule["expected"])
        ]
    damage = [steps for steps in changes(before, after) if not any(covers(path, steps) for path in allowed)]
    total = sum(point["weight"] for point, _ in results)
    earned = sum(point["weight"] for point, passed in results if passed) / total
    lines = [
        f"{'PASS' if ok else 'FAIL'}: {p['name']} (weight {p['weight'] / total:.4f})" for p, ok in results
    ]
    lines.append(f"{'FAIL' if damage else 'PASS'}: nothing else was changed")
    lines += [f"  changed {json.dumps('/'.join(steps))[:200].replace(':', ' ')}" for steps in damage[:10]]
    return round(earned * (DAMAGE_FACTOR if damage else 1), 4), lines


def main() -> None:
    sid = Path("/tmp/task_web_sid").read_text().strip()
    with urllib.request.urlopen(f"{ORIGIN}/go?sid={sid}", timeout=60) as response:
        states = json.load(response)
    if not states["initial_state"]:
        raise SystemExit("the app has no state for this sid")
    reward, lines = score(json.loads(SPEC), states["initial_state"], states["current_state"])
    print(*lines, f"REWARD: {reward}", sep="\n")


if __name__ == "__main__":
    main()
