"""What a database's view shows: its rows after filters and sorts, as a list, a board or a month."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from cuakit.apps.web import Ctx, Page, Record, matches, month_grid, paginate, parse_instant
from cuakit.apps.wiki.tree import Tree, title_of
from cuakit.apps.wiki.values import Property, number_of, properties

TITLE = Property("title", "Name", "text", {}, {})
ROWS_PER_PAGE, CELLS_PER_PAGE = 25, 200
CARDS_PER_GROUP, GROUPS_PER_PAGE = 8, 8


def parts_of(prop: Property, row: Record) -> list[str]:
    return [title_of(row)] if prop is TITLE else prop.parts(row)


def passes(rule: Record, prop: Property, row: Record) -> bool:
    """Return whether a row passes a filter. One that still lacks its value passes every row."""
    have = [part.casefold() for part in parts_of(prop, row)]
    if rule.operator in ("is_empty", "is_not_empty"):
        return bool(have) if rule.operator == "is_not_empty" else not have
    wanted = [part.strip().casefold() for part in prop.read(rule.value)]
    if rule.value in (None, "", []):
        return True
    if prop.type == "checkbox":
        found = have == wanted
    elif rule.operator in ("contains", "does_not_contain") and not set(prop.read(rule.value)) & set(
        prop.names
    ):
        found = any(each in part for each in wanted for part in have)
    elif prop.type == "number":
        found = any(
            part == each or number_of(part) == number_of(each) is not None for each in wanted for part in have
        )
    else:
        found = not set(wanted).isdisjoint(have)
    return found != (rule.operator in ("is_not", "does_not_contain"))


def _sort_key(prop: Property, row: Record) -> tuple[float, str]:
    text = ", ".join(parts_of(prop, row))
    if prop.type == "number":
        return number_of(text) or 0, ""
    if prop.has_options:
        return prop.names.index(text) if text in prop.names else len(prop.names), text
    return 0, text.casefold()


def _sorted(rows: list[Record], prop: Property, descending: bool) -> list[Record]:
    """Sort by one property. Options go in their own order, and empty cells come last either way."""
    rows = sorted(rows, key=partial(_sort_key, prop), reverse=descending)
    return rows if prop.type == "checkbox" else sorted(rows, key=lambda row: not parts_of(prop, row))


def default_group(props: dict[str, Property], *types: str) -> Property | None:
    """Return the first property of the first of these types that the database has."""
    return next((prop for kind in types for prop in props.values() if prop.type == kind), None)


def new_view(view_id: str, kind: str, props: dict[str, Property]) -> dict[str, Any]:
    group = default_group(props, "select", "status") if kind == "board" else None
    return {
        "id": view_id,
        "name": f"{kind.title()} View",
        "type": kind,
        "groupBy": group.id if group else None,
        "visibleProperties": list(props),
        "sorts": [],
        "filters": [],
    }


@dataclass(frozen=True)
class Month:
    """A calendar's month. `rows` is keyed by YYYY-MM-DD, and by "none" for rows without a date."""

    first: datetime
    weeks: list[list[datetime]]
    rows: dict[str, list[Record]]
    previous: str
    next: str


class Listing:
    """The open view of a database. `view` is None for a database that has no stored view."""

    def __init__(self, ctx: Ctx, tree: Tree, database: Record) -> None:
        self._ctx, self.database = ctx, database
        self.view: Record | None = database.views.get(ctx.query.get("view")) or next(
            iter(database.views), None
        )
        self.type: str = self.view.type if self.view else database.viewType
        self.props = properties(ctx.state, database)
        self.fields = {TITLE.id: TITLE, **self.props}
        self.field_names = {key: prop.name for key, prop in self.fields.items()}
        self.filters = [
            rule for rule in (self.view.filters if self.view else ()) if rule.propertyId in self.fields
        ]
        self.sorts = [
            rule for rule in (self.view.sorts if self.view else ()) if rule.propertyId in self.fields
        ]
        shown = self.view.visibleProperties if self.view else None
        self.visible = [prop for key, prop in self.props.items() if shown is None or key in list(shown)]
        self.all_rows = tree.children(database)
        self.rows = self._matching()
        # The arguments that name this view to an action.
        self.at = {"database_id": database.id, "view_id": self.view.id if self.view else None}
        types = (
            ("date",)
            if self.type == "calendar"
            else ("select", "status", "multi-select", "person", "checkbox")
        )
        self.groupable = [prop for prop in self.props.values() if prop.type in types]
        chosen = self.props.get(self.view.groupBy) if self.view else None
        self.group = chosen if chosen in self.groupable else default_group(self.props, *types)

    def _matching(self) -> list[Record]:
        rows = self.all_rows
        for rule in self.filters:
            rows = list(filter(partial(passes, rule, self.fields[rule.propertyId]), rows))
        for word in self._ctx.query.get("find", "").split()[:8]:
            rows = [
                row
                for row in rows
                if matches(word, row.title) or matches(word, *(p.text(row) for p in self.props.values()))
            ]
        for rule in reversed(self.sorts):
            rows = _sorted(rows, self.fields[rule.propertyId], rule.direction.startswith("desc"))
        return rows

    def page(self, rows: list[Record]) -> Page[Record]:
        return paginate(
            self._ctx, rows, max(5, min(ROWS_PER_PAGE, CELLS_PER_PAGE // (len(self.visible) + 1)))
        )

    def groups(self) -> Page[tuple[str, Page[Record]]]:
        """Return a board's columns, each with its name and cards. The one named "" has the rows with no value."""
        names = [] if not self.group else ["Checked"] if self.group.type == "checkbox" else self.group.names
        found = defaultdict[str, list[Record]](list, {name: [] for name in names})
        for row in self.rows:
            for name in dict.fromkeys((self.group and self.group.parts(row)) or [""]):
                found[name].append(row)
        found.setdefault("", [])
        columns = [
            (name, paginate(self._ctx, rows, CARDS_PER_GROUP, f"g{n}"))
            for n, (name, rows) in enumerate(found.items())
        ]
        return paginate(self._ctx, columns, GROUPS_PER_PAGE, "groups")

    def month(self) -> Month:
        first = (parse_instant(f"{self._ctx.query.get('month')}-01") or self._ctx.now).replace(day=1)
        rows = defaultdict[str, list[Record]](list)
        for row in self.rows:
            day = "".join(self.group.parts(row)[:1]) if self.group else ""
            rows[day if parse_instant(day) else "none"].append(row)
        weeks = month_grid(first, int(self._ctx.state.settings.startWeekMonday))
        previous, following = (
            self._ctx.here(month=f"{first + timedelta(days=days):%Y-%m}", day=None) for days in (-1, 31)
        )
        return Month(
            first,
            [week for week in weeks if first.month in (week[0].month, week[6].month)],
            rows,
            previous,
            following,
        )
