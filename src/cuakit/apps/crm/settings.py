"""The user's name and preferences."""

from __future__ import annotations

from cuakit.apps.crm.state import PREFERENCES, site
from cuakit.apps.web import Ctx


@site.action
def save_settings(ctx: Ctx) -> None:
    app = ctx.state.appState
    ctx.memory["former_names"] = {*ctx.memory.get("former_names", ()), app.currentUser.name}
    app.currentUser.name = ctx.form.text("name", required="Enter your name.")
    app.crmSettings.update(**{name: ctx.form.flag(name) for name in PREFERENCES})
    ctx.view.dialog = None
    ctx.toast("Settings saved.")


@site.action
def toggle_sidebar(ctx: Ctx) -> None:
    ctx.state.appState.sidebarOpen = not ctx.state.appState.sidebarOpen
