"""Crewline: workplace chat with teams, channels and meetings."""

from cuakit.apps.team_chat import account, composing, meetings, messages, pages, spaces
from cuakit.apps.team_chat.state import site

__all__ = ["account", "composing", "meetings", "messages", "pages", "site", "spaces"]
