"""The part of a long list of messages that is on screen. Its place is kept in the address."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from cuakit.apps.channels.workspace import Conversation, Post
from cuakit.apps.web import Ctx, Record

SHORTENED_AT = 1200  # characters of a message that show before "Show more"
_TEXT_PER_MESSAGE = 220  # a window of longer messages than this holds fewer of them
_ANCHORS = ("at", "until", "since")


@dataclass(frozen=True)
class Window:
    posts: list[Post]
    key: str  # changes when the pane has to start from a new scroll position
    highlighted: str | None
    first_in_view: str | None
    earlier: int  # how many messages come before, and after
    newer: int
    earlier_route: str
    newer_route: str
    latest_route: str


def unanchored(prefix: str = "") -> dict[str, str | None]:
    """Return the changes to the address that show the newest messages. A thread's names have a prefix."""
    return {prefix + name: None for name in _ANCHORS}


def _fitting(messages: list[Record], positions: Iterable[int], size: int) -> list[int]:
    taken: list[int] = []
    room = size * _TEXT_PER_MESSAGE
    for position in positions:
        room -= min(len(messages[position].content), SHORTENED_AT)
        if len(taken) == size or (room < 0 and len(taken) >= 3):
            break
        taken.append(position)
    return sorted(taken)


def window(
    ctx: Ctx, conversation: Conversation, messages: list[Record], size: int, prefix: str = ""
) -> Window:
    """Return up to `size` messages: around `at`, up to `until`, from `since`, or else the newest."""
    query, total = ctx.query, len(messages)
    kind = next((name for name in _ANCHORS if prefix + name in query), "")
    anchor = query.get(prefix + kind) if kind else None
    start = next((n for n, m in enumerate(messages) if m.messageId == anchor), None) if anchor else None
    if start is None:
        kind, start = "", total - 1
    before, after = range(start, -1, -1), range(start + 1, total)
    if kind == "at":
        order = sorted([*before[:size], *after[:size]], key=lambda position: abs(position - start))
    elif kind == "since":
        order = [start, *after[:size]]
    else:
        order = list(before[:size])
    shown = _fitting(messages, order, size)
    posts = conversation.posts([messages[position] for position in shown])
    first, last = (posts[0].id, posts[-1].id) if posts else ("", "")
    return Window(
        posts,
        key=f"{conversation.id}/{kind}/{anchor if kind else last}",
        highlighted=anchor if kind == "at" else None,
        first_in_view=anchor if kind == "since" else None,
        earlier=shown[0] if shown else 0,
        newer=total - 1 - shown[-1] if shown else 0,
        # Neighbouring windows share a message, which shows the reader where they were.
        earlier_route=ctx.here(**unanchored(prefix) | {f"{prefix}until": first}),
        newer_route=ctx.here(**unanchored(prefix) | {f"{prefix}since": last}),
        latest_route=ctx.here(**unanchored(prefix)),
    )
