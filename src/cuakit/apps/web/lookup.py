"""The choices of a select or a menu that may stand for thousands of records. `tables.html` draws them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from cuakit.apps.web.text import matches

_MOST = 40


@dataclass(frozen=True)
class Lookup:
    choices: dict[str, str]
    chosen: str
    searchable: bool  # whether there are too many records to list


def first_matches(choices: Mapping[str, str], query: str | None, most: int) -> dict[str, str]:
    return dict(islice(((key, label) for key, label in choices.items() if matches(query or "", label)), most))


def look_up(choices: Mapping[str, str], value: str | None, query: str | None, blank: str) -> Lookup:
    """Return the first choices that match the query. The first match is chosen or, with no query, `value`."""
    value, query = value or "", (query or "").strip()
    found = first_matches(choices, query, _MOST)
    kept = {value: choices.get(value, value)} if value else {}
    chosen = next(iter(found), value) if query else value
    return Lookup({"": blank} | found | kept, chosen, len(choices) > _MOST)
