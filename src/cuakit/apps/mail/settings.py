"""Saving the settings page."""

from __future__ import annotations

from cuakit.apps.mail.state import (
    BOXES,
    CATEGORIES,
    DENSITIES,
    LANGUAGES,
    REPLY_BEHAVIORS,
    UNDO_SECONDS,
    site,
    system_label,
)
from cuakit.apps.web import Ctx, Table


def _save_shown(table: Table, ids: list[str], ticked: list[str]) -> None:
    for label in ids:
        if table.get(label, True) != (label in ticked):
            table[label] = label in ticked


@site.action
def save_settings(ctx: Ctx) -> None:
    form, settings = ctx.form, ctx.state.settings
    settings.update(
        density=form.choice("density", DENSITIES),
        undoSend=form.choice("undoSend", [*UNDO_SECONDS, settings.undoSend]),
        signature=form.exact("signature").replace("\r\n", "\n"),
        replyBehavior=form.choice("replyBehavior", REPLY_BEHAVIORS),
        language=form.choice("language", LANGUAGES),
    )
    for category in list(CATEGORIES)[1:]:  # Primary cannot be hidden
        settings.categoryTabs[category] = category in form.many("tab")
    _save_shown(settings.sysLabelShown, [system_label(box) for box in BOXES], form.many("box"))
    _save_shown(settings.userLabelShown, [label.id for label in ctx.state.labels], form.many("label"))
    ctx.toast("Your preferences have been saved.")
    ctx.go("/inbox")
