"""Writing a message. A composer's slot is the id of the message replied to, or empty."""

from typing import Any

from cuakit.apps.team_chat.directory import name_of
from cuakit.apps.team_chat.files import all_files
from cuakit.apps.team_chat.messages import mentions_in, show_in_list
from cuakit.apps.team_chat.rooms import find_room
from cuakit.apps.team_chat.state import site
from cuakit.apps.web import Ctx, Invalid


def _key(room_id: str, slot: str) -> str:
    return f"draft:{room_id}/{slot}"


def draft_of(ctx: Ctx, room_id: str, slot: str) -> dict[str, Any]:
    """What a composer holds. The state has no field for it, and a tab's view would not outlast a reload."""
    return dict(ctx.memory.get(_key(room_id, slot), {}))


def _revise(ctx: Ctx, room_id: str, slot: str, **parts: Any) -> None:
    ctx.memory[_key(room_id, slot)] = draft_of(ctx, room_id, slot) | parts


@site.action
def keep_typed(ctx: Ctx, room_id: str, slot: str, field: str) -> None:
    _revise(ctx, room_id, slot, **{field: ctx.value})


def _attach(ctx: Ctx, room_id: str, slot: str, name: str, kind: str, address: str, size: float) -> None:
    file = {"attachmentId": f"att_{ctx.ms}_{ctx.token(4)}", "name": name, "contentType": kind}
    file_at = {"contentUrl": address, "thumbnailUrl": "", "size": size}
    _revise(ctx, room_id, slot, files=[*draft_of(ctx, room_id, slot).get("files", ()), file | file_at])


@site.action
def upload(ctx: Ctx, room_id: str, slot: str) -> None:
    for file in ctx.files:
        _attach(ctx, room_id, slot, file.name, file.content_type, ctx.upload(file), len(file.data))


@site.action
def attach_shared(ctx: Ctx, room_id: str, slot: str, file_id: str) -> None:
    file = next((file for file in all_files(ctx.state) if file.fileId == file_id), None)
    if file is None:
        raise Invalid("That file no longer exists.")
    _attach(ctx, room_id, slot, file.name, file.contentType, file.downloadUrl, file.size)


@site.action
def detach(ctx: Ctx, room_id: str, slot: str, attachment_id: str) -> None:
    files = draft_of(ctx, room_id, slot).get("files", ())
    _revise(ctx, room_id, slot, files=[file for file in files if file["attachmentId"] != attachment_id])


@site.action
def toggle_draft(ctx: Ctx, room_id: str, slot: str, option: str) -> None:
    _revise(ctx, room_id, slot, **{option: not draft_of(ctx, room_id, slot).get(option)})


@site.action
def mention(ctx: Ctx, room_id: str, slot: str, user_id: str) -> None:
    typed = ctx.form.exact("content").removesuffix("@").rstrip()
    _revise(ctx, room_id, slot, text=f"{typed} @{name_of(ctx.state, user_id)} ".lstrip())
    # A field that is drawn anew takes the focus, so that typing goes on after the name.
    ctx.view.mentioned = slot, ctx.token(6)


@site.action
def send(ctx: Ctx, room_id: str, slot: str) -> None:
    room, draft, content = (
        find_room(ctx.state, room_id),
        draft_of(ctx, room_id, slot),
        ctx.form.text("content"),
    )
    if not content and not draft.get("files"):
        raise Invalid("Type a message first.")
    sent = ctx.state.messages[room.id].append(
        {
            "messageId": f"msg_{ctx.ms}_{ctx.token(4)}",
            "containerId": room.id,
            "containerType": room.kind,
            "senderId": ctx.state.currentUser.userId,
            "content": content,
            "contentType": "text",
            "messageType": "message",
            "createdDateTime": ctx.now,
            "lastEditedDateTime": None,
            "deletedDateTime": None,
            "importance": "high" if draft.get("important") else "normal",
            "subject": ctx.form.text("subject"),
            "replyToId": slot or None,
            "isBookmarked": False,
            "reactions": [],
            "mentions": mentions_in(ctx.state, content),
            "attachments": draft.get("files", []),
        }
    )
    if not slot:
        show_in_list(ctx, room, sent)
        if not room.team:
            room.record.isHidden = False
    ctx.memory.pop(_key(room_id, slot), None)


site.helpers["draft_of"] = draft_of
