"""Typing in blocks: the keys that split and join them, Markdown shortcuts, and the "/" and "@" menus.

`static/editor.js` sends a key's name as the value, and the text on each side of the caret as the form.
"""

import re

from cuakit.apps.web import Ctx, Items, Record
from cuakit.apps.wiki.blocks import (
    TYPES,
    WITHOUT_TEXT,
    columns_of,
    has_text,
    insert_after,
    insert_block,
    list_holding,
    put_caret,
    set_type,
    type_of,
)
from cuakit.apps.wiki.state import site
from cuakit.apps.wiki.tree import position
from cuakit.apps.wiki.values import people

# The script tests these patterns too, so they use only what both languages read alike.
SHORTCUTS = {
    "heading-1": "# ",
    "heading-2": "## ",
    "heading-3": "### ",
    "bullet-list": "[-*+] ",
    "numbered-list": "[0-9]{1,2}[.] ",
    "todo": r"\[[ x]?\] ",
    "quote": "> ",
    "code": "```",
    "divider": "---$",
}
_COMMAND = re.compile(r"(?:^|(?<=\s))[/@](?:[^\s/@][^\n/@]{0,30})?\Z")
MENTIONS_OFFERED = 8


def suggestions(ctx: Ctx) -> list[tuple[str, str, str]]:
    """Return the key, name and icon of each entry in the open "/" or "@" menu, the best match first."""
    if ctx.view.menu != "command" or not ctx.view.command:
        return []
    sign, query = ctx.view.command["text"][0], ctx.view.command["text"][1:].casefold()
    if sign == "@":
        names = people(ctx.state).values()
        found = [name for name in names if f" {query}" in f" {name.casefold()}" and query != name.casefold()]
        return [(name, name, "at-sign") for name in found[:MENTIONS_OFFERED]]
    kinds = [
        key
        for key, kind in TYPES.items()
        if f" {query.strip()}" in f" {kind.name} {kind.keywords} {key}".casefold()
    ]
    kinds.sort(key=lambda key: not TYPES[key].name.casefold().startswith(query))
    return [(key, TYPES[key].name, TYPES[key].icon) for key in kinds]


def _follow_command(ctx: Ctx, page_id: str, block: Record, before: str) -> None:
    """Open, update or close the menu for a command that ends at the caret. One closed by Escape stays closed."""
    found, old = _COMMAND.search(before, max(0, len(before) - 40)), ctx.view.command
    if not found or block.type == "code":
        ctx.view.command = ctx.view.menu = None
        return
    if not old or (old["block"], old["start"]) != (block.id, found.start()) or len(found[0]) == 1:
        ctx.view.menu = "command"
    ctx.view.command = {
        "page": page_id,
        "block": block.id,
        "start": found.start(),
        "text": found[0],
        "active": 0,
    }


@site.action
def type_block(ctx: Ctx, page_id: str, block_id: str) -> None:
    block = ctx.state.blocks.find(block_id)
    block.content = ctx.value
    _follow_command(ctx, page_id, block, ctx.form.exact("before"))


@site.action
def choose_suggestion(ctx: Ctx, key: str) -> None:
    """Replace the typed command with a mention, or with a block of the chosen type."""
    if not (command := ctx.view.command):
        return
    page_id, block, start = command["page"], ctx.state.blocks.find(command["block"]), command["start"]
    mention = f"@{key} " if command["text"].startswith("@") else ""
    block.content = block.content[:start] + mention + block.content[start + len(command["text"]) :]
    if not mention and key in TYPES:
        if key.startswith("column-layout") and block.id not in list(ctx.state.pages.find(page_id).blockIds):
            ctx.toast("Columns cannot go inside a column. Add them below it.")
        else:
            if key in WITHOUT_TEXT and block.content.strip():
                block = insert_after(ctx, page_id, block.id)
            set_type(block, key)
    put_caret(ctx, page_id, block.id, start + len(mention))


def _write(ctx: Ctx, page_id: str, block: Record, before: str, after: str) -> None:
    """Store a text block's content, acting on a Markdown shortcut at its start."""
    for kind, pattern in SHORTCUTS.items():
        if (found := re.match(pattern, before)) and not (kind == "divider" and after):
            set_type(block, kind)
            before = before[found.end() :]
            if found[0] == "[x] ":
                block.properties.checked = True
            break
    block.content = before + after
    put_caret(ctx, page_id, block.id, len(before))
    _follow_command(ctx, page_id, block, before)


