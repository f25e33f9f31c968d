"""Tasks as Harbor packages.

In a package's container, `episode_server.py` holds the episode as the user `cuakit`. The agent is another user, and
has `browser.py`, whose socket takes actions and gives observations, and nothing else.
"""

AGENTS_SOCKET = "/var/lib/cuakit/harbor/browser.sock"
