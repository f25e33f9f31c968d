"""How pages nest, and the part of that tree which the sidebar shows."""

from collections import defaultdict
from dataclasses import dataclass

from cuakit.apps.web import Ctx, Items, Record, url
from cuakit.apps.wiki.state import UNTITLED

SIDEBAR_SIBLINGS = 25
SIDEBAR_LINES = 70
MAX_DEPTH = 12


def is_database(page: Record) -> bool:
    return bool(page.type == "database")


def title_of(page: Record) -> str:
    return str(page.title.strip() or UNTITLED)


def route_of(page: Record, **query: object) -> str:
    return url("/page", page.id, **query)


def position(ids: Items, wanted: str) -> int:
    """Return an id's place in a stored list, counting unreadable entries; or the list's end."""
    stored = [str(each) for each in ids.raw()]
    return stored.index(wanted) if wanted in stored else len(stored)


class Tree:
    """The parent and the children of every page. A page whose parent is missing counts as top-level."""

    def __init__(self, state: Record) -> None:
        self._state = state
        self.pages: dict[str, Record] = {key: page for key, page in state.pages.items() if key}
        listed: dict[str, str] = {}
        for key, page in self.pages.items():
            # Most pages of a large wiki are rows, so none of a listed row's fields is read here.
            if key not in listed and is_database(page):
                listed.update(dict.fromkeys(page.items, key))
        self._parents: dict[str, str | None] = {}
        self._children = defaultdict[str | None, list[str]](list)
        for key, page in self.pages.items():
            parent = listed.get(key) or page.parentId
            self._parents[key] = parent = parent if parent in self.pages and parent != key else None
            self._children[parent].append(key)

    def parent(self, page: Record) -> Record | None:
        return self.pages.get(self._parents.get(page.id) or "")

    def database_of(self, page: Record) -> Record | None:
        """Return the database that has this page as a row."""
        parent = self.parent(page)
        return parent if parent and is_database(parent) and not is_database(page) else None

    def children(self, parent: Record | None) -> list[Record]:
        """Return a page's subpages, a database's rows or, for None, the top-level pages."""
        key = parent.id if parent else None
        order = parent.items if parent else self._state.pageOrder
        first = [each for each in order if self._parents.get(each, "") == key]
        return [self.pages[each] for each in dict.fromkeys([*first, *self._children[key]])]

    def ancestors(self, page: Record) -> list[Record]:
        """Return the pages above this one, outermost first."""
        found = {page.id: page}
        while (above := self.parent(page)) and above.id not in found:
            found[above.id] = page = above
        return list(found.values())[:0:-1]

    def subtree(self, page: Record) -> list[Record]:
        """Return a page and all below it, parents first."""
        found, seen = [page], {page.id}
        for each in found:
            below = [child for child in self.children(each) if child.id not in seen]
            seen.update(child.id for child in below)
            found.extend(below)
        return found

    def path(self, page: Record) -> str:
        return " / ".join(title_of(each)[:40] for each in self.ancestors(page)[-3:])


@dataclass(frozen=True)
class Line:
    """A sidebar line: a page or, with `more`, the count of that page's children that are left out."""

    page: Record | None
    depth: int
    expandable: bool = False
    expanded: bool = False
    more: int = 0


def sidebar(ctx: Ctx, tree: Tree, current: Record | None) -> list[Line]:
    """Return the sidebar's lines. The way to the open page is expanded, unless the user has closed it."""
    trail = {page.id for page in (*tree.ancestors(current), current)} if current else set()
    toggled, lines = ctx.view.toggled or {}, list[Line]()

    def add(parent: Record | None, pages: list[Record], depth: int) -> None:
        hidden = 0
        for number, page in enumerate(pages):
            if (
                number >= SIDEBAR_SIBLINGS or (depth and len(lines) >= SIDEBAR_LINES)
            ) and page.id not in trail:
                hidden += 1
                continue
            below = [] if is_database(page) or depth >= MAX_DEPTH else tree.children(page)
            expanded = bool(below) and toggled.get(page.id, page.id in trail)
            lines.append(Line(page, depth, bool(below), expanded))
            if expanded:
                add(page, below, depth + 1)
        if hidden:
            lines.append(Line(parent, depth, more=hidden))

    add(None, tree.children(None), 0)
    return lines
