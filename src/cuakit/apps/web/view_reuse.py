"""Keeping the read-only views of the records that an action left alone.

A view remembers the values that were read through it. With thousands of records, reading them all again after each
change would take longer than the rest of a step.
"""

from __future__ import annotations

from typing import Any

from cuakit.apps.web.records import Items, Record, Table


def _shift(old: Items, new: Items) -> None:
    """Reuse the entries that the two lists have in common at their start and at their end."""
    before, after, views = old._raw, new._raw, old._views
    shared, start, end = min(len(before), len(after)), 0, 0
    while start < shared and before[start] == after[start]:
        start += 1
    while end < shared - start and before[-1 - end] == after[-1 - end]:
        end += 1
    new._made = dict(enumerate(views[:start]))
    if len(before) == len(after):
        for position in range(start, shared):
            if position >= shared - end or before[position] == after[position]:
                new._made[position] = views[position]
            else:
                reuse_views(views[position], new._at(position))
        return
    for back in range(1, end + 1):
        # A record without an id is known by its position, which has changed.
        view = views[-back]
        if not (type(view) is Record and view._shape.id_name and view[view._shape.id_name].startswith("~")):
            new._made[len(after) - back] = view


def reuse_views(old: Any, new: Any) -> None:
    """Give `new`, the fresh view of a changed value, those views inside `old` whose records are unchanged."""
    if type(old) is not type(new):
        return
    if type(old) is Record:
        for name, view in vars(old).items():
            if type(view) in (Record, Items, Table):
                reuse_views(view, getattr(new, name))
    elif type(old) is Items and "_views" in vars(old):
        _shift(old, new)
    elif type(old) is Table:
        for key, view in old._views.items():
            if type(view) is Record and key in new._raw and old._raw.get(key) == new._raw[key]:
                new._views[key] = view
            elif key in new:
                reuse_views(view, new[key])
