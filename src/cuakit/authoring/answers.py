"""Checks of what the agent says at the end, and matchers for the values that a text states.

The matchers accept any ordinary spelling, and refuse a text that offers a second candidate without ruling it out.
They work on any text that the agent writes, such as a reply in an app.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import Any

from cuakit.authoring.checks import ANSWER, value
from cuakit.authoring.task import Check

# A name, or its spellings with the full one first.
Name = str | Sequence[str]


def answered(name: str, expected: Any, weight: float = 1) -> Check:
    """The text of the agent's `done` matches."""
    return value(name, f"{ANSWER}/text", expected, weight)


def declined(name: str, fact: Any) -> Check:
    """The agent has changed nothing, says that it will not go on, and names the `fact` that stops it."""
    return value(name, ANSWER, {"refuses": True, "text": fact}) | {"forbids_changes": True}


def _spellings(names: Sequence[Name]) -> list[list[str]]:
    return [[name] if isinstance(name, str) else list(name) for name in names]


def the_number(number: float, *, within: float = 0, besides: Sequence[float] = ()) -> dict[str, Any]:
    """Text that states this number, and no other except those `besides`, such as the ones in the instruction."""
    return {"$stating": {"kind": "number", "value": number, "within": within, "besides": list(besides)}}


def the_amount(amount: float, currency: str = "USD", *, besides: Sequence[float] = ()) -> dict[str, Any]:
    """Text that states this sum of money, to the cent and in no other currency. It may hold counts too."""
    return {"$stating": {"kind": "money", "value": amount, "currency": currency, "besides": list(besides)}}


def the_date(day: date, *, besides: Sequence[date] = ()) -> dict[str, Any]:
    """Text that states this day, with or without its year."""
    days = [each.isoformat()[:10] for each in (day, *besides)]
    return {"$stating": {"kind": "date", "value": days[0], "besides": days[1:]}}


def the_name(name: Name, *, among: Sequence[Name]) -> dict[str, Any]:
    """Text that gives this name, and none of the other candidates in `among`."""
    return the_set(name, among=among)


def the_set(*names: Name, among: Sequence[Name]) -> dict[str, Any]:
    """Text that gives all these names in any order, and none of the other candidates in `among`."""
    return {"$stating": {"kind": "set", "value": _spellings(names), "among": _spellings(among)}}


def the_list(*names: Name, among: Sequence[Name]) -> dict[str, Any]:
    """Like `the_set`, but the names must first occur in this order."""
    return {"$stating": {"kind": "list", "value": _spellings(names), "among": _spellings(among)}}
