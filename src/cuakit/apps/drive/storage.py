"""How much room the user's files take."""

from __future__ import annotations

from collections import Counter

from cuakit.apps.drive import tree
from cuakit.apps.drive.state import KINDS, site
from cuakit.apps.web import Ctx, Record


def _own_files(state: Record) -> list[Record]:
    return [
        item
        for item in state["items"]
        if item.type != "folder" and item.size > 0 and tree.is_mine(state, item)
    ]


def storage_used(ctx: Ctx) -> float:
    """Original rewards expect `storageUsed` to stay as it was given, so the change since then is added here."""
    given = site.baseline(ctx)
    now, before = (sum(item.size for item in _own_files(state)) for state in (ctx.state, given))
    return float(max(0, ctx.state.storageUsed + now - before))


def usage(ctx: Ctx) -> list[tuple[str, str, float]]:
    """The parts of the total, each with a name and a color."""
    gone, sizes = tree.in_trash(ctx.state), Counter[tuple[str, str]]()
    for item in _own_files(ctx.state):
        kind = KINDS[item.type]
        sizes[("Trash", "#3d4654") if item.id in gone else (kind.label, kind.color)] += item.size
    parts: list[tuple[str, str, float]] = [(*key, size) for key, size in sizes.most_common()]
    rest = storage_used(ctx) - sizes.total()
    return [*parts, ("Other", "#b8c0ca", rest)] if rest > 0 else parts
