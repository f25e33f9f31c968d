"""Whole documents, and how the app shows them."""

from __future__ import annotations

from cuakit.apps.documents.starters import STARTERS
from cuakit.apps.documents.state import FOLDERS, UNTITLED, ZOOMS, revising, site
from cuakit.apps.web import Ctx, url


def _add(ctx: Ctx, title: str, content: str) -> None:
    doc_id = f"doc-{ctx.ms}"
    ctx.state.documents[doc_id] = {
        "id": doc_id,
        "title": title,
        "content": content,
        "ownerId": ctx.state.currentUser.id,
        "starred": False,
        "created": ctx.now,
        "updated": ctx.now,
        "sharedWith": [],
        "linkSharing": {"enabled": False, "permission": "viewer"},
    }
    ctx.go(url("/document", doc_id))


@site.action
def create(ctx: Ctx, starter: str) -> None:
    _add(ctx, *STARTERS[starter])


@site.action
def duplicate(ctx: Ctx, doc_id: str) -> None:
    doc = ctx.state.documents.find(doc_id)
    _add(ctx, f"Copy of {doc.title}", doc.content)
    ctx.toast("Copy created.")


@site.action
def rename(ctx: Ctx, doc_id: str) -> None:
    with revising(ctx, doc_id) as doc:
        doc.title = ctx.form.text("title") or UNTITLED
    ctx.view.dialog = None


@site.action
def star(ctx: Ctx, doc_id: str) -> None:
    doc = ctx.state.documents.find(doc_id)
    doc.starred = not doc.starred


@site.action
def move(ctx: Ctx, doc_id: str) -> None:
    with revising(ctx, doc_id) as doc:
        doc.folder = ctx.form.choice("folder", FOLDERS)
    ctx.view.dialog = None
    ctx.toast(f"Moved to {doc.folder}.")


@site.action
def delete(ctx: Ctx, doc_id: str) -> None:
    ctx.toast(f"“{ctx.state.documents.find(doc_id).title}” deleted.")
    ctx.state.documents.remove(doc_id)
    ctx.state.comments.remove_where(lambda comment: comment.docId == doc_id)
    ctx.view.dialog = None
    ctx.go("/")


@site.action
def set_ui(ctx: Ctx, **values: str | bool) -> None:
    ctx.state.ui.update(**values)


@site.action
def search(ctx: Ctx) -> None:
    ctx.state.ui.searchQuery = ctx.value


@site.action
def zoom(ctx: Ctx) -> None:
    ctx.state.ui.zoom = ctx.form.choice("zoom", ZOOMS)
