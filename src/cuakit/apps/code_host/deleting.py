"""Deleting one of a repository's records, together with what refers to it."""

from __future__ import annotations

from cuakit.apps.code_host.common import close_dialog
from cuakit.apps.code_host.references import STOCK_LABELS, rename_references
from cuakit.apps.code_host.state import site
from cuakit.apps.web import Ctx

NOUNS = {
    "issues": "issue",
    "labels": "label",
    "milestones": "milestone",
    "wiki": "page",
    "discussions": "discussion",
    "releases": "release",
}
# By collection: the field of an issue that refers to its records, and the field that holds their names.
_REFERRED_TO = {"labels": ("labels", "name"), "milestones": ("milestone", "title")}


@site.action
def delete_record(ctx: Ctx, key: str, record_id: str, then: str | None = None) -> None:
    """Delete a record, and open the route `then` if one is given."""
    record = ctx.state[key].find(record_id)
    if key in _REFERRED_TO:
        field, name = _REFERRED_TO[key]
        # Issues may have had a built-in label before it was stored, and it is still offered afterwards.
        stays = (
            key == "labels" and record.name in STOCK_LABELS and not site.baseline(ctx).labels.get(record_id)
        )
        for reference in [record.id] if stays else [record.id, record[name]]:
            rename_references(ctx.state, record.repoId, field, reference, None)
    if key == "issues":
        about = (record.repoId, record.number)
        ctx.state.notifications.remove_where(lambda each: (each.repoId, each.issueNumber) == about)
    ctx.state[key].remove(record)
    close_dialog(ctx, f"{NOUNS[key].capitalize()} deleted.")
    if then:
        ctx.go(then)


site.helpers["NOUNS"] = NOUNS
