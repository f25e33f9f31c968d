"""A document's saved versions."""

from __future__ import annotations

from cuakit.apps.documents.state import BACKUP, revising, site
from cuakit.apps.web import Ctx, Record, tint

VERSIONS_KEPT = 30


def _keep_version(ctx: Ctx, doc: Record, label: str) -> None:
    author = ctx.state.currentUser.name
    version = {"id": f"v-{ctx.ms}", "label": label, "timestamp": ctx.now, "author": author}
    doc.versions.insert(0, version | {"color": tint(author), "content": doc.content})
    oldest = doc.versions[VERSIONS_KEPT:]
    doc.versions.remove_where(lambda kept: kept in oldest)


@site.action
def open_history(ctx: Ctx) -> None:
    """It takes the place of the editor, and so of the editor's panels."""
    ctx.state.ui.update(sidebarOpen=False, findReplaceOpen=False, outlineOpen=False)
    ctx.view.history = True


@site.action
def name_version(ctx: Ctx, doc_id: str, version_id: str | None = None) -> None:
    doc = ctx.state.documents.find(doc_id)
    label = ctx.form.text("label", required="Enter a name for this version.")
    if version_id is None:
        _keep_version(ctx, doc, label)
    else:
        doc.versions.find(version_id).label = label
    ctx.view.dialog = None
    ctx.toast(f"Version “{label}” saved.")


@site.action
def delete_version(ctx: Ctx, doc_id: str, version_id: str) -> None:
    versions = ctx.state.documents.find(doc_id).versions
    versions.remove(versions.find(version_id))
    ctx.view.dialog = ctx.view.version = None
    ctx.toast("Version deleted.")


@site.action
def restore_version(ctx: Ctx, doc_id: str, version_id: str) -> None:
    with revising(ctx, doc_id) as doc:
        content = doc.versions.find(version_id).content
        _keep_version(ctx, doc, BACKUP)
        doc.content = content
    ctx.view.dialog = ctx.view.history = ctx.view.version = None
    ctx.toast("Version restored.")
