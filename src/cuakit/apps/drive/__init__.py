"""Cairnbox: cloud storage with folders, previews and sharing."""

from cuakit.apps.drive import browsing, creating, organize, pages, previews, sharing
from cuakit.apps.drive.state import site

__all__ = ["browsing", "creating", "organize", "pages", "previews", "sharing", "site"]
