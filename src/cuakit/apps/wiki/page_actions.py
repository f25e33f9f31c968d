"""Creating, changing, moving and duplicating pages."""

from typing import Any

from cuakit.apps.web import Ctx, Invalid, Items, Record, iso, url
from cuakit.apps.wiki.blocks import blocks_of, copy_block
from cuakit.apps.wiki.listing import new_view
from cuakit.apps.wiki.state import UNTITLED, site
from cuakit.apps.wiki.tree import Tree, is_database, position, route_of, title_of


def change(ctx: Ctx, page: Record, name: str, value: Any) -> None:
    """Set one of a page's own fields and, if that changes it, stamp the page."""
    if page[name] != value:
        page[name] = value
        page.lastEditedDate = ctx.now


def order_under(state: Record, parent: Record | None) -> Items | None:
    """Return the list that orders a parent's children. An ordinary page has none."""
    order: Items | None = state.pageOrder if parent is None else parent.items if is_database(parent) else None
    return order


def attach(state: Record, page_id: str, parent: Record | None) -> None:
    if (order := order_under(state, parent)) is not None:
        order.add(page_id)


def detach(state: Record, page_id: str, parent: Record | None) -> None:
    state.pageOrder.remove(page_id)
    if parent:
        parent.items.remove(page_id)


def create_page(ctx: Ctx, parent: Record | None, **fields: Any) -> Record:
    """Store a new page, and open it."""
    key = ctx.uuid()
    ctx.state.pages[key] = {
        "id": key,
        "title": UNTITLED,
        "icon": None,
        "cover": None,
        "parentId": parent.id if parent else None,
        "blockIds": [],
        "favorite": False,
        "createdDate": iso(ctx.now),
        "properties": {},
    } | fields
    attach(ctx.state, key, parent)
    ctx.go(url("/page", key))
    page: Record = ctx.state.pages[key]
    return page


@site.action
def add_page(ctx: Ctx, parent_id: str | None = None, database: bool = False) -> None:
    fields: dict[str, Any] = {}
    if database:
        views = [new_view(ctx.uuid(), "table", {})]
        fields = {"type": "database", "viewType": "table", "items": [], "properties": [], "views": views}
    create_page(ctx, ctx.state.pages.find(parent_id) if parent_id else None, **fields)


@site.action
def rename_page(ctx: Ctx, page_id: str) -> None:
    change(ctx, ctx.state.pages.find(page_id), "title", ctx.value.replace("\n", " "))


@site.action
def set_icon(ctx: Ctx, page_id: str, emoji: str | None) -> None:
    change(ctx, ctx.state.pages.find(page_id), "icon", emoji)


@site.action
def set_cover(ctx: Ctx, page_id: str, address: str | None) -> None:
    change(ctx, ctx.state.pages.find(page_id), "cover", address)


@site.action
def link_cover(ctx: Ctx, page_id: str) -> None:
    set_cover(ctx, page_id, ctx.form.text("address", required="Paste the address of an image."))


@site.action
def toggle_favorite(ctx: Ctx, page_id: str) -> None:
    page = ctx.state.pages.find(page_id)
    change(ctx, page, "favorite", not page.favorite)


@site.action
def expand_page(ctx: Ctx, page_id: str, expanded: bool) -> None:
    ctx.view.toggled = (ctx.view.toggled or {}) | {page_id: expanded}


@site.action
def move_page(ctx: Ctx, page_id: str, target_id: str | None) -> None:
    tree, page = Tree(ctx.state), ctx.state.pages.find(page_id)
    target = ctx.state.pages.find(target_id) if target_id else None
    if target and page in (target, *tree.ancestors(target)):
        raise Invalid("A page cannot go inside itself. Choose another page.")
    if target is not tree.parent(page):
        detach(ctx.state, page_id, tree.parent(page))
        change(ctx, page, "parentId", target_id)
        attach(ctx.state, page_id, target)
    ctx.view.dialog = None
    ctx.toast(f"Moved to {title_of(target) if target else 'the top level'}.")


def _reorder(ctx: Ctx, top: list[str], page_id: str, target_id: str) -> None:
    order = ctx.state.pageOrder
    if page_id != target_id:
        listed = set(order)
        for key in top:
            if key not in listed:
                order.append(key)
        place = position(order, target_id)
        order.remove(page_id)
        order.insert(place, page_id)


@site.action
def shift_page(ctx: Ctx, page_id: str, step: int) -> None:
    top = [page.id for page in Tree(ctx.state).children(None)]
    if page_id in top and 0 <= top.index(page_id) + step < len(top):
        _reorder(ctx, top, page_id, top[top.index(page_id) + step])


@site.action
def drop_page(ctx: Ctx, page_id: str, target_id: str) -> None:
    """Reorder two top-level pages. Any other page goes inside the one that it is dropped on."""
    top = [page.id for page in Tree(ctx.state).children(None)]
    if page_id in top and target_id in top:
        _reorder(ctx, top, page_id, target_id)
    elif page_id != target_id:
        move_page(ctx, page_id, target_id)


@site.action
def duplicate_page(ctx: Ctx, page_id: str) -> None:
    tree, original = Tree(ctx.state), ctx.state.pages.find(page_id)
    pages = tree.subtree(original)
    ids = {page.id: ctx.uuid() for page in pages}
    for page in pages:
        parent = tree.parent(page)
        copy = page.raw() | {
            "id": ids[page.id],
            "parentId": ids.get(parent.id, parent.id) if parent else None,
            "blockIds": [copy_block(ctx, block) for block in blocks_of(ctx.state, page)],
            "favorite": False,
            "createdDate": iso(ctx.now),
            "lastEditedDate": iso(ctx.now),
        }
        if is_database(page):
            copy["items"] = [ids[row.id] for row in tree.children(page)]
        ctx.state.pages[ids[page.id]] = copy
    made = ctx.state.pages[ids[page_id]]
    made.title = f"{title_of(original)} (copy)"
    attach(ctx.state, made.id, tree.parent(original))
    ctx.toast(f"Created {made.title}.", "Open", "go", route=route_of(made))
