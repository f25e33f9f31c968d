"""Comments and their replies."""

from __future__ import annotations

from cuakit.apps.documents.state import site
from cuakit.apps.web import Ctx, whole_number


@site.action
def start_comment(ctx: Ctx) -> None:
    ctx.state.ui.sidebarOpen = True
    ctx.view.composing = (ctx.view.composing or 0) + 1


@site.action
def keep_unsent(ctx: Ctx, key: str) -> None:
    """So that a half-written comment or reply is still there after Back or a reload."""
    ctx.memory[f"unsent:{key}"] = ctx.value


@site.action
def add_comment(ctx: Ctx, doc_id: str) -> None:
    comment = ctx.state.comments.append(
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
    # Upstream stores only the words. Where they occur earlier in the text too, this says how many times.
    comment.quoteNumber = whole_number(ctx.form.text("quoteNumber"))
    ctx.memory.pop(f"unsent:{doc_id}", None)
    ctx.view.status, ctx.view.added = None, comment.id


@site.action
def reply(ctx: Ctx, comment_id: str) -> None:
    content = ctx.form.text(f"reply:{comment_id}", required="Write a reply first.")
    ctx.state.comments.find(comment_id).replies.append(
        {"id": f"reply-{ctx.ms}", "userId": ctx.state.currentUser.id, "content": content, "created": ctx.now}
    )
    ctx.memory.pop(f"unsent:{comment_id}", None)


@site.action
def edit_remark(ctx: Ctx, comment_id: str, reply_id: str | None) -> None:
    comment = ctx.state.comments.find(comment_id)
    remark = comment if reply_id is None else comment.replies.find(reply_id)
    remark.content = ctx.form.text("edited", required="Write something, or delete it.").replace("\r\n", "\n")
    ctx.view.editing = None


@site.action
def delete_reply(ctx: Ctx, comment_id: str, reply_id: str) -> None:
    replies = ctx.state.comments.find(comment_id).replies
    replies.remove(replies.find(reply_id))
    ctx.toast("Reply deleted.")


@site.action
def resolve(ctx: Ctx, comment_id: str) -> None:
    comment = ctx.state.comments.find(comment_id)
    comment.resolved = not comment.resolved


@site.action
def delete_comment(ctx: Ctx, comment_id: str) -> None:
    comments = ctx.state.comments
    comment = comments.find(comment_id)
    ctx.memory["deleted comment"] = list(comments).index(comment), comment.raw()
    comments.remove(comment)
    ctx.toast("Comment deleted.", "Undo", "restore_comment")


@site.action
def restore_comment(ctx: Ctx) -> None:
    if "deleted comment" in ctx.memory:
        ctx.state.comments.insert(*ctx.memory.pop("deleted comment"))
