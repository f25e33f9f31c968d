"""The lists of a repository's issues and pull requests, and its board."""

from __future__ import annotations

import re
from collections.abc import Callable

from cuakit.apps.code_host.common import records_of, repo_page
from cuakit.apps.code_host.references import Choices, choices_of
from cuakit.apps.code_host.state import COLUMNS, site
from cuakit.apps.web import Ctx, Record, Screen, matches, paginate

SORTS = {"newest": "Newest", "oldest": "Oldest", "comments": "Most commented"}
FILTERS = {"author": "assignees", "label": "labels", "milestone": "milestone", "assignee": "assignees"}
_QUALIFIER = re.compile(r'(?<!\S)(is|author|label|milestone|assignee|no):(?:"([^"]*)"|(\S+))')
_STATES = ("open", "closed", "merged", "all")


def mentions(item: Record, words: str) -> bool:
    return not words or matches(words, item.title, item.description, f"#{item.number}")


def _test(name: str, value: str, choices: dict[str, Choices]) -> Callable[[Record], bool]:
    """Return the test for one filter, such as `label` and `bug`, or `no` and `assignee`."""
    if name == "no":
        return lambda item: value in FILTERS and not choices[FILTERS[value]].of(item)
    known, wanted = choices[FILTERS[name]], value.casefold()
    if name == "author":
        return lambda item: known.get(item.authorId).name.casefold() == wanted
    return lambda item: any(each.casefold() == wanted for each in known.names(item))


def _search(ctx: Ctx, items: list[Record], choices: dict[str, Choices]) -> tuple[list[Record], str]:
    """Return the items of any status that the address asks for, and the status that it asks for."""
    query = ctx.query
    typed, status = query.get("q", ""), query.get("state", "")
    filters = [(name, query[name]) for name in FILTERS if name in query]
    for name, quoted, bare in _QUALIFIER.findall(typed):
        if name != "is":
            filters.append((name, ctx.state.currentUser.username if bare == "@me" else quoted or bare))
        elif bare in _STATES:
            status = status or bare
    for name, value in filters:
        items = list(filter(_test(name, value, choices), items))
    words = _QUALIFIER.sub("", typed).strip()
    return [item for item in items if mentions(item, words)], status if status in _STATES else "open"


def _list(ctx: Ctx, repo: Record, key: str, title: str) -> Screen:
    choices, everything = choices_of(ctx.state, repo.id), records_of(ctx.state, key, repo.id)
    found, status = _search(ctx, everything, choices)
    groups = {
        "open": [item for item in found if item.status == "open"],
        "closed": [item for item in found if item.status != "open"],
        "merged": [item for item in found if item.status == "merged"],
        "all": found,
    }
    order = ctx.query.get("sort")
    shown = sorted(groups[status], key=lambda item: item.number, reverse=order != "oldest")
    if order == "comments":
        shown.sort(key=lambda item: -len(item.comments))
    return Screen(
        "items.html",
        title,
        key=key,
        status=status,
        counts={name: len(group) for name, group in groups.items() if name != "merged" or key != "issues"},
        page=paginate(ctx, shown, 20),
        pinned=[item for item in everything if item.isPinned][:6] if key == "issues" else [],
        choices=choices,
        filters={name: ctx.query[name] for name in FILTERS if name in ctx.query},
    )


@repo_page("/issues")
def issues(ctx: Ctx, repo: Record) -> Screen:
    return _list(ctx, repo, "issues", "Issues")


@repo_page("/pulls")
def pulls(ctx: Ctx, repo: Record) -> Screen:
    return _list(ctx, repo, "pullRequests", "Pull requests")


@repo_page("/projects")
def board(ctx: Ctx, repo: Record) -> Screen:
    words = ctx.query.get("q", "")
    cards = [item for item in records_of(ctx.state, "issues", repo.id) if mentions(item, words)]
    cards.sort(key=lambda item: -item.number)
    columns = {
        name: paginate(ctx, [card for card in cards if card.column == name], 12, name) for name in COLUMNS
    }
    return Screen("board.html", "Board", columns=columns, choices=choices_of(ctx.state, repo.id))


@site.action
def move_card(ctx: Ctx, item_id: str, column: str) -> None:
    ctx.state.issues.find(item_id).column = column


site.helpers.update(SORTS=SORTS, FILTERS=FILTERS)
