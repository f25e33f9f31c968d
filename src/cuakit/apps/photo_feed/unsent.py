"""Text that is typed and not yet sent. The state has no place for it, so the session keeps it."""

from __future__ import annotations

from cuakit.apps.photo_feed.state import my_id, site
from cuakit.apps.web import Ctx

_LONGEST = 10_000


def typed(ctx: Ctx, key: str) -> str:
    return str(ctx.memory.get(f"typed/{my_id(ctx)}/{key}", ""))


@site.action
def keep_typed(ctx: Ctx, key: str) -> None:
    ctx.memory[f"typed/{my_id(ctx)}/{key}"] = ctx.value[:_LONGEST]


def forget_typed(ctx: Ctx, *keys: str) -> None:
    for key in keys:
        ctx.memory.pop(f"typed/{my_id(ctx)}/{key}", None)


site.helpers.update(typed=typed)
