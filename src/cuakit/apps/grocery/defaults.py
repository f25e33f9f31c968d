"""What is shown under the keys that a state leaves out."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any

from cuakit.apps.web import fmt

_DEPARTMENTS = {
    "produce": "Produce",
    "dairy": "Dairy & Eggs",
    "meat": "Meat & Seafood",
    "bakery": "Bakery",
    "deli": "Deli",
    "frozen": "Frozen",
    "pantry": "Pantry",
    "snacks": "Snacks",
    "beverages": "Beverages",
    "breakfast": "Breakfast",
    "household": "Household",
    "health": "Health & Beauty",
    "baby": "Baby",
    "pet": "Pet",
}
DEPARTMENTS = [
    {"id": f"dept_{slug}", "storeId": "store_1", "name": name, "slug": slug, "displayOrder": n}
    for n, (slug, name) in enumerate(_DEPARTMENTS.items(), 1)
]

# Tasks know these two by their labels alone.
_BLANK = {
    "userId": "user_1",
    **dict.fromkeys(("street", "apt", "city", "state", "zip", "deliveryInstructions"), ""),
}
ADDRESSES = [
    {"id": "addr_1", "label": "Home", "isDefault": True} | _BLANK,
    {"id": "addr_2", "label": "Work", "isDefault": False} | _BLANK,
]

_HOURS = ("9:00 AM", "11:00 AM", "1:00 PM", "3:00 PM", "5:00 PM", "7:00 PM", "9:00 PM")
_CLOSED = ((0, 1), (3, 6), (4, 6))
_PRIORITY_WINDOW, _PRIORITY_FEE = 3, 2


def _window(day: int, number: int) -> dict[str, Any]:
    priority = number == _PRIORITY_WINDOW
    return {
        "id": f"win_{day}_{number}",
        "start": _HOURS[number - 1],
        "end": _HOURS[number],
        "available": (day, number) not in _CLOSED,
        "priority": priority,
        "fee": _PRIORITY_FEE if priority else 0,
    }


def slots(now: datetime) -> list[dict[str, Any]]:
    dates = [now + timedelta(days=day) for day in range(5)]
    labels = ["Today", "Tomorrow", *(fmt(date, "%A") for date in dates[2:])]
    return [
        {"id": f"slot_{day}", "date": date.date().isoformat(), "dayLabel": labels[day]}
        | {"windows": [_window(day, number) for number in range(1, len(_HOURS))]}
        for day, date in enumerate(dates)
    ]
