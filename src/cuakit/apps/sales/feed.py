"""The company feed: posts, comments, likes and following people."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cuakit.apps.sales.state import site, user_choices
from cuakit.apps.web import Ctx, Page, Record, Screen, UnsentText, matches, paginate

COMMENTS_SHOWN = 5
_unsent = UnsentText(site)


def page_of(ctx: Ctx, posts: Iterable[Record]) -> Page[Record]:
    return paginate(ctx, sorted(posts, key=lambda post: post.createdDate)[::-1], 8)


@site.page("/chatter")
def feed(ctx: Ctx) -> Screen:
    state, query = ctx.state, ctx.query
    people = {user_id: name for user_id, name in user_choices(state).items() if user_id != state.user.userId}
    authors = {"following": set(state.following), "mine": {state.user.userId}}.get(query.get("by", ""))
    posts = (
        post
        for post in state.chatterPosts
        if (authors is None or post.userId in authors) and matches(query.get("q", ""), post.content)
    )
    shown = paginate(ctx, list(people.items()), 12, "people_page")
    return Screen("feed.html", "Feed", posts=page_of(ctx, posts), people=shown)


def _said(ctx: Ctx, key: str) -> dict[str, Any]:
    content = ctx.form.text(key, required="Write something first.")
    _unsent.forget(ctx, key)
    return {
        "userId": ctx.state.user.userId,
        "content": content,
        "createdDate": ctx.now,
        "likeCount": 0,
        "likes": [],
    }


@site.action
def add_post(ctx: Ctx, kind: str = "", record_id: str = "") -> None:
    about = {"relatedToType": kind, "relatedToId": record_id} if record_id else {}
    said = _said(ctx, f"post{record_id}")
    ctx.state.chatterPosts.append(
        {"postId": f"post-{ctx.ms}", **said, "commentCount": 0, "comments": [], **about}
    )
    ctx.toast("Posted.")
    ctx.go(ctx.here(q=None, by=None))


@site.action
def add_comment(ctx: Ctx, post_id: str) -> None:
    post = ctx.state.chatterPosts.find(post_id)
    post.comments.append({"commentId": f"comment-{ctx.ms}", **_said(ctx, f"comment{post_id}")})
    post.commentCount += 1


@site.action
def like(ctx: Ctx, post_id: str, comment_id: str | None = None) -> None:
    post, me = ctx.state.chatterPosts.find(post_id), ctx.state.user.userId
    said = post.comments.find(comment_id) if comment_id else post
    said.likeCount = max(0, said.likeCount + (-1 if me in said.likes else 1))
    said.likes.toggle(me)


@site.action
def delete_said(ctx: Ctx, post_id: str, comment_id: str | None = None) -> None:
    post = ctx.state.chatterPosts.find(post_id)
    if comment_id:
        post.comments.remove(post.comments.find(comment_id))
        post.commentCount = max(0, post.commentCount - 1)
    else:
        ctx.state.chatterPosts.remove(post)
    ctx.toast("Comment deleted." if comment_id else "Post deleted.")


@site.action
def follow(ctx: Ctx, user_id: str) -> None:
    ctx.state.following.toggle(user_id)


site.helpers.update(COMMENTS_SHOWN=COMMENTS_SHOWN)
