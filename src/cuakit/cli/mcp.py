"""`mcp`."""

from __future__ import annotations

import asyncio
import sys
from argparse import Namespace

from cuakit.cli import NO_REWARD, OK, common
from cuakit.env import AsyncEnv
from cuakit.episode.result import Result
from cuakit.extras import require


def serve(args: Namespace) -> int:
    require("mcp")
    from cuakit.serve.mcp import serve_episode

    dataset, _ = common.selected(args)
    out = args.out or common.new_folder("mcp")

    async def session() -> Result:
        async with AsyncEnv(
            dataset, record=out, trust_scripts=args.trust_scripts, **common.episode_options(args)
        ) as env:
            return await serve_episode(env, args.task, args.seed)

    result = asyncio.run(session())
    print(f"Recorded in {out}", file=sys.stderr)
    return NO_REWARD if result.failure else OK
