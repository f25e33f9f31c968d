"""The feed, explore, reels, post and profile screens, and the panels that open over any of them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from cuakit.apps.photo_feed.state import is_saved, my_chats, my_id, my_notifications, site, unread, user
from cuakit.apps.web import Ctx, Record, Redirect, Screen, matches, url

_FEED_PAGE, _GRID_PAGE = 12, 48
_NOTICES = {
    "like": "liked your photo.",
    "comment": "commented on your photo.",
    "follow": "started following you.",
    "mention": "mentioned you.",
    "like_comment": "liked your comment.",
}


def images(post: Record) -> list[str]:
    return list(post.images) or [post.image]


def profile_url(person: Record) -> str:
    return url("/profile", person.username or person.id)


site.helpers.update(images=images, profile_url=profile_url, NOTICES=_NOTICES)


def newest(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: record.created, reverse=True)


def story_reel(ctx: Ctx) -> list[Record]:
    """Every story in viewing order: person by person, and each person's oldest first."""
    owners = list(dict.fromkeys(story.userId for story in ctx.state.stories))
    return sorted(ctx.state.stories, key=lambda story: (owners.index(story.userId), story.created))


def screen(ctx: Ctx, template: str, title: str, **variables: Any) -> Screen:
    state, query = ctx.state, (ctx.view.query or "").strip()
    if ctx.view.panel == "search":
        variables["found_people"] = [p for p in state.users if matches(query.lstrip("@"), p.username, p.name)]
        variables["found_posts"] = [
            p for p in newest(state.posts) if query and matches(query, p.caption, p.location)
        ]
    return Screen(
        template,
        title,
        me=user(ctx, my_id(ctx)),
        reel=story_reel(ctx),
        unread_chats=sum(unread(ctx, chat) > 0 for chat in my_chats(ctx)),
        unread_notices=sum(not notice.read for notice in my_notifications(ctx)),
        **variables,
    )


def _page(ctx: Ctx, posts: list[Record], size: int) -> dict[str, Any]:
    shown = size * (1 + (ctx.view.more or 0))
    return {"posts": posts[:shown], "has_more": len(posts) > shown}


@site.page("/")
def feed(ctx: Ctx) -> Screen:
    me = user(ctx, my_id(ctx))
    circle = {me.id, *me.following}
    tray: dict[str, Record] = {}
    for story in story_reel(ctx):  # each person's first unseen story, else their first
        if story.userId not in tray or (tray[story.userId].viewed and not story.viewed):
            tray[story.userId] = story
    posts = newest(post for post in ctx.state.posts if post.userId in circle)
    suggested = [person for person in ctx.state.users if person.id not in circle][:5]
    return screen(
        ctx, "feed.html", "", tray=list(tray.values()), suggested=suggested, **_page(ctx, posts, _FEED_PAGE)
    )


@site.page("/explore")
def explore(ctx: Ctx) -> Screen:
    posts = sorted(ctx.state.posts, key=lambda post: len(post.likes), reverse=True)
    return screen(ctx, "explore.html", "Explore", **_page(ctx, posts, _GRID_PAGE))


@site.page("/reels")
def reels(ctx: Ctx) -> Screen:
    # The user's own likes are left out, or liking a reel would put another in its place.
    posts = sorted(ctx.state.posts, key=lambda post: len({*post.likes} - {my_id(ctx)}), reverse=True)
    index = min(ctx.view.reel or 0, len(posts) - 1)
    return screen(
        ctx, "reels.html", "Reels", post=posts[index] if posts else None, index=index, count=len(posts)
    )


@site.page("/p/<post_id>", "/post/<post_id>")
def single_post(ctx: Ctx, post_id: str) -> Screen | Redirect:
    post = ctx.state.posts.get(post_id)
    return (
        screen(ctx, "post.html", f"Post by {user(ctx, post.userId).username}", post=post)
        if post
        else Redirect("/")
    )


def _is_tagged(post: Record, person: Record) -> bool:
    mentions = (name.rstrip(".") for name in re.findall(r"@([\w.]+)", post.caption))
    return person.id in post.taggedUsers or person.username in mentions


@site.page("/profile/<username>")
def profile(ctx: Ctx, username: str) -> Screen | Redirect:
    state, me = ctx.state, user(ctx, my_id(ctx))
    person = next((each for each in (me, *state.users) if username == (each.username or each.id)), None)
    if person is None:
        return Redirect("/")
    tabs = {"posts": [post for post in state.posts if post.userId == person.id]}
    if person.id == me.id:
        tabs["saved"] = [post for post in state.posts if is_saved(ctx, post)]
    tabs["tagged"] = [post for post in state.posts if _is_tagged(post, person)]
    tab = next((name for name in tabs if name == ctx.query.get("tab")), "posts")
    locked = person.isPrivate and person.id not in (me.id, *me.following)
    listing = _page(ctx, newest(tabs[tab]), _GRID_PAGE)
    return screen(
        ctx, "profile.html", person.username, person=person, tabs=tabs, tab=tab, locked=locked, **listing
    )
