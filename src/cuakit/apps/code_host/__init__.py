"""Branchyard: a code host with repositories, issues, pull requests, a board, a wiki and releases."""

from cuakit.apps.code_host import (
    branches,
    comments,
    community,
    deleting,
    files,
    home,
    insights,
    item_lists,
    items,
    planning,
    pulls,
    releases,
    repos,
)
from cuakit.apps.code_host.state import site

__all__ = [
    "branches",
    "comments",
    "community",
    "deleting",
    "files",
    "home",
    "insights",
    "item_lists",
    "items",
    "planning",
    "pulls",
    "releases",
    "repos",
    "site",
]
