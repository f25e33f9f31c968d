"""Boards, their sections, and saving pins to them."""

from __future__ import annotations

from cuakit.apps.pinboard.state import my_boards, site
from cuakit.apps.web import Ctx, Invalid, Record, url


def put_on(ctx: Ctx, board: Record, pin: Record) -> bool:
    """Whether the board did not have the pin yet."""
    is_new = pin.id not in board.pins
    if is_new:
        board.pins.append(pin.id)
        board.updatedAt = ctx.now
    if pin.boardId != board.id:
        pin.update(boardId=board.id, sectionId=None)
    ctx.state.lastUsedBoardId = board.id
    return is_new


def _count(ctx: Ctx, pin: Record, by: int) -> None:
    """Upstream never lowers a count of saves, so only one that was made here is taken back."""
    before = ctx.memory.get(f"saves/{pin.id}", 0)
    ctx.memory[f"saves/{pin.id}"] = before + by
    pin.saves += max(before + by, 0) - max(before, 0)


@site.action
def save_pin(ctx: Ctx, pin: str, board: str) -> None:
    record, target = ctx.state.pins.find(pin), ctx.state.boards.find(board)
    if put_on(ctx, target, record):
        _count(ctx, record, 1)
    ctx.toast(f"Saved to {target.name}.", "View", "go", route=url("/board", board))


def take_off(board: Record, pin_id: str) -> None:
    for holder in (board, *board.sections):
        holder.pins.remove(pin_id)


@site.action
def remove_pin(ctx: Ctx, pin: str, board: str) -> None:
    record, source = ctx.state.pins.find(pin), ctx.state.boards.find(board)
    if pin in source.pins:
        _count(ctx, record, -1)
    take_off(source, pin)
    source.updatedAt = ctx.now
    if record.boardId == board:
        record.update(boardId=None, sectionId=None)
    ctx.toast(f"Removed from {source.name}.")


@site.action
def move_to_section(ctx: Ctx, pin: str, board: str, section: str | None) -> None:
    record, owner = ctx.state.pins.find(pin), ctx.state.boards.find(board)
    for each in owner.sections:
        (each.pins.add if each.id == section else each.pins.remove)(pin)
    owner.updatedAt = ctx.now
    if record.boardId == board:
        record.sectionId = section
    ctx.toast(f"Moved to {owner.sections.find(section).name}." if section else "Taken out of its section.")


@site.action
def create_board(ctx: Ctx, pin: str | None) -> None:
    board = ctx.state.boards.append(
        {
            "id": ctx.token(9),
            "userId": ctx.state.currentUser.id,
            "name": ctx.form.text("name", required="Give the board a name."),
            "description": "",
            "privacy": "secret" if ctx.form.flag("secret") else "public",
            "coverPinId": None,
            **{name: [] for name in ("pins", "sections", "collaborators")},
            "createdAt": ctx.ms,
            "updatedAt": ctx.now,
        }
    )
    ctx.view.dialog = None
    if pin:
        save_pin(ctx, pin, board.id)
    else:
        ctx.go(url("/board", board.id))


@site.action
def edit_board(ctx: Ctx, board: str) -> None:
    record, form = ctx.state.boards.find(board), ctx.form
    privacy = "secret" if form.flag("secret") else "public"
    record.update(
        name=form.text("name") or record.name, description=form.text("description"), privacy=privacy
    )
    record.updatedAt = ctx.now
    ctx.view.dialog = None


@site.action
def delete_board(ctx: Ctx, board: str) -> None:
    record = ctx.state.boards.find(board)
    ctx.state.boards.remove(record)
    for pin in ctx.state.pins:
        if pin.id in record.pins:
            _count(ctx, pin, -1)
        if pin.boardId == board:
            pin.update(boardId=None, sectionId=None)
    ctx.toast("Board deleted.")


@site.action
def add_section(ctx: Ctx, board: str) -> None:
    record, name = ctx.state.boards.find(board), ctx.form.text("name", required="Give the section a name.")
    record.sections.append({"id": ctx.token(9), "boardId": board, "name": name, "pins": []})
    record.updatedAt = ctx.now
    ctx.view.dialog = None


@site.action
def rename_section(ctx: Ctx, board: str, section: str) -> None:
    record = ctx.state.boards.find(board)
    record.sections.find(section).name = ctx.form.text("name", required="Give the section a name.")
    record.updatedAt = ctx.now
    ctx.view.dialog = None


@site.action
def delete_section(ctx: Ctx, board: str, section: str) -> None:
    record = ctx.state.boards.find(board)
    doomed = record.sections.find(section)
    for pin in ctx.state.pins:
        if pin.id in doomed.pins:
            record.pins.add(pin.id)
        if (pin.boardId, pin.sectionId) == (board, section):
            pin.sectionId = None
    record.sections.remove(doomed)
    record.updatedAt = ctx.now
    ctx.view.dialog = None
    ctx.toast("Section deleted. Its Pins stay on the board.")


@site.action
def archive_board(ctx: Ctx, board: str, archived: bool) -> None:
    ctx.state.boards.find(board).update(archived=archived, mergedIntoBoardId=None, updatedAt=ctx.now)
    ctx.toast("Board archived." if archived else "Board restored.")


@site.action
def merge_board(ctx: Ctx, board: str) -> None:
    source = ctx.state.boards.find(board)
    target = next((each for each in my_boards(ctx) if each.id == ctx.form.exact("into") != board), None)
    if target is None:
        raise Invalid("Choose another board.", "into")
    for pin in source.pins:
        target.pins.add(pin)
    target.updatedAt = ctx.now
    source.update(archived=True, mergedIntoBoardId=target.id, updatedAt=ctx.now)
    ctx.go(url("/board", target.id))
