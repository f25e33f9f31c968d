"""The timeline."""

from __future__ import annotations

from cuakit.apps.messenger.drafts import forget_unsent
from cuakit.apps.messenger.state import site
from cuakit.apps.web import Ctx, Invalid

_MAX_IMAGES = 9


def _photos(ctx: Ctx) -> list[str]:
    chosen = (ctx.view.photo or "").strip()
    return [*(ctx.view.photos or ()), *filter(None, [chosen])][:_MAX_IMAGES]


@site.action
def keep_photo(ctx: Ctx) -> None:
    ctx.view.photos, ctx.view.photo = _photos(ctx), None


@site.action
def post_moment(ctx: Ctx) -> None:
    content, images = ctx.form.text("content"), _photos(ctx)
    if not (content or images):
        raise Invalid("Write something, or choose a photo.", "content")
    moment = {"postId": str(ctx.ms), "userId": ctx.state.user.userId, "content": content, "images": images}
    ctx.state.moments.insert(
        0, moment | {"timestamp": ctx.now, "likes": [], "location": ctx.form.text("location"), "comments": []}
    )
    forget_unsent(ctx, "moment")
    ctx.view.dialog = None


@site.action
def delete_moment(ctx: Ctx, moment: str) -> None:
    ctx.state.moments.remove(ctx.state.moments.find(moment))
    ctx.view.dialog = None


@site.action
def like_moment(ctx: Ctx, moment: str) -> None:
    ctx.state.moments.find(moment).likes.toggle(ctx.state.user.userId)


@site.action
def comment_on(ctx: Ctx, moment: str, to: str | None) -> None:
    content = ctx.form.text("comment", required="Write a comment first.")
    comment = {
        "commentId": str(ctx.ms),
        "userId": ctx.state.user.userId,
        "content": content,
        "timestamp": ctx.now,
    }
    ctx.state.moments.find(moment).comments.append(comment | ({"replyTo": to} if to else {}))
    ctx.view.commenting = None
    forget_unsent(ctx, f"comment:{moment}")


@site.action
def delete_comment(ctx: Ctx, moment: str, comment: str) -> None:
    comments = ctx.state.moments.find(moment).comments
    comments.remove(comments.find(comment))
