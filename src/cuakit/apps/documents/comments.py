"""Comments and their replies."""

from __future__ import annotations

from cuakit.apps.base import Ctx
from cuakit.apps.documents.state import site


@site.action
def start_comment(ctx: Ctx) -> None:
    ctx.state.ui.sidebarOpen = True
    ctx.view.composing = (ctx.view.composing or 0) + 1


@site.action
def add_comment(ctx: Ctx, doc_id: str) -> None:
    ctx.state.comments.append(
        {
            "id": f"comment-{ctx.ms}",
            "docId": ctx.state.documents.find(doc_id).id,
            "userId": ctx.state.currentUser.id,
            "content": ctx.form.text("content", required="Write a comment first."),
            "resolved": False,
            "created": ctx.now,
            "quotedText": ctx.form.text("quote"),
            "replies": [],
        }
    )
    ctx.view.status, ctx.view.added = None, f"comment-{ctx.ms}"


@site.action
def reply(ctx: Ctx, comment_id: str) -> None:
    content = ctx.form.text(f"reply:{comment_id}", required="Write a reply first.")
    ctx.state.comments.find(comment_id).replies.append(
        {"id": f"reply-{ctx.ms}", "userId": ctx.state.currentUser.id, "content": content, "created": ctx.now}
    )


@site.action
def resolve(ctx: Ctx, comment_id: str) -> None:
    comment = ctx.state.comments.find(comment_id)
    comment.resolved = not comment.resolved


@site.action
def delete_comment(ctx: Ctx, comment_id: str) -> None:
    ctx.state.comments.remove(ctx.state.comments.find(comment_id))
    ctx.toast("Comment deleted.")
