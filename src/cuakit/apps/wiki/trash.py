"""The trash: moving pages there, restoring them, and deleting them for good."""

from collections import defaultdict

from cuakit.apps.web import Ctx, Page, Record, iso, matches, paginate
from cuakit.apps.wiki.blocks import blocks_of, with_nested
from cuakit.apps.wiki.page_actions import attach, detach
from cuakit.apps.wiki.state import site
from cuakit.apps.wiki.tree import Tree, route_of, title_of


def trashed(ctx: Ctx) -> Page[Record]:
    """Return the entries that match the trash's search, the latest first."""
    found = [entry for entry in ctx.state.trash if matches(ctx.query.get("q", ""), title_of(entry.page))]
    found.sort(key=lambda entry: -entry.deletedDate.timestamp() if entry.deletedDate else 0)
    return paginate(ctx, found, 10, "hits")


def _parent_id(entry: Record) -> str | None:
    parent: str | None = entry.parentId or entry.page.parentId
    return parent


def _take_out(ctx: Ctx, page_id: str) -> list[Record]:
    """Remove an entry and those of the pages below it, and return them, parents first."""
    below = defaultdict[str | None, list[Record]](list)
    for entry in ctx.state.trash:
        if entry.id != page_id:
            below[_parent_id(entry)].append(entry)
    found = [ctx.state.trash.find(page_id)]
    for entry in found:
        found.extend(below.pop(entry.id, ()))
    ids = {entry.id for entry in found}
    ctx.state.trash.remove_where(lambda entry: entry.id in ids)
    return found


@site.action
def trash_page(ctx: Ctx, page_id: str) -> None:
    tree, page = Tree(ctx.state), ctx.state.pages.find(page_id)
    parent = tree.parent(page)
    for each in tree.subtree(page):
        above = tree.parent(each)
        ctx.state.trash.append(
            {
                "id": each.id,
                "page": each.raw(),
                "deletedDate": iso(ctx.now),
                "parentId": above.id if above else None,
            }
        )
        ctx.state.pages.remove(each.id)
        ctx.state.pageOrder.remove(each.id)
        if ctx.path == route_of(each):
            ctx.go(route_of(parent) if parent else "/")
    detach(ctx.state, page_id, parent)
    ctx.toast(f"Moved {title_of(page)} to Trash.", "Undo", "restore_page", page_id=page_id)


@site.action
def restore_page(ctx: Ctx, page_id: str) -> None:
    entries = _take_out(ctx, page_id)
    for entry in entries:
        ctx.state.pages[entry.id] = {"id": entry.id} | entry.page.raw()
        page, parent = ctx.state.pages[entry.id], ctx.state.pages.get(_parent_id(entry))
        page.parentId = parent.id if parent else None
        attach(ctx.state, entry.id, parent)
    page = ctx.state.pages[page_id]
    ctx.toast(f"Restored {title_of(page)}.", "Open", "go", route=route_of(page))


@site.action
def delete_for_good(ctx: Ctx, page_id: str) -> None:
    for entry in _take_out(ctx, page_id):
        for block in list(with_nested(ctx.state, blocks_of(ctx.state, entry.page))):
            ctx.state.blocks.remove(block.id)
    ctx.view.deleting = None
    ctx.toast("Deleted permanently.")
