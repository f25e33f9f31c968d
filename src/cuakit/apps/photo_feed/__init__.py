"""Glint: a photo feed with stories, profiles and direct messages."""

from cuakit.apps.photo_feed import direct, pages, people, posts
from cuakit.apps.photo_feed.state import site

__all__ = ["direct", "pages", "people", "posts", "site"]
