"""Hallway: workplace chat with channels, direct messages and threads."""

from cuakit.apps.channels import account, channels, composer, dms, lists, messages, pages
from cuakit.apps.channels.state import site

__all__ = ["account", "channels", "composer", "dms", "lists", "messages", "pages", "site"]
