"""Dayloom: a calendar with day, week, month and schedule views."""

from cuakit.apps.calendar import calendars, display, drafts, events, pages, saving
from cuakit.apps.calendar.state import site

__all__ = ["calendars", "display", "drafts", "events", "pages", "saving", "site"]
