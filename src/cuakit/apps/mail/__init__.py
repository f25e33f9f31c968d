"""Larkmail: webmail with labels, categories and threads."""

from cuakit.apps.mail import compose, organize, pages, sending, settings
from cuakit.apps.mail.state import site

__all__ = ["compose", "organize", "pages", "sending", "settings", "site"]
