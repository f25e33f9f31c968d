"""Tasklane: an issue tracker with projects, sprints, a board and a backlog."""

from cuakit.apps.issue_tracker import comments, issues, pages, planning, projects, sprints
from cuakit.apps.issue_tracker.state import site

__all__ = ["comments", "issues", "pages", "planning", "projects", "site", "sprints"]
