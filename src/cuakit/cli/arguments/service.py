"""Flags of the commands that serve episodes to an outside harness."""

from __future__ import annotations

from argparse import SUPPRESS
from pathlib import Path

from cuakit.cli.arguments.places import any_place_flags, place_flags
from cuakit.cli.arguments.shared import (
    AMOUNT,
    COUNT,
    Commands,
    agent_view_flags,
    at_least,
    dataset_flags,
    episode_flags,
)


def register(commands: Commands) -> None:
    add = commands.add(
        "setup",
        "service:setup",
        "start an episode for your own browser",
        dataset_flags,
        episode_flags,
        place_flags,
    )
    add("task", metavar="TASK")
    add("--out", type=Path, metavar="DIR", help="record it in this run folder")
    add("--seed", type=at_least(0), metavar="N", help="a variant of the task")
    add("--browser", action="store_true", help="also start a browser for it alone, and give its CDP endpoint")
    add("--display", action="store_true", help="open that browser on a virtual X display")

    add = commands.add("grade", "service:grade", "score an episode that setup started", any_place_flags)
    add("episode", metavar="EPISODE")
    add("--close", action="store_true", help="end the episode afterwards")
    add("--abort", metavar="REASON", help="report that your harness broke: no reward instead of a zero")

    add = commands.add(
        "serve",
        "service:serve",
        "run the service and its HTTP API",
        dataset_flags,
        episode_flags,
        agent_view_flags,
        place_flags,
    )
    add("--host", default="127.0.0.1", help="beyond loopback, a token must be given")
    add("--port", type=at_least(0), default=0, help="default: a free one")
    add("--public-url", metavar="URL", help="the origin at which browsers reach this port")
    add("--token", help="default: CUAKIT_TOKEN, else a new one")
    add("--out", type=Path, metavar="DIR", help="record every episode in this run folder")
    add("--max-episodes", type=COUNT, default=64, metavar="N", help="live at once (default: 64)")
    add(
        "--expire",
        type=AMOUNT,
        default=3600,
        metavar="S",
        help="end an episode unused for this long (default: 3600)",
    )
    add("--exit-when-idle", action="store_true", help=SUPPRESS)
    add("--show-token", action="store_true", help=SUPPRESS)
    add("--program", action="append", default=[], help=SUPPRESS)

    viewing = (dataset_flags, episode_flags, agent_view_flags)
    add = commands.add("mcp", "mcp:serve", "give an MCP client the browser of one episode", *viewing)
    add("task", metavar="TASK")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="the run folder for its result (default: a new one under runs/)",
    )
    add("--seed", type=at_least(0), metavar="N", help="a variant of the task")

    commands.add("stop", "service:stop", "stop the service, and its episodes", any_place_flags)

    add = commands.add(
        "apps", "apps:serve_apps", "serve built-in apps with their state API open, as upstream does"
    )
    add("names", nargs="*", metavar="APP", help="default: all")
    add(
        "--port",
        type=at_least(0),
        help="the first app's port; 0 picks free ones (default: those in the lock)",
    )
