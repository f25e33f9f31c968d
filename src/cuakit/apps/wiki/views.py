"""A database's views, with their filters, sorts, grouping and visible properties."""

from cuakit.apps.web import Ctx, Record
from cuakit.apps.wiki.listing import new_view
from cuakit.apps.wiki.state import DIRECTIONS, OPERATORS, site
from cuakit.apps.wiki.tree import route_of
from cuakit.apps.wiki.values import properties


def _view(ctx: Ctx, database_id: str, view_id: str | None) -> Record:
    """Return a stored view. A database that has none gets the one that it was shown in."""
    database = ctx.state.pages.find(database_id)
    if view_id is None and not database.views:
        database.views.append(new_view(ctx.uuid(), database.viewType, properties(ctx.state, database)))
    view: Record = database.views[0] if view_id is None else database.views.find(view_id)
    return view


@site.action
def add_view(ctx: Ctx, database_id: str, kind: str) -> None:
    database = ctx.state.pages.find(database_id)
    view = database.views.append(new_view(ctx.uuid(), kind, properties(ctx.state, database)))
    ctx.go(route_of(database, view=view.id))


@site.action
def rename_view(ctx: Ctx, database_id: str, view_id: str | None) -> None:
    _view(ctx, database_id, view_id).name = ctx.value


@site.action
def delete_view(ctx: Ctx, database_id: str, view_id: str) -> None:
    database = ctx.state.pages.find(database_id)
    view = database.views.find(view_id)
    ctx.toast(
        "View deleted.",
        "Undo",
        "restore_view",
        database_id=database_id,
        view=view.raw(),
        place=list(database.views).index(view),
    )
    database.views.remove(view)
    ctx.go(route_of(database))


@site.action
def restore_view(ctx: Ctx, database_id: str, view: dict[str, object], place: int) -> None:
    views = ctx.state.pages.find(database_id).views
    if view not in views.raw():
        views.insert(place, view)


@site.action
def group_view(ctx: Ctx, database_id: str, view_id: str | None, property_id: str) -> None:
    _view(ctx, database_id, view_id).groupBy = property_id


@site.action
def toggle_property(ctx: Ctx, database_id: str, view_id: str | None, property_id: str) -> None:
    view = _view(ctx, database_id, view_id)
    if view.visibleProperties is None:
        view.visibleProperties = list(properties(ctx.state, ctx.state.pages[database_id]))
    view.visibleProperties.toggle(property_id)


@site.action
def add_filter(ctx: Ctx, database_id: str, view_id: str | None, property_id: str) -> None:
    prop = properties(ctx.state, ctx.state.pages.find(database_id)).get(property_id)
    exact = prop is not None and prop.type in ("select", "status", "checkbox", "number", "date")
    rule = {
        "id": ctx.uuid(),
        "propertyId": property_id,
        "operator": "is" if exact else "contains",
        "value": "",
    }
    filters = _view(ctx, database_id, view_id).filters
    # A double click must not leave a second, blank filter.
    if not any(each.raw() | {"id": rule["id"]} == rule for each in filters):
        filters.append(rule)
    ctx.view.menu = "filters"


@site.action
def add_sort(
    ctx: Ctx, database_id: str, view_id: str | None, property_id: str, direction: str = "ascending"
) -> None:
    sorts = _view(ctx, database_id, view_id).sorts
    if rule := next((rule for rule in sorts if rule.propertyId == property_id), None):
        rule.direction = direction
    else:
        sorts.append({"id": ctx.uuid(), "propertyId": property_id, "direction": direction})


@site.action
def edit_rule(ctx: Ctx, database_id: str, view_id: str, rules: str, rule_id: str, name: str) -> None:
    """Set a filter's operator or value, or a sort's direction."""
    rule = _view(ctx, database_id, view_id)[rules].find(rule_id)
    if name == "value" or ctx.value in (OPERATORS if name == "operator" else DIRECTIONS):
        rule[name] = ctx.value


@site.action
def remove_rule(ctx: Ctx, database_id: str, view_id: str, rules: str, rule_id: str) -> None:
    _view(ctx, database_id, view_id)[rules].remove_where(lambda rule: rule.id == rule_id)
