"""What an episode changed in a state, as a list that a person can read."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from cuakit.apps.store import same
from cuakit.core.matching import MISSING, entries, id_field

_MAX_VALUE = 800  # characters
_CONTEXT = 100  # characters shown before the first difference of two long values
_MAX_DEPTH = 100
Change = dict[str, Any]


def _shown(old: object, new: object) -> dict[str, str | None]:
    texts = [None if value is MISSING else json.dumps(value, ensure_ascii=False) for value in (old, new)]
    pairs = zip(*(text or "" for text in texts), strict=False)
    alike = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    start = alike - _CONTEXT if alike > _MAX_VALUE - _CONTEXT else 0
    cut = [
        text and "…" * bool(start) + text[start : start + _MAX_VALUE] + "…" * (len(text) > start + _MAX_VALUE)
        for text in texts
    ]
    return {"old": cut[0], "new": cut[1]}


def _differences(old: Any, new: Any, path: str, steps: tuple[str, ...]) -> Iterator[tuple[str, Change]]:
    """Records in a list are matched by id, so that one added at the top does not change all the rest."""
    is_map = isinstance(old, dict) and isinstance(new, dict)
    has_records = isinstance(old, list) and isinstance(new, list) and all(map(id_field, (*old, *new)))
    if len(steps) < _MAX_DEPTH and (is_map or has_records):
        before, after = entries(old), entries(new)
        for key in before | after:
            if (was := before.get(key, MISSING)) != (now := after.get(key, MISSING)):
                inner = f"{path}[{key}]" if has_records else f"{path}.{key}" if path else key
                yield from _differences(was, now, inner, (*steps, key))
        order = [key for key in before if key in after], [key for key in after if key in before]
        if has_records and order[0] != order[1]:
            yield "(order)", {"path": f"{path} (order)", **_shown(*order)}
    elif not same(old, new):
        yield "/".join(steps), {"path": path, **_shown(old, new)}


def changes(old: Any, new: Any, path: str = "", damage: Sequence[str] = ()) -> Iterator[Change]:
    """`damage` holds a result's lines, each a verb and a path. A change that one of them names is marked."""
    places = [f"{line.partition(' ')[2]}/" for line in damage]
    for place, change in _differences(old, new, path, ()):
        named = any(each.startswith(f"{place}/") or f"{place}/".startswith(each) for each in places)
        yield change | ({"damage": True} if named else {})
