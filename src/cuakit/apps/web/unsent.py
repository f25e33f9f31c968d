"""Text that is typed and not yet sent, for apps whose state has no place for it."""

from __future__ import annotations

from collections.abc import Callable

from cuakit.apps.web.context import Ctx
from cuakit.apps.web.site import Site

_LONGEST = 200_000


class UnsentText:
    """Keeps such text in the session's memory, so that it survives Back and a reload.

    Templates get the action `keep_typed(key)` and the helper `typed(ctx, key)`. In an app with several accounts,
    `owner` returns the id of the current one.
    """

    def __init__(self, site: Site, owner: Callable[[Ctx], str] = lambda ctx: "") -> None:
        self._owner = owner
        site.action(self.keep_typed)
        site.helpers["typed"] = self.typed

    def typed(self, ctx: Ctx, key: str) -> str:
        return str(ctx.memory.get(self._slot(ctx, key), ""))

    def keep_typed(self, ctx: Ctx, key: str) -> None:
        ctx.memory[self._slot(ctx, key)] = ctx.value[:_LONGEST]

    def forget(self, ctx: Ctx, *keys: str) -> None:
        """Drop the text of these fields. An action calls this once it has sent them."""
        for key in keys:
            ctx.memory.pop(self._slot(ctx, key), None)

    def _slot(self, ctx: Ctx, key: str) -> str:
        return f"typed/{self._owner(ctx)}/{key}"
