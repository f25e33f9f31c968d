"""English for the Chinese values that the state holds."""

from __future__ import annotations

import re
from collections.abc import Mapping

from cuakit.apps.messenger.state import GENDERS, GREETING, PLACES, PREVIEWS, TAGS, site
from cuakit.apps.web import Ctx

_KINDS = {"image": "Photo", "hongbao": "Red envelope"}
_PREVIEWS = {stored: f"[{_KINDS.get(kind, kind.title())}]" for kind, stored in PREVIEWS.items()}
_ENGLISH = {**GENDERS, **TAGS, **PLACES, GREETING: "Best wishes"}


def _reads_chinese(ctx: Ctx) -> bool:
    people = (ctx.state.user, *ctx.state.contacts[:5])
    return any(re.search(r"[\u4e00-\u9fff]", person.nickname) for person in people)


def label(ctx: Ctx, stored: str) -> str:
    """A Chinese account also sees the stored words, since its tasks name them."""
    if stored not in _ENGLISH:
        return stored
    return f"{_ENGLISH[stored]} ({stored})" if _reads_chinese(ctx) else _ENGLISH[stored]


def labels(ctx: Ctx, choices: Mapping[str, str]) -> dict[str, str]:
    return {stored: label(ctx, stored) for stored in choices}


def readable(text: str) -> str:
    """A message or a preview, in English if the app wrote it."""
    if call := re.fullmatch(r"(视频|语音)?通话时长 (\d+:\d+)", text):
        return f"{'Video' if call[1] == '视频' else 'Voice'} call, {call[2]}"
    sender, colon, last = text.rpartition(": ")
    return sender + colon + _PREVIEWS.get(last, last)


site.helpers.update(label=label, labels=labels, readable=readable)
