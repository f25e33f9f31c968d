"""What the four modules share: the rail, typed addresses and the user's formats."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import datetime

from cuakit.apps.groupware.folders import id_of, key_of, route_of
from cuakit.apps.groupware.state import MODULES, site
from cuakit.apps.web import Ctx, Invalid, Record, Redirect, fmt, is_email

_DATES = {"MM/dd/yyyy": "%m/%d/%Y", "dd/MM/yyyy": "%d/%m/%Y", "yyyy-MM-dd": "%Y-%m-%d"}


@site.page("/", "/mail")
def home(ctx: Ctx) -> Redirect:
    return Redirect("/mail/inbox")


def follow_route(ctx: Ctx, spelling: str | None = None) -> None:
    """Keeps the stored module and folder with the screen, after Back too. The start page stores nothing."""
    previous, ctx.memory["path"] = ctx.memory.get("path", ctx.path), ctx.path
    if previous == ctx.path:
        return
    ctx.state.selectedModule = next((name for name in MODULES if name in ctx.path.split("/")[:2]), "mail")
    if spelling is not None and key_of(spelling) != key_of(ctx.state.selectedFolderId):
        ctx.state.update(selectedFolderId=id_of(ctx, spelling), selectedMessageId=None, searchQuery="")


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
def remove(ctx: Ctx, kind: str, record_id: str) -> None:
    ctx.state[kind].remove(ctx.state[kind].find(record_id))
    ctx.view.dialog = ctx.view.record = None
    ctx.toast(f"{kind.removesuffix('s').title()} deleted.")


def split_list(text: str) -> list[str]:
    return [part.strip() for part in re.findall(r'(?:"[^"]*"|[^,;])+', text) if part.strip()]


def emails_of(contact: Record) -> list[str]:
    return [entry.address for entry in contact.emailAddresses] or split_list(contact.email)


def typed_addresses(ctx: Ctx, field: str, known: Iterable[str] = ()) -> list[str]:
    """Addresses, where a contact's full name stands for theirs. Those in `known` pass as they are."""
    book = {c.displayName.casefold(): address for c in ctx.state.contacts for address in emails_of(c)[:1]}
    found = []
    for part in split_list(ctx.form.text(field)):
        address = book.get(part.casefold(), part.rpartition("<")[2].removesuffix(">").strip())
        if part not in known and not is_email(address):
            raise Invalid(f"“{part}” is not an email address.", field)
        found.append(part if part in known else address)
    return list(dict.fromkeys(found))


def clock(settings: Record, moment: datetime) -> str:
    return fmt(moment, "%H:%M" if settings.timeFormat == "24h" else "%-I:%M %p")


def short_date(settings: Record, moment: datetime) -> str:
    return fmt(moment, _DATES[settings.dateFormat])


site.helpers.update(clock=clock, short_date=short_date, emails_of=emails_of)
