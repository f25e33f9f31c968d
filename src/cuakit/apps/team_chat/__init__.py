"""Crewline: workplace chat with teams, channels and meetings."""

from cuakit.apps.team_chat import account, meetings, messages, pages, spaces
from cuakit.apps.team_chat.state import site

__all__ = ["account", "meetings", "messages", "pages", "site", "spaces"]
