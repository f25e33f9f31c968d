"""What most pages share: users, a repository's records and routes, and the frame around its pages."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

from cuakit.apps.code_host.state import site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, fmt, plural, url

RepoPage = Callable[..., Screen | Redirect | None]
_LONG_AGO = datetime.min.replace(tzinfo=UTC)
# By route: the tab's label and icon, and the setting that turns it on.
_TABS = {
    "": ("Code", "code", None),
    "/issues": ("Issues", "circle-dot", "hasIssues"),
    "/pulls": ("Pull requests", "git-pull-request", None),
    "/discussions": ("Discussions", "messages-square", None),
    "/actions": ("Actions", "circle-play", None),
    "/projects": ("Projects", "kanban", "hasProjects"),
    "/wiki": ("Wiki", "book-open", "hasWiki"),
    "/security": ("Security", "shield", None),
    "/insights": ("Insights", "chart-line", None),
    "/settings": ("Settings", "settings", None),
}


def user_of(state: Record, reference: str | None) -> Record | None:
    """Return the user with this id or username. The current one need not be in `users`."""
    me: Record = state.currentUser
    if reference in (me.id, me.username):
        return me
    found: Record | None = state.users.get(reference)
    return found or next((user for user in state.users if reference and user.username == reference), None)


def login(state: Record, reference: str | None) -> str:
    user = user_of(state, reference)
    return (user and user.username) or reference or "ghost"


def owner_login(state: Record, repo: Record) -> str:
    return login(state, repo.ownerId or state.currentUser.id)


def full_name(state: Record, repo: Record) -> str:
    return f"{owner_login(state, repo)}/{repo.name or repo.id}"


def repo_route(state: Record, repo: Record, *segments: object, **query: object) -> str:
    return url("/", owner_login(state, repo), repo.name or repo.id, *segments, **query)


def records_of(state: Record, key: str, repo_id: str) -> list[Record]:
    return [record for record in state[key] if record.repoId == repo_id]


def newest_first(records: Iterable[Record], field: str = "date") -> list[Record]:
    return sorted(records, key=lambda record: record[field] or _LONG_AGO, reverse=True)


def when(moment: datetime | None, now: datetime) -> str:
    """Return how long ago a recent time was, or the date of any other."""
    if moment is None:
        return ""
    seconds = (now - moment).total_seconds()
    if not -60 < seconds < 30 * 86_400:
        return f"on {fmt(moment, '%b %-d, %Y')}"
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{plural(int(seconds // length), unit)} ago"
    return "just now"


def edited(ctx: Ctx, record: Record, *names: str) -> dict[str, str | None]:
    """Return these text fields of the form. One that was not touched keeps its stored spelling."""
    return {name: ctx.form.edited_text(name, record[name]) for name in names}


def close_dialog(ctx: Ctx, message: str) -> None:
    ctx.view.dialog = ctx.view.target = ctx.view.lookups = None
    ctx.toast(message)


def flip_mine(ctx: Ctx, key: str) -> int:
    """Give or take back the user's star, watch or reaction, and return by how much its count changes.

    The state holds only the counts, so the session remembers which are the user's own.
    """
    ctx.memory[f"mine/{key}"] = given = not is_mine(ctx, key)
    return 1 if given else -1


def is_mine(ctx: Ctx, key: str) -> bool:
    return bool(ctx.memory.get(f"mine/{key}"))


def not_found() -> Screen:
    return Screen("missing.html", "Page not found", turned_off=None)


def _find_repo(state: Record, owner: str, name: str) -> Record | None:
    named = [repo for repo in state.repos if (repo.name or repo.id).casefold() == name.casefold()]
    owned = (repo for repo in named if owner_login(state, repo).casefold() == owner.casefold())
    # A task's start address may give an owner whom its state does not hold.
    return next(owned, named[0] if len(named) == 1 and not user_of(state, owner) else None)


def _tabs(state: Record, repo: Record) -> list[dict[str, Any]]:
    counts = {
        route: sum(item.repoId == repo.id and item.status == "open" for item in state[key])
        for route, key in (("/issues", "issues"), ("/pulls", "pullRequests"))
    }
    return [
        {"route": route, "label": label, "icon": icon, "count": counts.get(route)}
        for route, (label, icon, setting) in _TABS.items()
        if setting is None or repo[setting]
    ]


def repo_page(tab: str, *routes: str) -> Callable[[RepoPage], RepoPage]:
    """Register a page under a repository's tab. It takes the repository, and returns None for "not found"."""
    label, _, setting = _TABS[tab]

    def register(show: RepoPage) -> RepoPage:
        @site.page(*(f"/<owner>/<name>{route}" for route in routes or (tab,)))
        def page(ctx: Ctx, owner: str, name: str, **args: str) -> Screen | Redirect:
            repo = _find_repo(ctx.state, owner, name)
            if repo is None:
                return not_found()
            if setting and not repo[setting]:
                screen: Screen | Redirect = Screen("missing.html", label, turned_off=label)
            else:
                screen = show(ctx, repo, **args) or not_found()
            if isinstance(screen, Screen):
                screen.title = " · ".join(filter(None, (screen.title, full_name(ctx.state, repo))))
                base = repo_route(ctx.state, repo)
                screen.variables.update(repo=repo, base=base, tab=tab, tabs=_tabs(ctx.state, repo))
            return screen

        return show

    return register


@site.action
def filter_by(ctx: Ctx, key: str, choice: str) -> None:
    """Put a menu's choice into the address, or take it out if it is there."""
    ctx.go(ctx.here(**{key: None if ctx.query.get(key) == choice else choice}))


site.helpers.update(user_of=user_of, login=login, owner_login=owner_login, full_name=full_name)
site.helpers.update(repo_route=repo_route, when=when, is_mine=is_mine)
