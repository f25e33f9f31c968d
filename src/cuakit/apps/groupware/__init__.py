"""Keelson: office mail with a calendar, contacts and tasks."""

from cuakit.apps.groupware import calendar, compose, events, folders, mail, people, settings, shell, todo
from cuakit.apps.groupware.state import site

__all__ = ["calendar", "compose", "events", "folders", "mail", "people", "settings", "shell", "site", "todo"]
