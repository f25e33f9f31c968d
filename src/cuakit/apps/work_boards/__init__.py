"""Plotwise: work boards with grouped tables, kanban views and updates."""

from cuakit.apps.work_boards import boards, editing, items, pages, updates
from cuakit.apps.work_boards.state import site

__all__ = ["boards", "editing", "items", "pages", "site", "updates"]
