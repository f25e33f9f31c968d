"""Comments on issues, and the notifications that tell of them."""

from __future__ import annotations

from collections.abc import Iterable

from cuakit.apps.issue_tracker.queries import find_issue, issue_route
from cuakit.apps.issue_tracker.state import site
from cuakit.apps.web import Ctx, Page, Record, UnsentText, paginate

_unsent = UnsentText(site)


def newest_first(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: record.createdAt)[::-1]


def comments_of(ctx: Ctx, issue: Record) -> Page[Record]:
    own = (comment for comment in ctx.state.comments if comment.issueId == issue.id)
    return paginate(ctx, newest_first(own), 10, "comments")


@site.action
def add_comment(ctx: Ctx, issue_id: str) -> None:
    content = ctx.form.text("comment", required="Write a comment first.")
    said = {"userId": ctx.state.currentUser.id, "content": content, "createdAt": ctx.now}
    ctx.state.comments.append({"id": ctx.uuid(), "issueId": ctx.state.issues.find(issue_id).id, **said})
    _unsent.forget(ctx, issue_id)
    if "comments" in ctx.query:
        ctx.go(issue_route(ctx, ctx.state.issues.find(issue_id)))


@site.action
def edit_comment(ctx: Ctx, comment_id: str) -> None:
    comment = ctx.state.comments.find(comment_id)
    ctx.form.text("content", required="A comment cannot be empty.")
    comment.content = ctx.form.edited_text("content", comment.content)
    ctx.view.editing = None


@site.action
def delete_comment(ctx: Ctx, comment_id: str) -> None:
    ctx.state.comments.remove(ctx.state.comments.find(comment_id))
    ctx.toast("Comment deleted.")


def notifications(state: Record) -> list[Record]:
    """Return the unread ones first, each group with its newest first."""
    return sorted(newest_first(state.notifications), key=lambda notification: notification.read)


@site.action
def open_notification(ctx: Ctx, notification_id: str) -> None:
    notification = ctx.state.notifications.find(notification_id)
    notification.read = True
    if issue := find_issue(ctx.state, notification.issueId):
        ctx.go(issue_route(ctx, issue))


@site.action
def mark_read(ctx: Ctx, notification_id: str, read: bool) -> None:
    ctx.state.notifications.find(notification_id).read = read


@site.action
def mark_all_read(ctx: Ctx) -> None:
    for notification in ctx.state.notifications:
        notification.read = True


site.helpers.update(comments_of=comments_of, notifications=notifications)
