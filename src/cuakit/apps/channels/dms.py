"""Actions on a direct message, and its calls."""

from __future__ import annotations

from cuakit.apps.channels.state import new_id, site
from cuakit.apps.channels.workspace import Workspace
from cuakit.apps.web import Ctx, Invalid, url


@site.action
def open_dm(ctx: Ctx, user_id: str) -> None:
    workspace = Workspace(ctx.state)
    dm_id = next((dm.id for dm in workspace.dms if dm.others == [user_id]), None)
    if dm_id is None:
        dm_id = new_id(ctx, "dm")
        dm = {
            "dmId": dm_id,
            "participants": list(dict.fromkeys((workspace.people.my_id, user_id))),
            "lastMessage": "",
            "lastTime": ctx.now,
            "unreadCount": 0,
            "isMuted": False,
            "isArchived": False,
        }
        ctx.state.dms.append(dm)
        ctx.state.messages[dm_id] = []
    ctx.view.dialog = None
    ctx.go(url("/dm", dm_id))


@site.action
def set_muted(ctx: Ctx, dm_id: str, muted: bool) -> None:
    ctx.state.dms.find(dm_id).isMuted = muted


@site.action
def set_dm_notifications(ctx: Ctx, dm_id: str, preference: str) -> None:
    ctx.state.dms.find(dm_id).notificationPreference = preference


@site.action
def set_archived(ctx: Ctx, dm_id: str, archived: bool) -> None:
    ctx.state.dms.find(dm_id).update(isArchived=archived, archivedAt=None)


@site.action
def start_call(ctx: Ctx, dm_id: str, kind: str) -> None:
    if any(call.status == "calling" and call.dmId == dm_id for call in ctx.state.callHistory):
        raise Invalid("End the current call before you start another.")
    call_id = f"call_{ctx.ms}"
    call = {"callId": call_id, "type": kind, "participants": ctx.state.dms.find(dm_id).participants}
    ctx.state.callHistory.append(
        call | {"dmId": dm_id, "startTime": ctx.now, "duration": 0, "status": "calling"}
    )
    ctx.cannot_be_undone("callHistory", call_id)


@site.action
def end_call(ctx: Ctx, call_id: str) -> None:
    call = ctx.state.callHistory.find(call_id)
    if call.status == "calling":
        seconds = max(0, int((ctx.now - call.startTime).total_seconds()))
        call.update(status="completed", duration=seconds, endTime=ctx.now)


def duration_label(seconds: float) -> str:
    minutes, rest = divmod(max(0, int(seconds)), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


site.helpers.update(duration_label=duration_label)
