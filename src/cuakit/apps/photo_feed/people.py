"""Accounts, follows, stories and notifications."""

from __future__ import annotations

from cuakit.apps.photo_feed.pages import profile_url
from cuakit.apps.photo_feed.state import my_notifications, site, stored_me, user
from cuakit.apps.web import Ctx, Invalid, url


@site.action
def follow(ctx: Ctx, person: str) -> None:
    me = stored_me(ctx)
    me.following.toggle(person)
    if other := ctx.state.users.get(person):
        (other.followers.add if person in me.following else other.followers.remove)(me.id)
    ctx.toast(f"{'Following' if person in me.following else 'Unfollowed'} {user(ctx, person).username}.")


@site.action
def edit_profile(ctx: Ctx) -> None:
    me = stored_me(ctx)
    username = ctx.form.text("username", required="Enter a username.")
    if any(other.username == username != me.username for other in ctx.state.users):
        raise Invalid("That username is taken.", "username")
    me.update(
        username=username, **{name: ctx.form.text(name) for name in ("name", "website", "bio", "avatar")}
    )
    ctx.view.dialog = None
    ctx.toast("Profile saved.")
    ctx.go(profile_url(me))


@site.action
def switch_account(ctx: Ctx, person: str) -> None:
    ctx.state.currentUserId = person
    ctx.view.dialog = None
    ctx.toast(f"Switched to {user(ctx, person).username}.")
    ctx.go("/")


@site.action
def view_story(ctx: Ctx, story: str) -> None:
    ctx.state.stories.find(story).viewed = True
    ctx.view.story = story


@site.action
def open_notification(ctx: Ctx, notice: str) -> None:
    record = ctx.state.notifications.find(notice)
    record.read = True
    ctx.view.panel = None
    post = ctx.state.posts.get(record.postId)
    ctx.go(url("/p", post.id) if post else profile_url(user(ctx, record.fromUserId)))


@site.action
def read_notifications(ctx: Ctx) -> None:
    for notice in my_notifications(ctx):
        notice.read = True
