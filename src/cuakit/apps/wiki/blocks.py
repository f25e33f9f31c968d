"""The types of block, and where blocks stand: in a page, or in a column of a layout."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cuakit.apps.web import Ctx, Invalid, Items, Record, iso
from cuakit.apps.wiki.tree import position
from cuakit.apps.wiki.values import as_list, text_of

BLOCKS_PER_PART = 60


@dataclass(frozen=True)
class BlockType:
    name: str
    icon: str
    keywords: str = ""
    shortcut: str = ""


TYPES = {
    "text": BlockType("Text", "type", "plain paragraph"),
    "heading-1": BlockType("Heading 1", "heading-1", "h1 heading1 title", "#"),
    "heading-2": BlockType("Heading 2", "heading-2", "h2 heading2", "##"),
    "heading-3": BlockType("Heading 3", "heading-3", "h3 heading3", "###"),
    "bullet-list": BlockType("Bulleted list", "list", "bullet list ul", "-"),
    "numbered-list": BlockType("Numbered list", "list-ordered", "ol", "1."),
    "todo": BlockType("To-do list", "list-todo", "todo checkbox task", "[]"),
    "toggle": BlockType("Toggle", "list-collapse", "toggle list"),
    "quote": BlockType("Quote", "quote", "", ">"),
    "callout": BlockType("Callout", "message-square-text", "note"),
    "code": BlockType("Code", "code", "code block snippet", "```"),
    "divider": BlockType("Divider", "minus", "hr line", "---"),
    "image": BlockType("Image", "image", "picture photo"),
    "table": BlockType("Table", "table"),
    "toc": BlockType("Table of contents", "list-tree", "toc"),
    "column-layout-2": BlockType("2 columns", "columns-2", "columns layout"),
    "column-layout-3": BlockType("3 columns", "columns-3", "columns layout"),
}
WITHOUT_TEXT = ("divider", "image", "table", "toc", "column-layout-2", "column-layout-3")


def type_of(block: Record) -> str:
    """Return the key in `TYPES` that a block is shown as."""
    return (
        "column-layout-2" if block.type == "column-layout" else block.type if block.type in TYPES else "text"
    )


def has_text(block: Record) -> bool:
    return type_of(block) not in WITHOUT_TEXT


def is_layout(block: Record) -> bool:
    return type_of(block).startswith("column-layout")


def columns_of(block: Record) -> list[list[str]]:
    """Return the ids in each column of a layout, with as many columns as its type asks for."""
    if not is_layout(block):
        return []
    columns = [list(column) for column in block.properties.columns]
    return columns + [[] for _ in range(int(type_of(block)[-1]) - len(columns))]


def table_of(block: Record) -> list[list[str]]:
    """Return a table's cells, the headers first, with every row as wide as the widest."""
    given = block.properties
    rows = as_list(given.rows if given.rows is not None else given.items or block.items)
    grid = [as_list(row.get("cells") if isinstance(row, dict) else row) for row in rows]
    grid = [as_list(given.headers), *grid] if given.headers or not grid else grid
    width = max(1, *map(len, grid))
    return [[*map(text_of, row), *[""] * (width - len(row))] for row in grid]


def blocks_of(state: Record, page: Record) -> list[Record]:
    """Return a page's blocks, without those that stand in a column."""
    found = [state.blocks[key] for key in dict.fromkeys(page.blockIds) if key in state.blocks]
    nested = {key for block in found for column in columns_of(block) for key in column if key != block.id}
    return [block for block in found if block.id not in nested]


def in_column(state: Record, ids: list[str]) -> list[Record]:
    return [state.blocks[key] for key in ids if key in state.blocks and not is_layout(state.blocks[key])]


def with_nested(state: Record, blocks: list[Record]) -> Iterator[Record]:
    for block in blocks:
        yield block
        for column in columns_of(block):
            yield from in_column(state, column)


def list_holding(state: Record, page_id: str, block_id: str) -> Items:
    """Return the stored list that has this block: a column's, or the page's own."""
    page = state.pages.find(page_id)
    columns = (
        column for block in blocks_of(state, page) if is_layout(block) for column in block.properties.columns
    )
    for ids in (*columns, page.blockIds):
        if block_id in list(ids):
            found: Items = ids
            return found
    raise Invalid("That block is no longer on this page.")


def part_of(state: Record, page: Record, block_id: str) -> int:
    """Return the number of the part of a long page that shows this block."""
    for number, block in enumerate(blocks_of(state, page)):
        if block.id == block_id or any(block_id in column for column in columns_of(block)):
            return number // BLOCKS_PER_PART + 1
    return 1


def insert_block(ctx: Ctx, ids: Items, place: int, content: str = "") -> Record:
    """Store a new text block, and put it into `ids` at `place`."""
    key = ctx.uuid()
    ctx.state.blocks[key] = {
        "id": key,
        "type": "text",
        "content": content,
        "properties": {},
        "createdDate": iso(ctx.now),
    }
    ids.insert(place, key)
    block: Record = ctx.state.blocks[key]
    return block


def insert_after(ctx: Ctx, page_id: str, block_id: str, content: str = "") -> Record:
    ids = list_holding(ctx.state, page_id, block_id)
    return insert_block(ctx, ids, position(ids, block_id) + 1, content)


def _new_properties(kind: str) -> dict[str, Any]:
    by_type: dict[str, dict[str, Any]] = {
        "todo": {"checked": False},
        "code": {"language": "javascript"},
        "toggle": {"expanded": True},
        "image": {"url": "", "caption": ""},
        "table": {"headers": ["Column 1", "Column 2", "Column 3"], "rows": [[""] * 3] * 2},
        "column-layout-2": {"columns": [[]] * 2},
        "column-layout-3": {"columns": [[]] * 3},
    }
    return by_type.get(kind, {})


def set_type(block: Record, kind: str) -> None:
    """Change a block's type. Properties that still have the old type's starting values are dropped."""
    if type_of(block) != kind:
        old = _new_properties(type_of(block))
        kept = {
            key: value for key, value in block.properties.raw().items() if key not in old or old[key] != value
        }
        block.properties = _new_properties(kind) | kept
        block.type = "column-layout" if kind.startswith("column-layout") else kind


def copy_block(ctx: Ctx, block: Record) -> str:
    """Store a copy of a block and of those in its columns, and return its id."""
    key = ctx.uuid()
    ctx.state.blocks[key] = block.raw() | {"id": key, "createdDate": iso(ctx.now)}
    if is_layout(block):
        copies = [[copy_block(ctx, each) for each in in_column(ctx.state, ids)] for ids in columns_of(block)]
        ctx.state.blocks[key].properties.columns = copies
    return key


def put_caret(ctx: Ctx, page_id: str, block_id: str, offset: int = 0) -> None:
    """Have the page's script focus a block. The serial number tells it that the request is a new one."""
    serial = ctx.memory["carets"] = ctx.memory.get("carets", 0) + 1
    ctx.view.caret = {"block": block_id, "offset": offset, "serial": serial}
    ctx.view.menu = ctx.view.command = ctx.view.writing_first = None
    part = part_of(ctx.state, ctx.state.pages.find(page_id), block_id)
    if str(part) != ctx.query.get("part", "1"):
        ctx.go(ctx.here(part=part if part > 1 else None, block=None))
