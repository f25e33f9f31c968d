"""Folio: a workspace of nested pages, with a block editor and databases."""

from cuakit.apps.wiki import (
    block_actions,
    editor,
    page_actions,
    rows,
    schema,
    screens,
    trash,
    views,
    workspace,
)
from cuakit.apps.wiki.state import site

__all__ = [
    "block_actions",
    "editor",
    "page_actions",
    "rows",
    "schema",
    "screens",
    "site",
    "trash",
    "views",
    "workspace",
]
