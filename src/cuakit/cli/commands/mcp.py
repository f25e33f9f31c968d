"""`cuakit mcp`: give an MCP client the browser of one episode."""

from __future__ import annotations

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.cli import NO_REWARD, OK, flags
from cuakit.cli.flags import at_least
from cuakit.core.extras import require
from cuakit.core.result import Result
from cuakit.env.async_env import AsyncEnv
from cuakit.store.folder import new_folder


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    flags.add_episode_options(parser)
    flags.add_view_options(parser)
    add = parser.add_argument
    add("task", metavar="TASK")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="the run folder for its result (default: a new one under runs/)",
    )
    add("--seed", type=at_least(0), metavar="N", help="a variant of the task")


def main(args: Namespace) -> int:
    require("mcp")
    from cuakit.integrations.mcp import serve_episode

    dataset, _ = flags.selected(args)
    out = args.out or new_folder("mcp")

    async def session() -> Result:
        async with AsyncEnv(
            dataset, record=out, trust_scripts=args.trust_scripts, **flags.episode_options(args)
        ) as env:
            return await serve_episode(env, args.task, args.seed)

    result = asyncio.run(session())
    print(f"Recorded in {out}", file=sys.stderr)
    return NO_REWARD if result.failure else OK
