"""Chromium: a pool of browsers, the actions an agent can take, and what it observes."""
