"""Making and changing pins, and reacting to them."""

from __future__ import annotations

from cuakit.apps.pinboard.boards import put_on, take_off
from cuakit.apps.pinboard.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, url

_NO_LINK = "https://example.com"


def _tags(ctx: Ctx) -> list[str]:
    return [tag.strip() for tag in ctx.form.text("tags").split(",") if tag.strip()]


@site.action
def upload_photo(ctx: Ctx) -> None:
    for file in ctx.files[:1]:
        ctx.view.photo = ctx.upload(file)
        ctx.view.upload = {
            "url": ctx.view.photo,
            "name": file.name,
            "type": file.content_type,
            "size": len(file.data),
        }


@site.action
def create_pin(ctx: Ctx) -> None:
    form, image, upload = ctx.form, (ctx.view.photo or "").strip(), ctx.view.upload or {}
    if not image:
        raise Invalid("A Pin needs a picture.", "photo")
    pin = ctx.state.pins.insert(
        0,
        {
            "id": ctx.token(9),
            "userId": ctx.state.currentUser.id,
            "title": form.text("title", required="Add a title."),
            "description": form.text("description"),
            "image": image,
            "imageWidth": 400,
            "imageHeight": 500,
            "url": form.text("url") or _NO_LINK,
            "boardId": None,
            "sectionId": None,
            "altText": form.text("altText"),
            "tags": _tags(ctx),
            **dict.fromkeys(("likes", "commentCount", "saves"), 0),
            "likedBy": [],
            "createdAt": ctx.now,
            "sourceFile": upload if upload.get("url") == image else None,
        },
    )
    if board := ctx.state.boards.get(form.exact("board")):
        put_on(ctx, board, pin)
    unsent.forget(ctx, "title", "description", "url", "tags", "altText")
    ctx.toast("Your Pin has been published.")
    ctx.go(url("/pin", pin.id))


@site.action
def edit_pin(ctx: Ctx, pin: str) -> None:
    title = ctx.form.text("title", required="Add a title.")
    texts = {name: ctx.form.text(name) for name in ("description", "url", "altText")}
    ctx.state.pins.find(pin).update(title=title, tags=_tags(ctx), **texts)
    ctx.view.dialog = None


@site.action
def delete_pin(ctx: Ctx, pin: str) -> None:
    ctx.state.pins.remove(ctx.state.pins.find(pin))
    ctx.state.comments.remove_where(lambda comment: comment.pinId == pin)
    for board in ctx.state.boards:
        take_off(board, pin)
        if board.coverPinId == pin:
            board.coverPinId = None
    ctx.toast("Pin deleted.")


@site.action
def like(ctx: Ctx, kind: str, record_id: str) -> None:
    record, me = ctx.state[kind].find(record_id), ctx.state.currentUser.id
    record.likedBy.toggle(me)
    record.likes = max(0, record.likes + (1 if me in record.likedBy else -1))


@site.action
def add_comment(ctx: Ctx, pin: str) -> None:
    text = ctx.form.text("comment", required="Write a comment first.")
    comment = {"id": ctx.token(9), "pinId": pin, "userId": ctx.state.currentUser.id, "text": text}
    ctx.state.comments.append(comment | {"likes": 0, "likedBy": [], "createdAt": ctx.now})
    ctx.state.pins.find(pin).commentCount += 1
    unsent.forget(ctx, f"comment:{pin}")


@site.action
def delete_comment(ctx: Ctx, comment: str) -> None:
    record = ctx.state.comments.find(comment)
    pin = ctx.state.pins.find(record.pinId)
    ctx.state.comments.remove(record)
    pin.commentCount = max(0, pin.commentCount - 1)


@site.action
def link_copied(ctx: Ctx) -> None:
    ctx.toast("Link copied.")
