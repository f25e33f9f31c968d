"""The documents routes."""

from __future__ import annotations

from collections.abc import Callable

from cuakit.apps.documents.starters import STARTERS
from cuakit.apps.documents.state import MARGINS, PAPERS, site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, matches

PAGE_SIZE = 60
SORTS = {"updated": "Last modified", "created": "Date created", "title": "Title"}
SCOPES: dict[str, Callable[[Record, str], bool]] = {
    "Owned by anyone": lambda doc, me: True,
    "Owned by me": lambda doc, me: doc.ownerId == me,
    "Not owned by me": lambda doc, me: doc.ownerId != me,
    "Starred": lambda doc, me: doc.starred,
}


def _close_document(ctx: Ctx) -> None:
    """Only coming back from a document writes: a task may start on the list with one marked as open."""
    if ctx.memory.pop("opened", False):
        ctx.state.ui.update(currentDocId=None, shareDialogOpen=False, findReplaceOpen=False)


@site.page("/", visit=_close_document)
def home(ctx: Ctx) -> Screen:
    state, sort, scope = ctx.state, ctx.view.sort or "updated", ctx.view.scope or next(iter(SCOPES))
    found = [
        doc
        for doc in state.documents
        if matches(state.ui.searchQuery, doc.title) and SCOPES[scope](doc, state.currentUser.id)
    ]
    found.sort(
        key=lambda doc: doc.title.casefold() if sort == "title" else doc[sort], reverse=sort != "title"
    )
    shown = found[: PAGE_SIZE * (ctx.view.pages or 1)]
    return Screen("home.html", "", docs=shown, total=len(found), sort=sort, scope=scope)


def _open_document(ctx: Ctx, doc_id: str) -> None:
    ctx.state.ui.currentDocId = doc_id
    ctx.memory["opened"] = True


def _paper_style(setup: Record, zoom: float) -> str:
    width, height = sorted(PAPERS[setup.pageSize], reverse=setup.orientation == "landscape")
    scale = min(max(zoom, 25), 400) / 100
    return f"--width:{width}px;--height:{height}px;--margin:{MARGINS[setup.margins]}px;zoom:{scale}"


@site.page("/document/<doc_id>", visit=_open_document)
def document(ctx: Ctx, doc_id: str) -> Screen | Redirect:
    doc = ctx.state.documents.get(doc_id)
    if doc is None:
        return Redirect("/")
    return Screen(
        "history.html" if ctx.view.history else "editor.html",
        doc.title,
        doc=doc,
        comments=[comment for comment in ctx.state.comments if comment.docId == doc_id],
        paper=_paper_style(doc.pageSetup, ctx.state.ui.zoom),
        locked=ctx.state.ui.viewMode != "editing",
    )


site.helpers.update(SORTS=SORTS, SCOPES=SCOPES, STARTERS=STARTERS)
