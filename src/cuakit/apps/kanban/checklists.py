"""Actions on a card's checklists and their items."""

from collections.abc import Iterable
from typing import NamedTuple

from cuakit.apps.kanban.editing import add_entry, close_dialog, rename, typed_title
from cuakit.apps.kanban.filters import last_page
from cuakit.apps.kanban.reading import board_of, user_choices
from cuakit.apps.kanban.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, Record

CHECKLISTS_PER_PAGE = 5
ITEMS_PER_PAGE = 20


class Progress(NamedTuple):
    done: int
    total: int

    @property
    def percent(self) -> int:
        return 100 * self.done // (self.total or 1)


def progress(checklists: Iterable[Record]) -> Progress:
    ticks = [item.completed for checklist in checklists for item in checklist["items"]]
    return Progress(sum(ticks), len(ticks))


site.helpers.update(progress=progress)


def _checklist(ctx: Ctx, card_id: str, checklist_id: str) -> Record:
    found: Record = ctx.state.cards.find(card_id).checklists.find(checklist_id)
    return found


@site.action
def add_checklist(ctx: Ctx, card_id: str) -> None:
    checklists = ctx.state.cards.find(card_id).checklists
    made = checklists.append({"id": ctx.uuid(), "title": typed_title(ctx), "items": []})
    ctx.view.editing = f"item:{card_id}:{made.id}"
    close_dialog(ctx)
    ctx.go(last_page(ctx, "card.checklists", len(checklists), CHECKLISTS_PER_PAGE))


@site.action
def rename_checklist(ctx: Ctx, card_id: str, checklist_id: str) -> None:
    rename(ctx, _checklist(ctx, card_id, checklist_id))


@site.action
def delete_checklist(ctx: Ctx, card_id: str, checklist_id: str) -> None:
    ctx.state.cards.find(card_id).checklists.remove(_checklist(ctx, card_id, checklist_id))
    close_dialog(ctx)


@site.action
def add_item(ctx: Ctx, card_id: str, checklist_id: str) -> None:
    items = _checklist(ctx, card_id, checklist_id)["items"]
    items.append(
        {"id": ctx.uuid(), "text": typed_title(ctx), "completed": False, "assigneeId": None, "dueDate": None}
    )
    unsent.forget(ctx, f"item:{card_id}:{checklist_id}")
    ctx.go(last_page(ctx, f"card.items.{checklist_id}", len(items), ITEMS_PER_PAGE))


@site.action
def tick_item(ctx: Ctx, card_id: str, checklist_id: str, item_id: str) -> None:
    item = _checklist(ctx, card_id, checklist_id)["items"].find(item_id)
    item.completed = not item.completed
    verb = "completed" if item.completed else "marked incomplete"
    add_entry(ctx, ctx.state.cards[card_id], f"{verb} {item.text} on checklist")


@site.action
def edit_item(ctx: Ctx, card_id: str, checklist_id: str, item_id: str) -> None:
    item, assignee = _checklist(ctx, card_id, checklist_id)["items"].find(item_id), ctx.form.text("assignee")
    if assignee != (item.assigneeId or ""):
        board = board_of(ctx.state, ctx.state.cards[card_id])
        if assignee and assignee not in (user_choices(ctx.state, board) if board else ctx.state.users):
            raise Invalid("Choose one of the people.", "assignee")
        item.assigneeId = assignee or None
    if ctx.form.edited_text("title", item.text) != item.text:
        item.text = typed_title(ctx)
    item.dueDate = ctx.form.edited_date("due", item.dueDate)
    close_dialog(ctx)


@site.action
def delete_item(ctx: Ctx, card_id: str, checklist_id: str, item_id: str) -> None:
    items = _checklist(ctx, card_id, checklist_id)["items"]
    items.remove(items.find(item_id))
    close_dialog(ctx)
