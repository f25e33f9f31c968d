"""Unsent text. The state has a field for it only in a conversation, so the rest is kept in memory."""

from __future__ import annotations

from cuakit.apps.messenger.state import site
from cuakit.apps.web import Ctx


def unsent(ctx: Ctx, key: str) -> str:
    return str(ctx.memory.get(f"unsent:{key}", ""))


def forget_unsent(ctx: Ctx, key: str) -> None:
    ctx.memory.pop(f"unsent:{key}", None)


@site.action
def keep_unsent(ctx: Ctx, key: str) -> None:
    ctx.memory[f"unsent:{key}"] = ctx.value


@site.action
def keep_draft(ctx: Ctx, chat: str) -> None:
    if conversation := ctx.state.conversations.get(chat):
        conversation.draft = ctx.value
    else:
        keep_unsent(ctx, chat)


site.helpers["unsent"] = unsent
