"""Quillpad: a word processor with comments, sharing and version history."""

from cuakit.apps.documents import comments, content, editing, library, pages, sharing, versions
from cuakit.apps.documents.state import site

__all__ = ["comments", "content", "editing", "library", "pages", "sharing", "site", "versions"]