def _split(ctx: Ctx, page_id: str, block: Record, before: str, after: str) -> None:
    if after and not before:
        ids = list_holding(ctx.state, page_id, block.id)
        insert_block(ctx, ids, position(ids, block.id))
        block.content = after
    else:
        block.content = before
        block = insert_after(ctx, page_id, block.id, after)
    put_caret(ctx, page_id, block.id)


def _neighbor(ctx: Ctx, ids: Items, block: Record, step: int) -> Record | None:
    shown = [key for key in ids if key in ctx.state.blocks]
    place = shown.index(block.id) + step
    return ctx.state.blocks[shown[place]] if 0 <= place < len(shown) else None


def _remove(ctx: Ctx, ids: Items, block: Record) -> None:
    ids.remove(block.id)
    ctx.state.blocks.remove(block.id)


def _backspace(ctx: Ctx, page_id: str, block: Record) -> None:
    """Act on Backspace at a block's start: remove an empty block, make a styled one plain, or join two."""
    ids = list_holding(ctx.state, page_id, block.id)
    above = _neighbor(ctx, ids, block, -1)
    if not block.content:
        target = above or _neighbor(ctx, ids, block, 1)
        _remove(ctx, ids, block)
        put_caret(ctx, page_id, target.id if target else "end", len(above.content) if above else 0)
    elif type_of(block) != "text":
        set_type(block, "text")
    elif above and has_text(above):
        _remove(ctx, ids, block)
        put_caret(ctx, page_id, above.id, len(above.content))
        above.content += block.content
    elif above and above.type == "divider":
        _remove(ctx, ids, above)
        put_caret(ctx, page_id, block.id)


def _delete(ctx: Ctx, page_id: str, block: Record) -> None:
    """Act on Delete at a block's end, which joins the next one to it."""
    ids = list_holding(ctx.state, page_id, block.id)
    if block.content and (below := _neighbor(ctx, ids, block, 1)) and has_text(below):
        _remove(ctx, ids, below)
        put_caret(ctx, page_id, block.id, len(block.content))
        block.content += below.content


@site.action
def press_key(ctx: Ctx, page_id: str, block_id: str) -> None:
    block, offered = ctx.state.blocks.find(block_id), suggestions(ctx)
    before, after = ctx.form.exact("before"), ctx.form.exact("after")
    command = ctx.view.command if offered and ctx.view.command["block"] == block_id else None
    match ctx.value:
        case "ArrowUp" | "ArrowDown" if command:
            command["active"] = (command["active"] + (1 if ctx.value == "ArrowDown" else -1)) % len(offered)
        case "Enter" if command and before.endswith(command["text"]):
            choose_suggestion(ctx, offered[command["active"] % len(offered)][0])
        case "Enter":
            _split(ctx, page_id, block, before, after)
        case "Backspace":
            _backspace(ctx, page_id, block)
        case "Delete":
            _delete(ctx, page_id, block)
        case "Text":
            _write(ctx, page_id, block, before, after)


@site.action
def press_in_gap(
    ctx: Ctx, page_id: str, after: str | None = None, column: int | None = None, first: bool = False
) -> None:
    """Act on a key where there is no block yet: at either end of a page, after a block, or in its column."""
    ids = list_holding(ctx.state, page_id, after) if after else ctx.state.pages.find(page_id).blockIds
    place = 0 if first else position(ids, after) + 1 if after else len(ids.raw())
    if after and column is not None:
        layout = ctx.state.blocks.find(after)
        if column >= len(columns_of(layout)):
            return
        if ctx.value in ("Text", "Enter"):
            layout.properties.columns = columns_of(layout)
            ids = layout.properties.columns[column]
            place = len(ids.raw())
    if ctx.value in ("Text", "Enter"):
        _write(ctx, page_id, insert_block(ctx, ids, place), ctx.form.exact("before"), "")
    elif ctx.value == "Backspace" and after and ctx.state.blocks.find(after).type == "divider":
        _backspace(ctx, page_id, ctx.state.blocks[after])


@site.action
def leave_title(ctx: Ctx, page_id: str) -> None:
    """Act on Enter in the title. The line under it becomes a block only once something is typed there."""
    if ctx.value == "Enter":
        has_blocks = len(ctx.state.pages.find(page_id).blockIds) > 0
        put_caret(ctx, page_id, "start" if has_blocks else "end")
        ctx.view.writing_first = has_blocks
