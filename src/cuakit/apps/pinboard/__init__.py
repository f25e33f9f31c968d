"""Corkly: pictures of ideas, saved to boards."""

from cuakit.apps.pinboard import boards, pages, pins, social
from cuakit.apps.pinboard.state import site

__all__ = ["boards", "pages", "pins", "site", "social"]
