"""Invitations, which have reached their guests even if the event is then deleted."""

from __future__ import annotations

from collections.abc import Iterable

from cuakit.apps.calendar.state import site
from cuakit.apps.web import Ctx, Record


def id_for(ctx: Ctx, title: str) -> str:
    """An event that was just made, deleted and made again is one invitation, corrected."""
    key = f"event:{title.casefold()}"
    if key not in ctx.memory or ctx.state.events.get(ctx.memory[key]):
        ctx.memory[key] = ctx.uuid()
    return str(ctx.memory[key])


def invite(ctx: Ctx, event: Record, before: Iterable[str]) -> None:
    """Someone who was a guest at the start, and is taken off and put back, learns nothing new."""
    given = site.baseline(ctx).events
    same = (old for old in given if old.id == event.id or old.title == event.title)
    if set(event.guests) - {*before, *(guest for old in same for guest in old.guests), ctx.state.user.email}:
        ctx.cannot_be_undone("events", event.id)
