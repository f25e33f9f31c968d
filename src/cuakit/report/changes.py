"""What an episode changed in a state, as a list that a person can read."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from cuakit.apps.store import same

_MAX_VALUE = 800  # characters
_MAX_DEPTH = 100
_ABSENT = object()


def _shown(value: object) -> str | None:
    if value is _ABSENT:
        return None
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _MAX_VALUE else f"{text[:_MAX_VALUE]}…"


def _by_id(items: list[Any]) -> dict[str, Any] | None:
    keyed = {str(item["id"]): item for item in items if isinstance(item, dict) and "id" in item}
    return keyed if len(keyed) == len(items) else None


def changes(old: Any, new: Any, path: str = "", depth: int = 0) -> Iterator[dict[str, str | None]]:
    """Records in a list are matched by id, so that one added at the top does not change all the rest."""
    if depth < _MAX_DEPTH and isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if (was := old.get(key, _ABSENT)) != (now := new.get(key, _ABSENT)):
                yield from changes(was, now, f"{path}.{key}" if path else key, depth + 1)
        return
    if depth < _MAX_DEPTH and isinstance(old, list) and isinstance(new, list):
        before, after = _by_id(old), _by_id(new)
        if before is not None and after is not None:
            for key in before | after:
                if (was := before.get(key, _ABSENT)) != (now := after.get(key, _ABSENT)):
                    yield from changes(was, now, f"{path}[{key}]", depth + 1)
            order = [key for key in before if key in after], [key for key in after if key in before]
            yield from changes(*order, f"{path} (order)", _MAX_DEPTH)
            return
    if not same(old, new):
        yield {"path": path, "old": _shown(old), "new": _shown(new)}
