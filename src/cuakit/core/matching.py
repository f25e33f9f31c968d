"""Paths into a state, and whether what is there meets a check's matcher."""

import json
from datetime import datetime, timedelta, timezone
from typing import Any

from cuakit.core.wording import gives_answer, mentions, words

MISSING = object()
EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
Steps = tuple[str, ...]


def split(path: str) -> Steps:
    return tuple(path.split("/"))


def id_field(entry: Any) -> Any:
    """The name of a record's id: `id`, else its first field that ends in `Id`. None if it is no record."""
    if not isinstance(entry, dict):
        return None
    return "id" if "id" in entry else next((name for name in entry if name.endswith("Id")), None)


def entries(value: Any) -> dict[str, Any]:
    """An object's fields, or a list's entries by id. An entry without an id is known by its content."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else {}
    found: dict[str, Any] = {}
    repeats: dict[str, int] = {}
    for entry in value:
        name = id_field(entry)
        key = str(entry[name]) if name else json.dumps(entry, sort_keys=True)
        repeats[key] = repeats.get(key, 0) + 1
        found[key if repeats[key] == 1 else f"{key}+{repeats[key]}"] = entry
    return found


def lookup(value: Any, steps: Steps) -> Any:
    for step in steps:
        value = entries(value).get(step, MISSING)
    return value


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
    owners: dict[int, int] = {}

    def place(want: int, tried: set[int]) -> bool:
        for position, entry in enumerate(found):
            if position not in tried and matches(entry, wanted[want]):
                tried.add(position)
                if position not in owners or place(owners[position], tried):
                    owners[position] = want
                    return True
        return False

    return all(place(want, set()) for want in range(len(wanted)))


def matches_text(found: str, rule: str, given: Any) -> bool:
    if rule == "$text":
        return words(found) == words(given)
    if rule == "$naming":
        return gives_answer(found, given[0], given[1])
    return all(mentions(found, each) for each in given[0]) and not any(mentions(found, no) for no in given[1])


def matches_rule(found: Any, rule: str, given: Any) -> bool:
    if rule == "$any_of":
        return any(matches(found, option) for option in given)
    if rule == "$all_of":
        return all(matches(found, part) for part in given)
    if rule == "$id_in":
        return type(found) in (str, int) and str(found) in given
    if rule == "$at_time":
        return bool(instant(found) == instant(given))
    if rule == "$on_day":
        return str(instant(found))[:10] == str(given)
    if rule in ("$text", "$naming", "$containing"):
        text = found if isinstance(found, str) else ""
        return (isinstance(found, str) or rule == "$containing") and matches_text(text, rule, given)
    if not isinstance(found, list):
        return False
    if rule == "$lacking":
        return not any(matches(entry, item) for entry in found for item in given)
    return (rule == "$including" or len(found) == len(given)) and pair_off(found, given)


def same(one: Any, other: Any) -> bool:
    """JSON equality, in which `true` is not `1`."""
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def matches(found: Any, expected: Any) -> bool:
    if isinstance(expected, dict):
        rule = next(iter(expected), "")
        if rule.startswith("$"):
            return matches_rule(found, rule, expected[rule])
        return isinstance(found, dict) and all(
            matches(lookup(found, split(k)), v) for k, v in expected.items()
        )
    if isinstance(expected, list):
        return isinstance(found, list) and len(found) == len(expected) and all(map(matches, found, expected))
    return same(None if found is MISSING else found, expected)
