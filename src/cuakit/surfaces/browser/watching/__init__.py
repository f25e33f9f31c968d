"""Watching a browser that an outside harness drives."""
