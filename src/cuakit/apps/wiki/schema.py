"""Adding, renaming and deleting a database's properties and their options."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from cuakit.apps.web import Ctx, Invalid, Record
from cuakit.apps.wiki.rows import Cell, pick_value
from cuakit.apps.wiki.state import PROPERTY_TYPES, site
from cuakit.apps.wiki.tree import Tree
from cuakit.apps.wiki.values import Property, as_list, entries_of, find_property, key_of, text_of


def _store(ctx: Ctx, database: Record, entries: list[Any]) -> None:
    if entries != entries_of(database):
        database.lastEditedDate = ctx.now
        ctx.state.pages[database.id] = database.raw() | {"properties": entries}


@contextmanager
def _editing(ctx: Ctx, database_id: str, property_id: str) -> Iterator[tuple[Property, dict[str, Any]]]:
    """Yield a property and its entry. Changes to the entry are stored at the end."""
    prop, database = find_property(ctx.state, database_id, property_id), ctx.state.pages[database_id]
    entries = deepcopy(entries_of(database))
    yield prop, next(entry for entry in entries if key_of(entry) == property_id)
    _store(ctx, database, entries)


def _rows(ctx: Ctx, database_id: str) -> list[Record]:
    tree = Tree(ctx.state)
    return [row for row in tree.children(ctx.state.pages.find(database_id)) if tree.database_of(row)]


@site.action
def add_property(ctx: Ctx, database_id: str, view_id: str | None, kind: str) -> None:
    database, key, name = ctx.state.pages.find(database_id), ctx.uuid(), PROPERTY_TYPES[kind][0]
    options = ["To-do", "In Progress", "Done"] if kind == "status" else []
    for row in _rows(ctx, database_id):
        row.properties[key] = Property(key, name, kind, {}, {}).empty()
    if (view := database.views.get(view_id)) and view.visibleProperties is not None:
        view.visibleProperties.append(key)
    _store(
        ctx, database, [*entries_of(database), {"id": key, "name": name, "type": kind, "options": options}]
    )
    ctx.view.menu = f"property/{key}"


@site.action
def rename_property(ctx: Ctx, database_id: str, property_id: str) -> None:
    with _editing(ctx, database_id, property_id) as (prop, entry):
        for row in _rows(ctx, database_id):
            if prop.id not in row.properties and prop.name in row.properties:
                row.properties[prop.id] = prop.stored(row)
                row.properties.remove(prop.name)
        entry.update(id=entry.get("id") or prop.id, name=ctx.value)


@site.action
def delete_property(ctx: Ctx, database_id: str, property_id: str) -> None:
    database, prop = ctx.state.pages.find(database_id), find_property(ctx.state, database_id, property_id)
    for row in _rows(ctx, database_id):
        row.properties.remove(prop.key_in(row))
    for view in database.views:
        for rules in (view.filters, view.sorts):
            rules.remove_where(lambda rule: rule.propertyId == property_id)
        if view.visibleProperties:
            view.visibleProperties.remove(property_id)
        if view.groupBy == property_id:
            view.groupBy = None
    _store(ctx, database, [entry for entry in entries_of(database) if key_of(entry) != property_id])
    ctx.view.dialog = None


def _add_option(ctx: Ctx, database_id: str, property_id: str, name: str) -> None:
    with _editing(ctx, database_id, property_id) as (prop, entry):
        options = as_list(entry.get("options"))
        if name not in prop.names:
            as_objects = any(isinstance(option, dict) for option in options)
            entry["options"] = [
                *options,
                {"id": ctx.uuid(), "name": name, "color": "gray"} if as_objects else name,
            ]


@site.action
def add_option(ctx: Ctx, database_id: str, property_id: str) -> None:
    _add_option(
        ctx, database_id, property_id, ctx.form.text("option", required="Enter a name for the option.")
    )
    ctx.view.menu = f"property/{property_id}"


@site.action
def enter_value(ctx: Ctx, row_id: str, property_id: str) -> None:
    """Pick the option or person whose name was typed in a cell. An option that does not exist is created."""
    cell, typed = Cell(ctx, row_id, property_id), ctx.form.text("find", required="Type a name.")
    name = next((each for each in cell.prop.names if each.casefold() == typed.casefold()), None)
    if name is None and cell.prop.has_options:
        _add_option(ctx, cell.database.id, property_id, name := typed)
    name = name or next((each for each in cell.prop.names if typed.casefold() in each.casefold()), None)
    if name is None:
        raise Invalid("Nobody in this workspace has that name. Choose from the list.", "find")
    if name not in cell.prop.parts(cell.row):
        pick_value(ctx, row_id, property_id, name)
    ctx.view.typed = None


def _replace_option(ctx: Ctx, database_id: str, property_id: str, old: str, new: str) -> None:
    """Rename an option in its property, its rows and its filters. With an empty `new`, delete it."""

    def replaced(value: Any, prop: Property) -> Any:
        if isinstance(value, list):
            return [part for part in (replaced(each, prop) for each in value) if part != ""]
        if old not in prop.read(value):
            return value
        if isinstance(value, dict):
            return value | {"name": new} if new else ""
        if new and text_of(value) != old and text_of(value) in prop.choices:
            return value
        return ", ".join(filter(None, (new if part == old else part for part in prop.read(value))))

    with _editing(ctx, database_id, property_id) as (prop, entry):
        entry["options"] = replaced(as_list(entry.get("options")), prop)
        for row in _rows(ctx, database_id):
            if old in prop.parts(row):
                row.properties[prop.key_in(row)] = replaced(prop.stored(row), prop)
        for view in ctx.state.pages[database_id].views:
            for rule in view.filters:
                if rule.propertyId == property_id:
                    rule.value = replaced(rule.value, prop)


@site.action
def rename_option(ctx: Ctx, database_id: str, property_id: str, name: str) -> None:
    new = ctx.value.strip()
    if new == name:
        return
    if not new or new in find_property(ctx.state, database_id, property_id).names:
        raise Invalid("Give the option a name that no other option has.")
    _replace_option(ctx, database_id, property_id, name, new)


@site.action
def delete_option(ctx: Ctx, database_id: str, property_id: str, name: str) -> None:
    _replace_option(ctx, database_id, property_id, name, "")
