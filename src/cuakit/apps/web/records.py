"""Views of a stored state that are always well formed, and that write through to it.

Tasks inject sparse and odd states, and rewards compare stored values exactly. So an app reads through
these views, which fill gaps for display only, and an assignment changes that one value and no other.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from cuakit.apps.web.errors import Invalid
from cuakit.apps.web.fields import Attach, Field, Scalar
from cuakit.apps.web.times import iso

_GONE = "That item no longer exists."


def read_only() -> None:
    """The `Attach` of a view that pages get."""
    raise RuntimeError("a screen may not write to the state: use an action, or the route's `visit`")


def as_field(shape: Any) -> Field:
    """Return the `Field` for a shape. A literal, such as `""`, `0` or `[shape]`, is its own default."""
    if isinstance(shape, Field):
        return shape.bind(as_field)
    if isinstance(shape, dict):
        return _Object(shape)
    if isinstance(shape, list):
        return ListOf(shape[0])
    if isinstance(shape, str | int | float):
        return Scalar(shape)
    raise TypeError(f"{shape!r} is not a shape; for a field that may be null, use Maybe(...)")


def _stored(value: Any, field: Field | None = None) -> Any:
    """Return `value` as JSON that shares nothing with its source."""
    if isinstance(value, Record | Items | Table):
        return value.raw()
    if field is not None:
        value = field.store(value)
    if isinstance(value, dict):
        return {key: _stored(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_stored(item) for item in value]
    return iso(value) if isinstance(value, datetime) else value


def _child(parent: dict[str, Any], key: str, field: Field, attach: Attach) -> Any:
    """Return the view of `parent[key]` or, if that is unusable, of a default that the first write stores."""

    def attach_here() -> None:
        attach()
        parent[key] = raw

    # A view that cannot write keeps no hold on its parent, so it can outlive the state that it was made from.
    on_write = read_only if attach is read_only else attach_here
    for name in (key, *field.aliases):
        raw = parent.get(name)
        value = None if raw is None else field.parse(raw, on_write)
        if value is not None:
            return value
    raw = field.default()
    return None if raw is None else field.parse(raw, on_write)


class _Object(Field):
    def __init__(self, shape: dict[str, Any]) -> None:
        self.fields = {name: as_field(inner) for name, inner in shape.items()}
        self.id_name = next((name for name, field in self.fields.items() if field.is_id), None)

    def default(self) -> Any:
        return {name: field.default() for name, field in self.fields.items() if field.in_default}

    def parse(self, raw: Any, attach: Attach) -> Any:
        return Record(raw, self, attach) if isinstance(raw, dict) else None

    def store(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return {name: _stored(item, self.fields.get(name)) for name, item in value.items()}

    def parts(self) -> dict[str, Field]:
        return self.fields


class ListOf(Field):
    """A list of `shape`, read as `Items`. It is the same as `[shape]`, but can have a default."""

    def __init__(self, shape: Any, default: list[Any] | None = None) -> None:
        self.item = as_field(shape)
        self._default = default or []

    def default(self) -> Any:
        return copy.deepcopy(self._default)

    def parse(self, raw: Any, attach: Attach) -> Any:
        return Items(raw, self.item, attach) if isinstance(raw, list) else None

    def store(self, value: Any) -> Any:
        return [_stored(item, self.item) for item in value] if isinstance(value, list) else value

    def parts(self) -> dict[str, Field]:
        return {"*": self.item}


class MapOf(Field):
    """An object with any keys and values of `shape`, read as a `Table`."""

    def __init__(self, shape: Any, default: dict[str, Any] | None = None) -> None:
        self.item = as_field(shape)
        self._default = default or {}

    def default(self) -> Any:
        return copy.deepcopy(self._default)

    def parse(self, raw: Any, attach: Attach) -> Any:
        return Table(raw, self.item, attach) if isinstance(raw, dict) else None

    def parts(self) -> dict[str, Field]:
        return {"*": self.item}


class Record:
    """The view of a stored object. Read and assign its fields as attributes, or by `record["name"]`."""

    _raw: dict[str, Any]
    _shape: _Object
    _attach: Attach

    def __init__(self, raw: dict[str, Any], shape: _Object, attach: Attach) -> None:
        self.__dict__.update(_raw=raw, _shape=shape, _attach=attach)

    def __getattr__(self, name: str) -> Any:
        field = None if name[:1] == "_" else self._shape.fields.get(name)
        if field is None:
            raise AttributeError(f"{name!r} is not in this record's shape")
        value = self._raw.get(name)
        if type(value) is not field.verbatim:
            value = _child(self._raw, name, field, self._attach)
        self.__dict__[name] = value
        return value

    def __getitem__(self, name: str) -> Any:
        if name not in self._shape.fields:
            raise KeyError(name)
        return getattr(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        """Store `value`, unless the field already reads so: an untouched date keeps its spelling."""
        if isinstance(self.__dict__.get(name), list | dict):
            del self.__dict__[name]  # the copy that `Anything` gave out, which the caller may have changed
        field, shown = self._shape.fields[name], getattr(self, name)
        new = _stored(value, field)
        if new != _stored(shown, field):
            self._attach()
            self._raw[name] = new
            del self.__dict__[name]

    __setitem__ = __setattr__

    def __delitem__(self, name: str) -> None:
        if name in self._raw:
            self._attach()
            del self._raw[name]
            self.__dict__.pop(name, None)

    def update(self, **values: Any) -> None:
        for name, value in values.items():
            self[name] = value

    def raw(self) -> dict[str, Any]:
        """Return a copy of what is stored, unknown fields included."""
        return copy.deepcopy(self._raw)


class Items:
    """The view of a stored list. Entries of the wrong kind stay stored, and are not shown."""

    def __init__(self, raw: list[Any], item: Field, attach: Attach) -> None:
        self._raw, self._item, self._attach = raw, item, attach
        self._by_id: dict[str, int] | None = None  # positions
        self._made: dict[int, Any] = {}  # the views that were made before all were needed, by position

    @cached_property
    def _views(self) -> list[Any]:
        made, self._made = self._made, {}
        return [made[n] if n in made else self._view(entry, n) for n, entry in enumerate(self._raw)]

    def _at(self, position: int) -> Any:
        if "_views" in self.__dict__:
            return self._views[position]
        if position not in self._made:
            self._made[position] = self._view(self._raw[position], position)
        return self._made[position]

    def _positions(self) -> dict[str, int]:
        """Return the first position of each id. An id that is stored as text is read without making a view."""
        name, found = self._item.id_name if type(self._item) is _Object else None, dict[str, int]()
        for position, raw in enumerate(self._raw):
            if type(raw) is dict and type(stored := raw.get(name)) is str and stored:
                found.setdefault(stored, position)
            elif (view := self._at(position)) is not None:
                found.setdefault(view[view._shape.id_name], position)
        return found

    def _view(self, raw: Any, position: int) -> Any:
        view = None if raw is None else self._item.parse(raw, self._attach)
        if type(view) is Record and (name := view._shape.id_name) and not getattr(view, name):
            view.__dict__[name] = f"~{position}"
        return view

    def __iter__(self) -> Iterator[Any]:
        return iter([view for view in self._views if view is not None])

    def __len__(self) -> int:
        return len(self._views) - self._views.count(None)

    def __getitem__(self, index: int | slice) -> Any:
        return list(self)[index]

    def get(self, record_id: str | None) -> Record | None:
        """Return the record with this id, or None if there is none."""
        if self._by_id is None:
            self._by_id = self._positions()
        position = self._by_id.get(record_id or "")
        found: Record | None = None if position is None else self._at(position)
        return found

    def find(self, record_id: str | None) -> Record:
        """Return the record with this id, or refuse the action if there is none."""
        record = self.get(record_id)
        if record is None:
            raise Invalid(_GONE)
        return record

    def insert(self, position: int, value: Any) -> Any:
        """Store `value` as given, with no defaults added, and return its view."""
        self._attach()
        raw = _stored(value, self._item)
        view = self._view(raw, len(self._raw))
        if position == len(self._raw) and "_views" not in self.__dict__:
            self._made[position] = view
        else:
            self._views.insert(position, view)
        self._raw.insert(position, raw)
        self._by_id = None
        return view

    def append(self, value: Any) -> Any:
        return self.insert(len(self._raw), value)

    def remove_where(self, condition: Callable[[Any], object]) -> None:
        for position in reversed(range(len(self._raw))):
            if self._views[position] is not None and condition(self._views[position]):
                self._attach()
                del self._raw[position], self._views[position]
                self._by_id = None

    def remove(self, value: Any) -> None:
        self.remove_where(lambda view: view == value)

    def add(self, value: Any) -> None:
        """Append a scalar, once."""
        if value not in self._views:
            self.append(value)

    def toggle(self, value: Any) -> None:
        (self.remove if value in self._views else self.append)(value)

    def raw(self) -> list[Any]:
        return copy.deepcopy(self._raw)


class Table:
    """The view of an object keyed by id. Iterating gives its values, and a record's `Id` reads as its key."""

    def __init__(self, raw: dict[str, Any], item: Field, attach: Attach) -> None:
        self._raw, self._item, self._attach = raw, item, attach
        self._views: dict[str, Any] = {}

    def __getitem__(self, key: str) -> Any:
        """Return the value under `key`, or a default that the first write to it stores."""
        if key not in self._views:
            view = self._views[key] = _child(self._raw, key, self._item, self._attach)
            if type(view) is Record and view._shape.id_name:
                view.__dict__[view._shape.id_name] = key
        return self._views[key]

    def __contains__(self, key: object) -> bool:
        raw = self._raw.get(key) if isinstance(key, str) else None
        if type(raw) is dict and type(self._item) is _Object:
            return True
        return raw is not None and self._item.parse(raw, self._attach) is not None

    def keys(self) -> list[str]:
        return [key for key in self._raw if key in self]

    def items(self) -> list[tuple[str, Any]]:
        return [(key, self[key]) for key in self._raw if key in self]

    def __iter__(self) -> Iterator[Any]:
        return (value for _, value in self.items())

    def __len__(self) -> int:
        return len(self.keys())

    def get(self, key: str | None, default: Any = None) -> Any:
        return self[key] if key is not None and key in self else default

    def find(self, key: str | None) -> Any:
        """Return the record with this id, or refuse the action if there is none."""
        if key is None or key not in self:
            raise Invalid(_GONE)
        return self[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._attach()
        self._raw[key] = _stored(value, self._item)
        self._views.pop(key, None)

    def remove(self, key: str) -> None:
        if key in self._raw:
            self._attach()
            del self._raw[key]
            self._views.pop(key, None)

    def raw(self) -> dict[str, Any]:
        return copy.deepcopy(self._raw)
