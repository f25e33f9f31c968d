"""The code host's state: its shape, and which changes to it are harmless."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from cuakit.apps.web import (
    Alias,
    Color,
    DamageRules,
    Id,
    Instant,
    ListOf,
    MapOf,
    Maybe,
    OneOf,
    Site,
    UnsentText,
    new_records,
)

COLUMNS = {"todo": "To do", "inprogress": "In progress", "done": "Done"}
ITEM_KEYS = ("issues", "pullRequests")


def _fields(**shape: Any) -> dict[str, Any]:
    """Return a record's shape, in which each camel-case field is also read under its snake-case name."""
    for name, field in shape.items():
        snake = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)
        if snake != name and not isinstance(field, Alias):
            shape[name] = Alias(field, snake)
    return shape


def _of_repo(**shape: Any) -> list[dict[str, Any]]:
    return [_fields(id=Id(), repoId="", **shape)]


_TIME = Maybe(Instant())
_DATE = Alias(_TIME, "createdAt", "created_at")
_AUTHOR = Alias("", "author_id", "author")
_CONTENT = Alias("", "body")
_PROFILE = dict.fromkeys(("name", "email", "avatar", "bio", "location", "company", "website"), "")
_STOCK_USERS = [
    {"id": f"u{n}", "username": name} for n, name in enumerate(("mojombo", "defunkt", "pjhyett", "wycats"), 2)
]
_COMMENT = _fields(id=Id(), authorId=_AUTHOR, content=_CONTENT, date=_DATE, reactions=MapOf(0), reviewType="")
_ITEM: dict[str, Any] = {
    "number": 0,
    "title": "",
    "description": _CONTENT,
    "authorId": _AUTHOR,
    "assignees": [""],
    "labels": [""],
    "milestone": Maybe(""),
    "createdAt": _TIME,
    "closedAt": _TIME,
    "comments": [_COMMENT],
}
_REPO = _fields(
    id=Id(),
    ownerId="",
    name="",
    description="",
    language="",
    languages=MapOf(0),
    stars=0,
    forks=0,
    watchers=0,
    isPrivate=False,
    defaultBranch="main",
    topics=[""],
    license="",
    homepage="",
    hasWiki=True,
    hasIssues=True,
    hasProjects=True,
    createdAt=_TIME,
    updatedAt=_TIME,
    forkedFrom=Maybe(""),
)
_PULLS = _of_repo(
    **_ITEM,
    status=Alias(OneOf("open", "closed", "merged"), "state"),
    baseBranch=Alias("", "base_branch", "base"),
    compareBranch=Alias("", "compare_branch", "head"),
    isDraft=False,
    mergeStrategy=Maybe(""),
    mergedAt=_TIME,
    mergedBy=Maybe(""),
    reviewers=[
        _fields(
            userId="",
            status=OneOf("pending", "approved", "changes_requested", "commented"),
            date=_TIME,
            body=Maybe(""),
        )
    ],
    checks=[{"name": "", "status": "pending", "detail": ""}],
)
# The collections whose records belong to a repository.
REPO_RECORDS: dict[str, Any] = {
    "issues": _of_repo(
        **_ITEM,
        status=Alias(OneOf("open", "closed"), "state"),
        column=OneOf(*COLUMNS),
        isPinned=False,
        reactions=MapOf(0),
    ),
    "pullRequests": Alias(_PULLS, "pull_requests"),
    "branches": _of_repo(name="", lastCommitId=Maybe("")),
    "files": _of_repo(branch="main", path="", content=_CONTENT, language="text"),
    "commits": _of_repo(branch="main", message="", authorId=_AUTHOR, date=_DATE, additions=0, deletions=0),
    "wiki": _of_repo(title="", content=_CONTENT, createdAt=_TIME, updatedAt=_TIME),
    "labels": _of_repo(name="", color=Color("#8b949e"), description=""),
    "milestones": _of_repo(title="", description="", dueDate=_TIME, state=OneOf("open", "closed")),
    "discussions": _of_repo(
        title="", body="", category="General", authorId=_AUTHOR, createdAt=_TIME, replies=[_COMMENT]
    ),
    "releases": _of_repo(
        tag="",
        title="",
        body="",
        authorId=_AUTHOR,
        date=_DATE,
        isDraft=False,
        assets=[{"name": "", "size": ""}],
    ),
    "actions": _of_repo(
        name="", status="", runNumber=0, branch="", event="", duration="", date=_DATE, triggeredBy=""
    ),
    "notifications": _of_repo(type="", issueNumber=Maybe(0), title="", isRead=False, date=_DATE),
}

site = Site(
    Path(__file__).parent,
    title="Branchyard",
    shape={
        "currentUser": Alias(
            _fields(id="u1", username="octocat", joinedAt=_TIME, **_PROFILE), "current_user"
        ),
        "users": ListOf(_fields(id=Id(), username="", joinedAt=_TIME, **_PROFILE), _STOCK_USERS),
        "repos": [_REPO],
        **REPO_RECORDS,
    },
    needs=("repos",),
    damage=DamageRules(
        bookkeeping=[
            *(f"{key}/*/closedAt" for key in ITEM_KEYS),
            "wiki/*/updatedAt",
            # An edit counts by the file's content. Changing it back cannot take its commit out of the history.
            new_records("commits"),
        ]
    ),
)
unsent = UnsentText(site)
site.helpers["COLUMNS"] = COLUMNS
