"""An issue or a pull request, both of which are called items: its page, and what can be done to either."""

from __future__ import annotations

from typing import Any

from cuakit.apps.code_host.comments import PER_PAGE, post_comment
from cuakit.apps.code_host.common import close_dialog, edited, records_of, repo_page, repo_route
from cuakit.apps.code_host.references import FIELDS, Choices, choices_of, items_of
from cuakit.apps.code_host.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, Record, Redirect, Screen, paginate

MOST_PINNED = 3
SEGMENTS = {"issues": "issues", "pullRequests": "pulls"}
_ISSUE_BADGES = {"open": ("Open", "circle-dot", "open"), "closed": ("Closed", "circle-check", "done")}
_PULL_BADGES = {
    "open": ("Open", "git-pull-request", "open"),
    "draft": ("Draft", "git-pull-request-draft", "draft"),
    "closed": ("Closed", "git-pull-request-closed", "failed"),
    "merged": ("Merged", "git-merge", "done"),
}


def badge(key: str, item: Record) -> tuple[str, str, str]:
    """Return the word, the icon and the tone for an item's status."""
    if key == "issues":
        return _ISSUE_BADGES[item.status]
    return _PULL_BADGES["draft" if item.status == "open" and item.isDraft else item.status]


def item_route(state: Record, key: str, item: Record) -> str:
    repo = state.repos.get(item.repoId)
    return repo_route(state, repo, SEGMENTS[key], item.number or item.id) if repo else "/"


def find_item(state: Record, key: str, repo_id: str, number: str) -> Record | None:
    found = (item for item in records_of(state, key, repo_id) if str(item.number or item.id) == number)
    return next(found, None)


def item_screen(ctx: Ctx, repo: Record, key: str, number: str) -> Screen | Redirect | None:
    """Return an item's page. Issues and pull requests share their numbers, so each route leads to the other."""
    item = find_item(ctx.state, key, repo.id, number)
    if item is None:
        other_key = "pullRequests" if key == "issues" else "issues"
        other = find_item(ctx.state, other_key, repo.id, number)
        return Redirect(item_route(ctx.state, other_key, other)) if other else None
    choices = choices_of(ctx.state, repo.id)
    return Screen(
        "item.html",
        f"{item.title} #{item.number}",
        key=key,
        item=item,
        choices=choices,
        chosen={field: choices[field].names(item) for field in FIELDS},
        comments=paginate(ctx, list(item.comments), PER_PAGE),
    )


@repo_page("/issues", "/issues/<number>")
def issue(ctx: Ctx, repo: Record, number: str) -> Screen | Redirect | None:
    return item_screen(ctx, repo, "issues", number)


def draft_slot(key: str, repo_id: str) -> str:
    return f"new/{key}/{repo_id}"


def _drafted(ctx: Ctx, slot: str) -> dict[str, list[str]]:
    return {field: ctx.memory.get(f"{slot}/{field}", []) for field in FIELDS}


def new_item_screen(ctx: Ctx, repo: Record, key: str, title: str) -> Screen:
    slot, choices = draft_slot(key, repo.id), choices_of(ctx.state, repo.id)
    return Screen("new_item.html", title, key=key, slot=slot, choices=choices, chosen=_drafted(ctx, slot))


@repo_page("/issues", "/issues/new")
def new_issue(ctx: Ctx, repo: Record) -> Screen:
    return new_item_screen(ctx, repo, "issues", "New issue")


@site.action
def choose_for_new(ctx: Ctx, slot: str, field: str, choice: str) -> None:
    """Toggle an assignee, a label or the milestone on the form of an item that is not created yet."""
    held = _drafted(ctx, slot)[field]
    others = [] if field == "milestone" else [name for name in held if name != choice]
    ctx.memory[f"{slot}/{field}"] = others if choice in held else [*others, choice]


def add_item(ctx: Ctx, key: str, repo_id: str, slot: str, **fields: Any) -> Record:
    """Store a new item from the form and from what was chosen beside it."""
    choices = choices_of(ctx.state, ctx.state.repos.find(repo_id).id)
    chosen = {
        field: [choices[field].spell(ctx, name) for name in names]
        for field, names in _drafted(ctx, slot).items()
    }
    item: Record = ctx.state[key].append(
        {
            "id": ctx.token(7),
            "repoId": repo_id,
            "number": max((int(each.number) for each in items_of(ctx.state, repo_id)), default=0) + 1,
            "title": ctx.form.text("title", required="Enter a title."),
            "description": ctx.form.text("description"),
            "status": "open",
            "authorId": ctx.state.currentUser.id,
            **chosen,
            "milestone": next(iter(chosen["milestone"]), None),
            "createdAt": ctx.now,
            "closedAt": None,
            "comments": [],
            **fields,
        }
    )
    unsent.forget(ctx, f"{slot}/title", f"{slot}/description")
    for field in FIELDS:
        ctx.memory.pop(f"{slot}/{field}", None)
    return item


@site.action
def add_issue(ctx: Ctx, repo_id: str, column: str | None = None) -> None:
    """Create an issue. With a `column`, it is made on the board, which stays open."""
    slot = draft_slot("board" if column else "issues", repo_id)
    item = add_item(ctx, "issues", repo_id, slot, column=column or "todo", isPinned=False, reactions={})
    close_dialog(ctx, f"Issue #{item.number} created.")
    ctx.go(ctx.path if column else item_route(ctx.state, "issues", item))


@site.action
def edit_item(ctx: Ctx, key: str, item_id: str) -> None:
    item = ctx.state[key].find(item_id)
    ctx.form.text("title", required="Enter a title.")
    item.update(**edited(ctx, item, "title", "description"))
    close_dialog(ctx, "Changes saved.")


@site.action
def set_status(ctx: Ctx, key: str, item_id: str, status: str) -> None:
    """Close or reopen an item. A comment that is typed beside the button is posted too."""
    item = ctx.state[key].find(item_id)
    if item.status == "merged":
        raise Invalid("This pull request is already merged.")
    if ctx.form.text("comment"):
        post_comment(ctx, key, item_id)
    if item.status != status:
        item.update(status=status, closedAt=ctx.now if status == "closed" else None)


@site.action
def choose(ctx: Ctx, key: str, item_id: str, field: str, choice: str) -> None:
    """Toggle an item's assignee, label or milestone, which `choice` names."""
    item = ctx.state[key].find(item_id)
    choices = Choices(ctx.state, item.repoId, field)
    held = choice in choices.names(item)
    if field == "milestone":
        item.milestone = None if held else choices.spell(ctx, choice)
    elif held:
        item[field].remove_where(lambda reference: choices.get(reference).name == choice)
    else:
        item[field].append(choices.spell(ctx, choice))


@site.action
def pin(ctx: Ctx, item_id: str, pinned: bool) -> None:
    item = ctx.state.issues.find(item_id)
    if pinned and sum(each.isPinned for each in records_of(ctx.state, "issues", item.repoId)) >= MOST_PINNED:
        raise Invalid(f"A repository can have {MOST_PINNED} pinned issues. Unpin one first.")
    item.isPinned = pinned


site.helpers.update(badge=badge, item_route=item_route)
