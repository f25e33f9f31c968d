"""New items: folders, files, uploads and copies."""

from __future__ import annotations

import base64
import json
import re
from typing import Any

from cuakit.apps.drive import tree
from cuakit.apps.drive.state import NATIVE, site
from cuakit.apps.web import Ctx, File, Invalid, Record, plural

_NATIVE_MIME = "application/vnd.google-apps."
_MAX_COPIES = 200
_MAX_COPIED_BYTES = 200_000
_KIND_BY_MIME = {
    "image": "^image/",
    "video": "^video/",
    "audio": "^audio/",
    "pdf": "^application/pdf$",
    "text": "^text/plain$",
    "archive": "zip|compressed|x-tar|rar$",
}


def _store(ctx: Ctx, fields: dict[str, Any]) -> str:
    item_id = ctx.uuid()
    stamps = dict.fromkeys(("createdAt", "modifiedAt", "accessedAt"), ctx.now)
    ctx.state["items"][item_id] = fields | stamps | {"id": item_id, "sharedWith": [], "starred": False}
    ctx.memory["made"] = (*ctx.memory.get("made", ()), item_id)
    ctx.view.fresh, ctx.view.dialog = item_id, None
    return item_id


def _add(ctx: Ctx, parent: str | None, name: str, kind: str, mime: str, **fields: Any) -> str:
    if parent in tree.in_trash(ctx.state):
        raise Invalid("This folder is in the trash. Restore it to add to it.")
    named = {"parentId": parent, "name": name, "type": kind, "mimeType": mime, "size": 0}
    blank = {"ownerId": ctx.state.currentUser.id, "trashed": False, "color": None, "description": ""}
    ctx.toast(f"“{name}” created.")
    return _store(ctx, named | blank | fields)


@site.action
def new_folder(ctx: Ctx, parent: str | None) -> None:
    _add(ctx, parent, ctx.form.text("name", required="Enter a name."), "folder", f"{_NATIVE_MIME}folder")


@site.action
def new_native(ctx: Ctx, parent: str | None, kind: str) -> None:
    _add(ctx, parent, f"Untitled {NATIVE[kind]}", kind, _NATIVE_MIME + NATIVE[kind])


def _receive(ctx: Ctx, parent: str | None, file: File) -> None:
    mime = file.content_type
    kind = next((kind for kind, pattern in _KIND_BY_MIME.items() if re.search(pattern, mime)), "unknown")
    thumbnail = f"data:{mime};base64,{base64.b64encode(file.data).decode()}" if kind == "image" else None
    ctx.state.uploadQueue.append(
        {"id": ctx.uuid(), "name": file.name, "progress": 100, "status": "completed"}
    )
    item_id = _add(ctx, parent, file.name, kind, mime, size=len(file.data), thumbnailUrl=thumbnail)
    ctx.memory[f"bytes:{item_id}"] = file.data  # the state holds no upload's content


@site.action
def new_text_file(ctx: Ctx, parent: str | None) -> None:
    name = ctx.form.text("name", required="Enter a name.")
    _receive(ctx, parent, File(name if name.lower().endswith(".txt") else f"{name}.txt", "text/plain", b""))


@site.action
def upload(ctx: Ctx, parent: str | None) -> None:
    for file in ctx.files:
        _receive(ctx, parent, file)
    ctx.notice = None  # the upload panel says so


def _copy(ctx: Ctx, item: Record, **fields: Any) -> str:
    copy_id = _store(ctx, item.raw() | {"ownerId": ctx.state.currentUser.id} | fields)
    ctx.memory[f"bytes:{copy_id}"] = ctx.memory.get(f"bytes:{item.id}", b"")
    return copy_id


def _place_for_copy(state: Record, item: Record) -> str | None:
    """Beside the original, if the user can get to its folder; otherwise at the top of their own drive."""
    folders = tree.lineage(state, item)[:-1]
    if any(
        tree.is_mine(state, each) or tree.is_shared_with(state, each, state.currentUser.id)
        for each in folders
    ):
        return str(item.parentId)
    return None


@site.action
def duplicate(ctx: Ctx, ids: list[str]) -> None:
    state = ctx.state
    trees = [(item, tree.below(state, [item.id])) for item in map(state["items"].find, ids)]
    everything = [each.raw() for item, inside in trees for each in (item, *inside)]
    if len(everything) > _MAX_COPIES or len(json.dumps(everything)) > _MAX_COPIED_BYTES:
        raise Invalid("That is too much to copy at once. Choose fewer items.")
    for item, inside in trees:
        top = _copy(ctx, item, name=f"Copy of {item.name}", parentId=_place_for_copy(state, item))
        copies = {item.id: top}
        for each in inside:
            if each.parentId in copies and each.id not in copies and not each.trashed:
                copies[each.id] = _copy(ctx, each, parentId=copies[each.parentId])
        ctx.view.fresh = top
    ctx.toast(f"{plural(len(ids), 'copy', 'copies')} created.")
