"""The two routes, and what their templates look up."""

from itertools import islice
from urllib.parse import unquote

from cuakit.apps.web import Ctx, Record, Redirect, Screen, matches, paginate, parse_instant, url
from cuakit.apps.wiki import blocks, editor, outline, search, trash, values, workspace
from cuakit.apps.wiki.listing import Listing
from cuakit.apps.wiki.state import site
from cuakit.apps.wiki.tree import Tree, is_database, route_of, sidebar, title_of

FAVORITES_SHOWN = 20
DESTINATIONS_SHOWN = 12
CHOICES_SHOWN = 30


def _tree(ctx: Ctx) -> Tree:
    """Return the tree of the state being drawn. It is kept on that record, which lasts until the state changes."""
    cached: dict[str, Tree] = vars(ctx.state)
    if "_tree" not in cached:
        cached["_tree"] = Tree(ctx.state)
    return cached["_tree"]


def _screen(ctx: Ctx, page: Record | None) -> Screen:
    tree = _tree(ctx)
    kind, *args = map(unquote, (ctx.view.menu or "").split("/"))
    return Screen(
        "layout.html",
        title_of(page) if page else "",
        page=page,
        tree=tree,
        lines=sidebar(ctx, tree, page),
        favorites=list(islice((each for each in tree.pages.values() if each.favorite), FAVORITES_SHOWN)),
        comments=[comment for comment in ctx.state.comments if page and comment.pageId == page.id],
        unread=sum(not notification.read for notification in ctx.state.notifications),
        names=values.people(ctx.state),
        listing=Listing(ctx, tree, page) if page and is_database(page) else None,
        menu_kind=kind,
        menu_args=args,
    )


@site.page("/")
def home(ctx: Ctx) -> Screen | Redirect:
    top = _tree(ctx).children(None)
    _, mark, query = ctx.route.partition("?")
    return Redirect(route_of(top[0]) + mark + query) if top else _screen(ctx, None)


@site.page("/page/<page_id>")
def page(ctx: Ctx, page_id: str) -> Screen | Redirect:
    found = ctx.state.pages.get(page_id)
    return _screen(ctx, found) if found else Redirect("/")


def menu_key(kind: str, *ids: str) -> str:
    """Return the key of a record's menu. The one open menu is drawn from its key, apart from the records."""
    return url(kind, *ids)


def dialog_route(ctx: Ctx, name: str | None, **query: object) -> str:
    """Return this route with a dialog opened or, for None, closed."""
    cleared: dict[str, object] = dict.fromkeys(("q", "hits", "in", "only", "order"))
    return ctx.here(**cleared | query, dialog=name, page=ctx.query.get("page"))


def destinations(ctx: Ctx, moved: Record, *, for_block: bool) -> list[Record]:
    """Return the pages that match the typed text, and that can take this page or one of its blocks."""
    tree, typed = _tree(ctx), ctx.view.typed or ""
    barred = {moved} if for_block else set(tree.subtree(moved))
    takes_rows = not for_block and not is_database(moved)
    found = [
        each
        for each in tree.pages.values()
        if each not in barred and matches(typed, each.title) and (takes_rows or not is_database(each))
    ]
    found.sort(
        key=lambda each: (each.title.casefold() != typed.casefold(), tree.database_of(each) is not None)
    )
    return found[:DESTINATIONS_SHOWN]


def choices(ctx: Ctx, prop: values.Property, row: Record) -> list[str]:
    """Return the options or people to offer in a cell, with those that only its column has."""
    database = _tree(ctx).database_of(row)
    used = (
        [name for each in _tree(ctx).children(database) for name in prop.parts(each)]
        if prop.type == "person"
        else prop.parts(row)
    )
    return [name for name in dict.fromkeys([*prop.names, *used]) if matches(ctx.view.typed or "", name)][
        :CHOICES_SHOWN
    ]


def filter_choices(prop: values.Property, rule: Record) -> tuple[dict[str, str], str]:
    """Return the values that a filter on an option, a person or a checkbox can take, and the current one."""
    if prop.type == "checkbox":
        current = "" if rule.value in (None, "") else "true" if prop.read(rule.value) else "false"
        return {"": "Any", "true": "Checked", "false": "Unchecked"}, current
    offered = prop.choices if prop.type == "person" else {name: name for name in prop.names}
    name = ", ".join(prop.read(rule.value))
    return {"": "Any", **offered}, next((key for key, each in offered.items() if each == name), name)


@site.action
def open_cell(ctx: Ctx, key: str) -> None:
    ctx.view.menu, ctx.view.typed = key, None


site.helpers.update(
    {
        helper.__name__: helper
        for helper in (
            *(menu_key, dialog_route, destinations, choices, filter_choices, paginate, parse_instant),
            *(is_database, route_of, title_of, values.properties, values.text_of, values.number_of),
            *(
                blocks.blocks_of,
                blocks.columns_of,
                blocks.in_column,
                blocks.table_of,
                blocks.has_text,
                blocks.type_of,
            ),
            *(outline.outline, outline.contents, editor.suggestions, search.search),
            *(trash.trashed, workspace.inbox, workspace.shares),
        )
    },
    TYPES=blocks.TYPES,
    WITHOUT_TEXT=blocks.WITHOUT_TEXT,
    BLOCKS_PER_PART=blocks.BLOCKS_PER_PART,
    SHORTCUTS=f"^(?:{'|'.join(editor.SHORTCUTS.values())})",
)
