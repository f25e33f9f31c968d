"""What a block's menu and its own controls do."""

from cuakit.apps.web import Ctx, Invalid, Record
from cuakit.apps.wiki.blocks import (
    copy_block,
    insert_after,
    is_layout,
    list_holding,
    put_caret,
    set_type,
    table_of,
    with_nested,
)
from cuakit.apps.wiki.state import LANGUAGES, site
from cuakit.apps.wiki.tree import position, title_of

MAX_TABLE_COLUMNS = 12


@site.action
def add_block(ctx: Ctx, page_id: str, block_id: str) -> None:
    put_caret(ctx, page_id, insert_after(ctx, page_id, block_id).id)


@site.action
def turn_into(ctx: Ctx, block_id: str, kind: str) -> None:
    set_type(ctx.state.blocks.find(block_id), kind)


@site.action
def flip_block(ctx: Ctx, block_id: str, name: str) -> None:
    properties = ctx.state.blocks.find(block_id).properties
    properties[name] = not properties[name]


@site.action
def color_block(ctx: Ctx, block_id: str, name: str, color: str) -> None:
    ctx.state.blocks.find(block_id).properties[name] = color


@site.action
def set_callout_icon(ctx: Ctx, block_id: str, emoji: str) -> None:
    ctx.state.blocks.find(block_id).properties.icon = emoji


@site.action
def set_language(ctx: Ctx, block_id: str) -> None:
    if ctx.value in LANGUAGES:
        ctx.state.blocks.find(block_id).properties.language = ctx.value


@site.action
def type_image_field(ctx: Ctx, block_id: str, name: str) -> None:
    ctx.state.blocks.find(block_id).properties[name] = ctx.value


def _store_table(block: Record, grid: list[list[str]]) -> None:
    headers, *rows = table_of(block)
    if grid[0] != headers or not block.properties.headers:
        block.properties.headers = grid[0]
    if grid[1:] != rows or block.properties.rows is None:
        block.properties.rows = grid[1:]


@site.action
def type_table_cell(ctx: Ctx, block_id: str, row: int, column: int) -> None:
    block = ctx.state.blocks.find(block_id)
    grid = table_of(block)
    if row < len(grid) and column < len(grid[0]):
        grid[row][column] = ctx.value
        _store_table(block, grid)


@site.action
def extend_table(ctx: Ctx, block_id: str, by: str) -> None:
    block = ctx.state.blocks.find(block_id)
    headers, *rows = table_of(block)
    if by == "row":
        _store_table(block, [headers, *rows, [""] * len(headers)])
    elif len(headers) >= MAX_TABLE_COLUMNS:
        raise Invalid(f"A table holds {MAX_TABLE_COLUMNS} columns. For more, use a database.")
    else:
        _store_table(block, [[*headers, f"Column {len(headers) + 1}"], *([*row, ""] for row in rows)])


@site.action
def shrink_table(ctx: Ctx, block_id: str, row: int | None = None, column: int | None = None) -> None:
    block = ctx.state.blocks.find(block_id)
    grid = [cells for number, cells in enumerate(table_of(block)) if number != row]
    _store_table(block, [[cell for number, cell in enumerate(cells) if number != column] for cells in grid])


@site.action
def duplicate_block(ctx: Ctx, page_id: str, block_id: str) -> None:
    ids = list_holding(ctx.state, page_id, block_id)
    ids.insert(position(ids, block_id) + 1, copy_block(ctx, ctx.state.blocks.find(block_id)))


@site.action
def delete_block(ctx: Ctx, page_id: str, block_id: str) -> None:
    ids = list_holding(ctx.state, page_id, block_id)
    removed = {each.id: each.raw() for each in with_nested(ctx.state, [ctx.state.blocks.find(block_id)])}
    columns = (
        (layout.id, n, column)
        for layout in ctx.state.blocks
        if is_layout(layout)
        for n, column in enumerate(layout.properties.columns)
    )
    home = (
        None
        if ids is ctx.state.pages[page_id].blockIds
        else next([key, n] for key, n, column in columns if column is ids)
    )
    ctx.memory["deleted"] = {
        "page": page_id,
        "column": home,
        "place": position(ids, block_id),
        "blocks": removed,
    }
    ids.remove(block_id)
    for key in removed:
        ctx.state.blocks.remove(key)
    ctx.toast("Block deleted.", "Undo", "restore_block")


@site.action
def restore_block(ctx: Ctx) -> None:
    if not (deleted := ctx.memory.pop("deleted", None)):
        return
    ids = ctx.state.pages.find(deleted["page"]).blockIds
    if deleted["column"] and (layout := ctx.state.blocks.get(deleted["column"][0])):
        ids = layout.properties.columns[deleted["column"][1]]
    for key, block in deleted["blocks"].items():
        ctx.state.blocks[key] = block
    ids.insert(deleted["place"], next(iter(deleted["blocks"])))


@site.action
def shift_block(ctx: Ctx, page_id: str, block_id: str, step: int) -> None:
    ids = list_holding(ctx.state, page_id, block_id)
    place = max(0, position(ids, block_id) + step)
    ids.remove(block_id)
    ids.insert(place, block_id)


@site.action
def drop_block(ctx: Ctx, page_id: str, block_id: str, target_id: str) -> None:
    """Put a dragged block in the target's place: above it when dragged up, and below it when dragged down."""
    source, target = (list_holding(ctx.state, page_id, key) for key in (block_id, target_id))
    if source is not target and is_layout(ctx.state.blocks.find(block_id)):
        raise Invalid("Columns cannot go inside a column. Drop them on another block.")
    place = position(target, target_id)
    source.remove(block_id)
    target.insert(place, block_id)


@site.action
def move_block(ctx: Ctx, page_id: str, block_id: str, target_id: str) -> None:
    target = ctx.state.pages.find(target_id)
    list_holding(ctx.state, page_id, block_id).remove(block_id)
    target.blockIds.add(block_id)
    for comment in ctx.state.comments:
        if comment.blockId == block_id:
            comment.pageId = target_id
    ctx.view.dialog = None
    ctx.toast(f"Moved to {title_of(target)}.")
