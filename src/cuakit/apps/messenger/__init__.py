"""Chirrup: a messenger with chats, groups, contacts and a timeline of moments."""

from cuakit.apps.messenger import chats, moments, pages, people
from cuakit.apps.messenger.state import site

__all__ = ["chats", "moments", "pages", "people", "site"]
