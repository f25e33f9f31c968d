"""What is inside a file: showing it, editing it and handing it over."""

from __future__ import annotations

import base64
import re

from cuakit.apps.drive.organize import revise
from cuakit.apps.drive.state import NATIVE, site
from cuakit.apps.web import Ctx, Record

EDITABLE = ("doc", "spreadsheet", "presentation", "form", "text", "code")
_CELL = re.compile(r'[,\t](?:"((?:[^"]|"")*)"|([^,\t]*))')


def _bytes(ctx: Ctx, item: Record) -> bytes:
    uploaded: bytes = ctx.memory.get(f"bytes:{item.id}", b"")
    return uploaded if item.content is None else str(item.content).encode(errors="replace")


def contents(ctx: Ctx, item: Record) -> str:
    """Empty for a file that is not text."""
    try:
        return _bytes(ctx, item).decode()
    except UnicodeDecodeError:
        return ""


def cells(text: str, rows: int, columns: int) -> list[list[str]]:
    """Comma-separated text as a grid of at least this size."""
    grid = [
        [quoted.replace('""', '"') or bare for quoted, bare in _CELL.findall(f",{line}")[:26]]
        for line in text.splitlines()[:200]
    ]
    grid += [[]] * (rows - len(grid))
    width = max(columns, *map(len, grid))
    return [row + [""] * (width - len(row)) for row in grid]


site.helpers.update(contents=contents, cells=cells, EDITABLE=EDITABLE)


@site.action
def keep_unsaved(ctx: Ctx, item_id: str) -> None:
    """So that the text is still there when the file is opened again, after Back or a reload."""
    ctx.memory[f"unsaved:{item_id}"] = ctx.value


@site.action
def stop_editing(ctx: Ctx, item_id: str) -> None:
    ctx.memory.pop(f"unsaved:{item_id}", None)
    ctx.view.editing = None


@site.action
def save_content(ctx: Ctx, item_id: str) -> None:
    item, text = ctx.state["items"].find(item_id), ctx.form.exact("content").replace("\r\n", "\n")
    if text != contents(ctx, item):
        if item.type not in NATIVE:
            item.size = max(0, item.size + len(text.encode(errors="replace")) - len(_bytes(ctx, item)))
        revise(ctx, item, content=text)
    stop_editing(ctx, item_id)
    ctx.toast("Changes saved.")


@site.action
def download(ctx: Ctx, item_id: str) -> None:
    item = ctx.state["items"].find(item_id)
    address = f"data:application/octet-stream;base64,{base64.b64encode(_bytes(ctx, item)).decode()}"
    serial = ctx.view.download["serial"] + 1 if ctx.view.download else 0
    ctx.view.download = {"serial": serial, "name": item.name, "address": address}
    ctx.toast(f"Downloading “{item.name}”.")
