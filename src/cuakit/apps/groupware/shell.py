"""What the four modules share: the rail, categories, typed addresses and the user's formats."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import datetime

from cuakit.apps.base import Ctx, Invalid, Items, Record, Redirect, fmt, is_email
from cuakit.apps.groupware.folders import route_of
from cuakit.apps.groupware.state import site

_DATES = {"MM/dd/yyyy": "%m/%d/%Y", "dd/MM/yyyy": "%d/%m/%Y", "yyyy-MM-dd": "%Y-%m-%d"}


@site.page("/", "/mail")
def home(ctx: Ctx) -> Redirect:
    return Redirect("/mail/inbox")


@site.action
def open_module(ctx: Ctx, module: str) -> None:
    ctx.state.selectedModule = module
    ctx.go(route_of(ctx.state.selectedFolderId) if module == "mail" else f"/{module}")


@site.action
def fold_pane(ctx: Ctx) -> None:
    ctx.state.folderPaneCollapsed = not ctx.state.folderPaneCollapsed


@site.action
def mark(ctx: Ctx, kind: str, ids: list[str], **fields: object) -> None:
    for record_id in ids:
        ctx.state[kind].find(record_id).update(**fields)


@site.action
def categorize(ctx: Ctx, kind: str, ids: list[str], name: str, to: bool) -> None:
    for record_id in ids:
        names = ctx.state[kind].find(record_id).categories
        (names.add if to else names.remove)(name)


@site.action
def remove(ctx: Ctx, kind: str, record_id: str) -> None:
    ctx.state[kind].remove(ctx.state[kind].find(record_id))
    ctx.view.dialog = ctx.view.record = None
    ctx.toast(f"{kind.removesuffix('s').title()} deleted.")


def typed_categories(ctx: Ctx, held: Iterable[str] = ()) -> list[str]:
    """The ticked categories. Those already held keep their order, and stay if the form has no box for them."""
    offered = [category.displayName for category in ctx.state.categories]
    ticked, held = ctx.form.many("category"), list(held)
    kept = [name for name in held if name in ticked or name not in offered]
    return kept + [name for name in offered if name in ticked and name not in held]


def split_list(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;]", text) if part.strip()]


def emails_of(contact: Record) -> list[str]:
    return [entry.address for entry in contact.emailAddresses] or split_list(contact.email)


def typed_addresses(ctx: Ctx, field: str, known: Iterable[str] = ()) -> list[str]:
    """Addresses, where a contact's full name stands for theirs. Those in `known` pass as they are."""
    book = {c.displayName.casefold(): address for c in ctx.state.contacts for address in emails_of(c)[:1]}
    found = []
    for part in split_list(ctx.form.text(field)):
        address = book.get(part.casefold(), part.rpartition("<")[2].removesuffix(">"))
        if part not in known and not is_email(address):
            raise Invalid(f"“{part}” is not an email address.", field)
        found.append(part if part in known else address)
    return list(dict.fromkeys(found))


def category_color(categories: Items, name: str) -> str:
    return next((str(category.color) for category in categories if category.displayName == name), "#7a8590")


def clock(settings: Record, moment: datetime) -> str:
    return fmt(moment, "%H:%M" if settings.timeFormat == "24h" else "%-I:%M %p")


def short_date(settings: Record, moment: datetime) -> str:
    return fmt(moment, _DATES[settings.dateFormat])


site.helpers.update(category_color=category_color, clock=clock, short_date=short_date, emails_of=emails_of)
site.helpers["all_in"] = lambda name, records: all(name in record.categories for record in records)
