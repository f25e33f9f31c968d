"""The pages outside a repository: the dashboard, profiles, search and notifications."""

from __future__ import annotations

from collections.abc import Iterable

from cuakit.apps.code_host.common import (
    full_name,
    is_mine,
    login,
    newest_first,
    not_found,
    owner_login,
    repo_route,
    user_of,
)
from cuakit.apps.code_host.item_lists import mentions
from cuakit.apps.code_host.items import find_item, item_route
from cuakit.apps.code_host.state import ITEM_KEYS, site
from cuakit.apps.web import Ctx, Record, Screen, matches, paginate, url

SEARCHED = {"repos": "Repositories", "issues": "Issues", "pullRequests": "Pull requests", "files": "Code"}
FEEDS = {"": "Recent", "assigned": "Assigned to me", "created": "Created by me", "reviews": "Review requests"}


def _matching(state: Record, repos: Iterable[Record], words: str) -> list[Record]:
    found = (
        repo
        for repo in repos
        if not words or matches(words, full_name(state, repo), repo.description, repo.language, *repo.topics)
    )
    return newest_first(found, "updatedAt")


def _in_feed(feed: str, key: str, item: Record, me: set[str]) -> bool:
    if feed == "assigned":
        return not me.isdisjoint(item.assignees)
    if feed == "reviews":
        return key != "issues" and any(
            each.userId in me and each.status == "pending" for each in item.reviewers
        )
    return feed != "created" or item.authorId in me


@site.page("/")
def dashboard(ctx: Ctx) -> Screen:
    state, query = ctx.state, ctx.query
    feed, me = query.get("feed", ""), {state.currentUser.id, state.currentUser.username}
    keys = {
        item: key
        for key in ITEM_KEYS
        for item in state[key]
        if item.status == "open" and state.repos.get(item.repoId) and _in_feed(feed, key, item, me)
    }
    return Screen(
        "dashboard.html",
        "",
        repos=paginate(ctx, _matching(state, state.repos, query.get("q", "")), 14, "repos"),
        page=paginate(ctx, newest_first(keys, "createdAt"), 10),
        keys=keys,
        feed=feed,
    )


@site.page("/profile/<username>")
def profile(ctx: Ctx, username: str) -> Screen:
    state, starred = ctx.state, ctx.query.get("tab") == "stars"
    user, name = user_of(state, username), login(state, username)
    repos = [repo for repo in state.repos if owner_login(state, repo) == name]
    if not (user or repos):
        return not_found()
    own = user is state.currentUser
    if starred := starred and own:
        repos = [repo for repo in state.repos if is_mine(ctx, f"stars/{repo.id}")]
    page = paginate(ctx, _matching(state, repos, ctx.query.get("q", "")), 15)
    return Screen("profile.html", name, user=user, name=name, page=page, own=own, starred=starred)


@site.action
def search(ctx: Ctx) -> None:
    ctx.go(url("/search", q=ctx.form.text("q")[:200]))


@site.page("/search")
def results(ctx: Ctx) -> Screen:
    state, words = ctx.state, ctx.query.get("q", "").strip()
    found = {"repos": _matching(state, state.repos, words)}
    for key in ITEM_KEYS:
        found[key] = [item for item in state[key] if mentions(item, words) and state.repos.get(item.repoId)]
    found["files"] = [
        file
        for file in state.files
        if matches(words, file.path, file.content) and state.repos.get(file.repoId)
    ]
    key = ctx.query.get("type", "")
    if key not in found:
        key = next((name for name in found if found[name]), "repos")
    counts = {name: len(records) for name, records in found.items()}
    return Screen(
        "search.html", "Search", words=words, key=key, counts=counts, page=paginate(ctx, found[key], 15)
    )


def matching_line(file: Record, words: str) -> str:
    return next((line.strip()[:140] for line in file.content.splitlines() if matches(words, line)), "")


def unread_count(state: Record) -> int:
    return sum(not each.isRead for each in state.notifications)


@site.page("/notifications")
def notifications(ctx: Ctx) -> Screen:
    unread = "unread" in ctx.query
    found = newest_first(each for each in ctx.state.notifications if not (unread and each.isRead))
    return Screen("notifications.html", "Notifications", page=paginate(ctx, found), unread=unread)


@site.action
def open_notification(ctx: Ctx, notification_id: str) -> None:
    notification = ctx.state.notifications.find(notification_id)
    notification.isRead = True
    if repo := ctx.state.repos.get(notification.repoId):
        ctx.go(repo_route(ctx.state, repo, *(["actions"] if notification.type == "ci_status" else [])))
        for key in ITEM_KEYS:
            if item := find_item(ctx.state, key, repo.id, str(notification.issueNumber)):
                ctx.go(item_route(ctx.state, key, item))


@site.action
def mark_read(ctx: Ctx, notification_id: str, read: bool) -> None:
    ctx.state.notifications.find(notification_id).isRead = read


@site.action
def mark_all_read(ctx: Ctx) -> None:
    for notification in ctx.state.notifications:
        notification.isRead = True


site.helpers.update(SEARCHED=SEARCHED, FEEDS=FEEDS, matching_line=matching_line, unread_count=unread_count)
