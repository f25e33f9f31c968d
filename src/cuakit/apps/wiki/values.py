"""A database's properties, and the values of its cells in each form that a state may give them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cuakit.apps.web import Invalid, Record, fmt, parse_instant
from cuakit.apps.wiki.state import COLORS, PROPERTY_TYPES

_TYPE_SPELLINGS = {"multi_select": "multi-select", "multiselect": "multi-select", "people": "person"}
_USUAL_COLORS = {
    "done": "green",
    "in progress": "blue",
    "to-do": "gray",
    "not started": "gray",
    "blocked": "red",
    "high": "red",
    "medium": "yellow",
    "low": "green",
}
_OPTION_COLORS = ("blue", "purple", "orange", "green", "pink", "yellow", "brown", "red")


def text_of(value: Any) -> str:
    """Return a stored value as text. An object reads as its name."""
    if isinstance(value, dict):
        keys = ("name", "label", "value", "start", "content", "email", "id")
        return next((text_of(value[key]) for key in keys if key in value), "")
    if isinstance(value, list):
        return ", ".join(map(text_of, value))
    return "" if value is None else str(value)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def number_of(text: str) -> float | None:
    try:
        number = float(text.replace(",", "").strip().removeprefix("$"))
    except ValueError:
        return None
    return (
        None
        if not math.isfinite(number)
        else int(number)
        if number.is_integer() and abs(number) < 2**53
        else number
    )


def people(state: Record) -> dict[str, str]:
    """Return the names of the workspace's people by id. A member who has no name is shown by id."""
    users = list(state.users.values()) if isinstance(state.users, dict) else as_list(state.users)
    names = {state.user.id: ""}
    for entry in (*as_list(state.workspace.members), *users):
        names[text_of(entry.get("id", entry) if isinstance(entry, dict) else entry)] = text_of(entry)
    names[state.user.id] = state.settings.userName.strip() or state.user.name
    return {key: name for key, name in names.items() if name}


@dataclass(frozen=True)
class Property:
    """A database's column. `choices` has the name of each option or person, by id."""

    id: str
    name: str
    type: str
    choices: dict[str, str]
    colors: dict[str, str]

    @property
    def has_options(self) -> bool:
        return self.type in ("select", "multi-select", "status")

    @property
    def is_choice(self) -> bool:
        return self.has_options or self.type == "person"

    @property
    def takes_many(self) -> bool:
        return self.type in ("multi-select", "person")

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(self.choices.values()))

    def empty(self) -> Any:
        return [] if self.takes_many else False if self.type == "checkbox" else ""

    def key_in(self, row: Record) -> str:
        """Return the key of this cell in a row. Some states key a row's values by the properties' names."""
        return self.name if self.id not in row.properties and self.name in row.properties else self.id

    def stored(self, row: Record) -> Any:
        return row.properties.get(self.key_in(row))

    def read(self, value: Any) -> list[str]:
        """Return a value's parts as text: none if it is empty, and a day as YYYY-MM-DD."""
        if self.type == "checkbox":
            return ["Checked"] if text_of(value).lower() in ("true", "yes", "1", "checked") else []
        if self.type == "multi-select" and isinstance(value, str) and value not in self.names:
            value = [part.strip() for part in value.split(",")]
        parts = filter(None, map(text_of, value if isinstance(value, list) else [value]))
        if self.type == "date":
            return [day.date().isoformat() if (day := parse_instant(part)) else part for part in parts]
        return [self.choices.get(part, part) for part in parts]

    def parts(self, row: Record) -> list[str]:
        return self.read(self.stored(row))

    def text(self, row: Record) -> str:
        text = ", ".join(self.parts(row))
        day = parse_instant(text) if self.type == "date" else None
        return fmt(day, "%b %-d, %Y") if day else text

    def encode(self, names: list[str], rows: Iterable[Record]) -> Any:
        """Return the value to store for these options or people, in the form that `rows` already use."""
        sample = next((value for row in rows if (value := self.stored(row))), None)
        first, ids = (
            sample[0] if isinstance(sample, list) else sample,
            {v: k for k, v in self.choices.items()},
        )
        parts: list[Any] = names
        if isinstance(first, dict):
            parts = [{"id": ids.get(name, name), "name": name} for name in names]
        elif text_of(first) in self.choices or (
            self.type == "person" and text_of(first) not in ids and " " not in text_of(first)
        ):
            parts = [ids.get(name, name) for name in names]
        if isinstance(sample, list) or (self.takes_many and (sample is None or len(parts) > 1)):
            return parts
        return parts[0] if parts else ""


def _property(entry: dict[str, Any], names: dict[str, str]) -> Property:
    kind = text_of(entry.get("type")).lower()
    kind = _TYPE_SPELLINGS.get(kind, kind if kind in PROPERTY_TYPES else "text")
    choices, colors = {}, {}
    for number, option in enumerate(as_list(entry.get("options"))):
        if name := text_of(option):
            given = option if isinstance(option, dict) else {}
            choices[text_of(given.get("id")) or name] = name
            usual = _USUAL_COLORS.get(name.lower(), _OPTION_COLORS[number % len(_OPTION_COLORS)])
            colors[name] = given["color"] if given.get("color") in COLORS else usual
    name = text_of(entry.get("name")) or PROPERTY_TYPES[kind][0]
    return Property(key_of(entry), name, kind, names if kind == "person" else choices, colors)


def key_of(entry: Any) -> str:
    """Return the id of a stored property, or "" if the entry is not one."""
    return text_of(entry.get("id") or entry.get("name")) if isinstance(entry, dict) else ""


def entries_of(database: Record) -> list[Any]:
    """Return a database's stored properties as a list, also where the state keys them by id."""
    if isinstance(database.schema, dict):
        return [{"id": key, **entry} for key, entry in database.schema.items() if isinstance(entry, dict)]
    return as_list(database.schema)


def properties(state: Record, database: Record) -> dict[str, Property]:
    names = people(state)
    shown = (entry for entry in entries_of(database) if key_of(entry) and entry.get("type") != "title")
    return {key_of(entry): _property(entry, names) for entry in shown}


def find_property(state: Record, database_id: str, property_id: str) -> Property:
    found = properties(state, state.pages.find(database_id)).get(property_id)
    if found is None:
        raise Invalid("That property no longer exists.")
    return found
