"""The mail routes."""

from __future__ import annotations

from typing import Any

from cuakit.apps.mail import compose, mailbox
from cuakit.apps.mail.state import BOXES, CATEGORIES, site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, url, whole_number

PAGE_SIZE = 50


def _screen(ctx: Ctx, template: str, title: str, **variables: Any) -> Screen:
    def unread(emails: list[Record]) -> int:
        return sum(not email.read for email in emails)

    counts = {box: unread(mailbox.in_box(ctx, box)) for box in ("inbox", "spam")}
    counts |= {box: len(mailbox.in_box(ctx, box)) for box in ("drafts", "scheduled")}
    label_counts = {label.id: unread(mailbox.with_label(ctx, label.id)) for label in ctx.state.labels}
    return Screen(template, title, counts=counts, label_counts=label_counts, **variables)


def _listing(ctx: Ctx, title: str, emails: list[Record], **variables: Any) -> Screen:
    threads = mailbox.threads(emails)
    last_page = max(0, len(threads) - 1) // PAGE_SIZE
    page = min(whole_number(ctx.query.get("page")), last_page)
    shown = threads[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]
    picked = [thread for thread in shown if thread.id in (ctx.view.picked or ())]

    def link(to: int) -> str | None:
        return url(ctx.path, q=ctx.query.get("q"), tab=ctx.query.get("tab"), page=to or None)

    return _screen(
        ctx,
        "list.html",
        title,
        heading=title,
        threads=shown,
        picked=picked,
        picked_emails=[email for thread in picked for email in thread.emails],
        draft_ids={draft.id for draft in mailbox.in_box(ctx, "drafts")},
        first=page * PAGE_SIZE,
        total=len(threads),
        newer=link(page - 1) if page else None,
        older=link(page + 1) if page < last_page else None,
        **variables,
    )


@site.page("/")
def home(ctx: Ctx) -> Redirect:
    return Redirect("/inbox")


@site.page("/inbox")
def inbox(ctx: Ctx) -> Screen:
    shown = ctx.state.settings.categoryTabs
    tabs: dict[str, list[Record]] = {name: [] for name in CATEGORIES if name == "primary" or shown[name]}
    for email in mailbox.in_box(ctx, "inbox"):
        tabs.get(email.category, tabs["primary"]).append(email)
    tab = ctx.query.get("tab", "")
    tab = tab if tab in tabs else "primary"
    return _listing(ctx, "Inbox", tabs[tab], tabs=tabs, tab=tab)


@site.page("/scheduled")
def scheduled(ctx: Ctx) -> Screen:
    return _listing(ctx, "Scheduled", mailbox.in_box(ctx, "scheduled"))


@site.page("/<box>")
def folder(ctx: Ctx, box: str) -> Screen | Redirect:
    return _listing(ctx, BOXES[box][0], mailbox.in_box(ctx, box)) if box in BOXES else Redirect("/inbox")


@site.page("/label/<label_id>")
def labelled(ctx: Ctx, label_id: str) -> Screen | Redirect:
    label = ctx.state.labels.get(label_id)
    return _listing(ctx, label.name, mailbox.with_label(ctx, label_id)) if label else Redirect("/inbox")


@site.page("/search")
def results(ctx: Ctx) -> Screen:
    return _listing(ctx, "Search results", mailbox.search(ctx, ctx.query.get("q", "")))


def _read_thread(ctx: Ctx, thread: str) -> None:
    for email in mailbox.in_thread(ctx, thread):
        email.read = True
    window = ctx.view.compose
    if window is None or window.inline:
        ctx.view.compose = None
        for draft in mailbox.drafts_in(ctx, thread)[:1]:
            compose.open_draft(ctx, draft.id, inline=True)


@site.page("/email/<thread>", visit=_read_thread)
def conversation(ctx: Ctx, thread: str) -> Screen | Redirect:
    emails = mailbox.in_thread(ctx, thread)
    if not emails:
        return Redirect(ctx.view.back or "/inbox")
    deleted = [email for email in emails if email.folder == "trash"]
    kept = [email for email in emails if email.folder != "trash"]
    in_trash = bool(deleted) and (ctx.query.get("in") == "trash" or not kept)
    shown, elsewhere = (deleted, kept) if in_trash else (kept, deleted)
    return _screen(
        ctx,
        "thread.html",
        shown[0].subject,
        thread=thread,
        emails=shown,
        drafts=mailbox.drafts_in(ctx, thread),
        in_trash=in_trash,
        elsewhere=len(elsewhere),
    )


@site.page("/settings")
def settings(ctx: Ctx) -> Screen:
    return _screen(ctx, "settings.html", "Settings")


@site.action
def open_thread(ctx: Ctx, thread: str, in_trash: bool = False) -> None:
    ctx.view.back = ctx.route
    ctx.go(url("/email", thread, **{"in": "trash" if in_trash else None}))


@site.action
def search(ctx: Ctx) -> None:
    """The search box, and the options form, which spells its fields as operators."""
    form = ctx.form
    terms = [f'{name}:"{form.text(name)}"' for name in ("from", "to", "subject") if form.text(name)]
    query = " ".join([*terms, *form.many("filter"), form.text("q")]).strip()
    ctx.view.picked = None
    ctx.go(url("/search", q=query) if query else "/inbox")
