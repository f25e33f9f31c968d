"""What can be done to posts and their comments."""

from __future__ import annotations

from typing import Any

from cuakit.apps.photo_feed.state import is_first_account, is_saved, my_id, site, unsent
from cuakit.apps.web import Ctx, Invalid, Record

_TEXTS = ("caption", "location", "altText")


def _own(ctx: Ctx, record: Record) -> Record:
    if record.userId != my_id(ctx):
        raise Invalid("You can only change what you posted.")
    return record


@site.action
def like(ctx: Ctx, post: str, comment: str | None = None, undo: bool = True) -> None:
    """A double click on a picture likes it, and never takes the like back."""
    target = ctx.state.posts.find(post)
    likes = (target.comments.find(comment) if comment else target).likes
    (likes.toggle if undo else likes.add)(my_id(ctx))


@site.action
def save(ctx: Ctx, post: str) -> None:
    record = ctx.state.posts.find(post)
    saving = not is_saved(ctx, record)
    (record.saved.add if saving else record.saved.remove)(my_id(ctx))
    if is_first_account(ctx):
        ctx.state.savedPostIds.toggle(post)
    ctx.toast("Saved." if saving else "Removed from saved.")


@site.action
def add_comment(ctx: Ctx, post: str, parent: str | None = None) -> None:
    comments = ctx.state.posts.find(post).comments
    comment = {
        "id": f"c_{ctx.ms}",
        "userId": my_id(ctx),
        "text": ctx.form.text("text", required="Write a comment first."),
        "created": ctx.now,
        "likes": [],
        "isReply": parent is not None,
        "replyToId": parent,
    }
    if parent is None:
        comments.append(comment)
    else:
        comments.insert(comments.raw().index(comments.find(parent).raw()) + 1, comment)
    unsent.forget(ctx, f"comment:{post}:{parent or ''}")
    ctx.view.reply = None


@site.action
def delete_comment(ctx: Ctx, post: str, comment: str) -> None:
    comments = ctx.state.posts.find(post).comments
    comments.remove(_own(ctx, comments.find(comment)))
    ctx.toast("Comment deleted.")


@site.action
def upload_photo(ctx: Ctx) -> None:
    for file in ctx.files[:1]:
        ctx.view.photo = ctx.upload(file)


def chosen_photo(ctx: Ctx) -> str:
    address: str = (ctx.view.photo or "").strip()
    if not address:
        raise Invalid("Choose a photo.", "photo")
    return address


@site.action
def create_post(ctx: Ctx) -> None:
    post: dict[str, Any] = {
        "id": f"post_{ctx.ms}",
        "userId": my_id(ctx),
        "images": [chosen_photo(ctx)],
        "caption": ctx.form.text("caption"),
        "location": ctx.form.text("location"),
        "created": ctx.now,
        **{name: [] for name in ("taggedUsers", "likes", "comments", "saved")},
    }
    optional = {"altText": ctx.form.text("altText"), "hideLikes": ctx.form.flag("hideLikes")}
    ctx.state.posts.insert(0, post | {name: value for name, value in optional.items() if value})
    ctx.view.dialog = ctx.view.photo = None
    unsent.forget(ctx, *_TEXTS)
    ctx.toast("Your post has been shared.")


@site.action
def edit_post(ctx: Ctx, post: str) -> None:
    _own(ctx, ctx.state.posts.find(post)).update(
        **{name: ctx.form.text(name) for name in _TEXTS}, hideLikes=ctx.form.flag("hideLikes")
    )
    ctx.view.dialog = None


@site.action
def delete_post(ctx: Ctx, post: str) -> None:
    ctx.state.posts.remove(_own(ctx, ctx.state.posts.find(post)))
    ctx.state.savedPostIds.remove(post)
    ctx.view.dialog = None
    ctx.toast("Post deleted.")


@site.action
def link_copied(ctx: Ctx) -> None:
    ctx.toast("Link copied.")
