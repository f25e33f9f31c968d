"""Stackboard: boards of lists and cards, with labels, dates, checklists and comments."""

from cuakit.apps.kanban import boards, cards, checklists, comments, details, dialogs, lists, pages
from cuakit.apps.kanban.state import site

__all__ = ["boards", "cards", "checklists", "comments", "details", "dialogs", "lists", "pages", "site"]
