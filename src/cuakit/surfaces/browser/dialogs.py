"""Makes alert, confirm and prompt visible and clickable.

A native dialog is drawn outside the page, and stops it. So while one is open the agent is shown another
page, which draws the dialog over the last screenshot, and the answer given there is passed on.
"""

from __future__ import annotations

import base64
from html import escape

from playwright.async_api import Dialog as NativeDialog

from cuakit.core.actions import Action
from cuakit.core.errors import ActionError
from cuakit.core.observation import Dialog
from cuakit.surfaces.browser.inputs import INPUT_ACTIONS, Inputs
from cuakit.surfaces.browser.lease import Lease

_PAGE = """<!doctype html><meta charset="utf-8">
<body style="margin:0;height:100vh;background:#fff url(data:image/png;base64,{backdrop}) 0 0/100% 100%">
<dialog aria-label="This page says" style="margin-top:8px;width:420px;padding:20px;border:0;border-radius:12px;
 font:14px system-ui,sans-serif;box-shadow:0 4px 16px #0005">
<form method="dialog"><b>This page says</b>
<p style="white-space:pre-wrap;overflow:auto;overflow-wrap:anywhere;max-height:50vh">{message}</p>{field}
<div style="display:flex;justify-content:end;gap:8px;margin-top:14px">
<button value="ok" style="{button};background:#0b57d0;color:#fff">OK</button>{cancel}</div></form></dialog>
<script>document.querySelector("dialog").showModal(); document.querySelector("input")?.select()</script>"""
_BUTTON = "min-width:72px;height:34px;border:0;border-radius:17px;font:inherit"
_ANSWER = """() => { const dialog = document.querySelector("dialog");
  return dialog.open ? null : [dialog.returnValue === "ok", document.querySelector("input")?.value ?? ""] }"""


class DialogCover:
    def __init__(self, lease: Lease, dialog: NativeDialog) -> None:
        self.lease, self._native = lease, dialog
        self.shown = Dialog(dialog.type, dialog.message, dialog.default_value)

    async def show(self, backdrop: bytes | None) -> None:
        field = (
            f'<input aria-label="Answer" style="width:98%;height:26px" value="{escape(self.shown.default)}">'
        )
        page = _PAGE.format(
            backdrop=base64.b64encode(backdrop or b"").decode(),
            message=escape(self.shown.message),
            field=field if self.shown.type == "prompt" else "",
            button=_BUTTON,
            cancel="" if self.shown.type == "alert" else f'<button style="{_BUTTON}">Cancel</button>',
        )
        await self.lease.tab.page.set_content(page)

    async def answer(self, action: Action, inputs: Inputs) -> tuple[bool, str] | None:
        """Apply an action to the dialog. Return whether it is accepted and its text, or None if it stays
        open.
        """
        page = self.lease.tab.page
        if action.action == "dialog":
            typed = await page.input_value("input") if self.shown.type == "prompt" else ""
            return action.accept, action.text or typed
        if action.action in INPUT_ACTIONS:
            await inputs.perform(self.lease.tab, action)
        elif action.action not in ("wait", "screenshot", "done"):
            raise ActionError("a dialog is open: answer it first")
        answer = await page.evaluate(_ANSWER)
        return answer and (answer[0], answer[1])

    async def dismiss(self, accept: bool, text: str) -> None:
        await (self._native.accept(text) if accept else self._native.dismiss())
