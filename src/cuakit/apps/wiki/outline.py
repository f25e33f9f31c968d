"""A page's blocks as they are drawn: numbered, and without those under a collapsed heading."""

from dataclasses import dataclass

from cuakit.apps.web import Record
from cuakit.apps.wiki.blocks import blocks_of, part_of, type_of, with_nested
from cuakit.apps.wiki.state import COLORS
from cuakit.apps.wiki.tree import route_of

CONTENTS_ENTRIES = 40


@dataclass(frozen=True)
class Shown:
    block: Record
    type: str
    number: int  # in a numbered list
    hidden: bool

    @property
    def css(self) -> str:
        given = self.block.properties
        color, background = given.color, given.bgColor.removesuffix("_background")
        classes = [f"is-{self.type}", "done" * (self.type == "todo" and given.checked)]
        classes += [
            f"text-{color}" * (color in COLORS[1:]),
            f"fill-{background}" * (background in COLORS[1:]),
        ]
        return " ".join(filter(None, classes))


def _level(block: Record) -> int:
    return int(block.type[-1]) if type_of(block).startswith("heading") else 0


def outline(blocks: list[Record], wanted: str | None = None) -> list[Shown]:
    """Return the blocks to draw. The one with the id `wanted` shows even under a collapsed heading."""
    shown, number, collapsed = [], 0, 0
    for block in blocks:
        level = _level(block)
        if 0 < level <= collapsed:
            collapsed = 0
        number = number + 1 if block.type == "numbered-list" else 0
        shown.append(Shown(block, type_of(block), number, bool(collapsed) and block.id != wanted))
        if level and not collapsed and block.properties.collapsed:
            collapsed = level
    return shown


def route_to_block(state: Record, page: Record, block_id: str) -> str:
    part = part_of(state, page, block_id)
    return route_of(page, part=part if part > 1 else None, block=block_id)


def contents(state: Record, page: Record) -> list[tuple[int, str, str]]:
    """Return the level, text and route of a page's headings."""
    headings = [
        block for block in with_nested(state, blocks_of(state, page)) if _level(block) and block.content
    ]
    return [
        (_level(each), each.content, route_to_block(state, page, each.id))
        for each in headings[:CONTENTS_ENTRIES]
    ]
