"""From which checkpoints hold, and what was damaged, to a score and the lines that explain it."""

import json
from functools import cache
from typing import Any

DAMAGE_FACTOR = 0.5
MAX_DAMAGE_LINES = 100
Check = dict[str, Any]


def paid(check: Check, verdicts: list[bool]) -> list[bool]:
    """A point pays only if its check's required points hold. The first point of a new record is required."""
    is_new_record = check["kind"] in ("created", "made")
    needed = [p.get("required") or (is_new_record and n == 0) for n, p in enumerate(check["points"])]
    unlocked = all(verdicts[n] for n, required in enumerate(needed) if required)
    return [holds and unlocked for holds in verdicts]


def worth(check: Check, verdicts: list[bool]) -> float:
    return float(sum(check["points"][n]["weight"] for n, pays in enumerate(paid(check, verdicts)) if pays))


def assign(checks: list[Check], candidates: list[dict[Any, list[bool]]]) -> list[Any]:
    """A record of its own, or None, for each check, such that together they earn the most.

    `candidates` holds, for each check, the verdicts on every new record that it could be about.
    """
    options = []
    for number, check in enumerate(checks):
        gains = {
            key: (worth(check, each), 1, sum(each)) for key, each in candidates[number].items() if each[0]
        }
        options.append(sorted(gains.items(), key=lambda pair: pair[1], reverse=True)[: len(checks)])
    wanted_later = [{key for later in options[n + 1 :] for key, _ in later} for n in range(len(checks))]

    @cache
    def best(number: int, taken: frozenset[Any]) -> tuple[tuple[float, ...], tuple[Any, ...]]:
        if number == len(checks):
            return (0, 0, 0), ()
        plans = []
        for key, gain in [*(pair for pair in options[number] if pair[0] not in taken), (None, (0, 0, 0))]:
            rest, keys = best(number + 1, (taken | {key}) & wanted_later[number])
            plans.append((tuple(part + rest[n] for n, part in enumerate(gain)), (key, *keys)))
        return max(plans, key=lambda plan: plan[0])

    return list(best(0, frozenset())[1])


def judge_new_records(
    checks: list[Check], candidates: list[dict[Any, list[bool]]]
) -> tuple[list[list[bool]], list[Any]]:
    """Each check's verdicts, and the records that they claim. One with no record reports on the nearest."""
    keys = assign(checks, candidates)
    verdicts = []
    for number, key in enumerate(keys):
        spare = [each for other, each in candidates[number].items() if other not in keys]
        nearest = max(spare, key=sum, default=[False] * len(checks[number]["points"]))
        verdicts.append(nearest if key is None else candidates[number][key])
    return verdicts, [key for key in keys if key is not None]


def settle(checks: list[Check], verdicts: list[list[bool]], damage: list[str]) -> tuple[float, list[str]]:
    total = sum(point["weight"] for check in checks for point in check["points"])
    failed = {
        p["name"]
        for c, check in enumerate(checks)
        for n, p in enumerate(check["points"])
        if not verdicts[c][n]
    }
    earned, lines = 0.0, []
    for number, check in enumerate(checks):
        pays = paid(check, verdicts[number])
        for n, point in enumerate(check["points"]):
            holds = verdicts[number][n]
            weight = f" (weight {point['weight'] / total:.4f})" if point["weight"] else ""
            lines.append(f"{'PASS' if holds else 'FAIL'}: {point['name']}{weight}")
            if pays[n] and failed.isdisjoint(check.get("only_if", ())):
                earned += point["weight"]
            elif holds and weight:
                lines.append("  it earns nothing, because a checkpoint that it depends on failed")
    lines.append(f"{'FAIL' if damage else 'PASS'}: nothing else was changed")
    shown = [each[:200].replace(":", " ") for each in damage[:MAX_DAMAGE_LINES]]
    shown += [f"and {len(damage) - len(shown)} more records"] * (len(damage) > len(shown))
    lines += [f"DAMAGE: {json.dumps(each)}" for each in shown]
    return round(earned / total * DAMAGE_FACTOR ** len(damage), 4), lines
