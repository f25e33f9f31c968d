"""Holds a package's one episode, as the kit's user: `start`, `grade`, and `keep`, which `start` runs."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from filelock import FileLock

from cuakit.integrations.harbor import AGENTS_SOCKET
from cuakit.integrations.harbor.socket_client import ask
from cuakit.remote.paths import IMAGE_VARIABLES

_PACKAGE, _HOME = Path("/opt/cuakit"), Path(IMAGE_VARIABLES["HOME"])
_LOG, _GRADERS_SOCKET = _HOME / "server.log", str(_HOME / "grade.sock")
_MAX_REQUEST = 2**20


def start() -> None:
    """Start the episode, only ever once: a second one would be graded as the agent's own."""
    with FileLock(_HOME / "start.lock"), contextlib.suppress(FileExistsError), _LOG.open("xb") as log:
        server = subprocess.Popen(
            [sys.executable, "-I", "-m", "cuakit.integrations.harbor.episode_server", "keep"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            env=IMAGE_VARIABLES | {"CUAKIT_SANDBOX": "container"},
            start_new_session=True,
        )
        assert server.stdout
        server.stdout.readline()


def grade() -> int:
    """Prints the reward, if there is one."""
    start()
    try:
        result = ask(_GRADERS_SOCKET, None)
    except OSError as error:
        print(f"No reward: the episode is gone ({error}).\n{_LOG.read_text()}", file=sys.stderr)
        return 3
    print(json.dumps(result, indent=2), file=sys.stderr)
    if result["reward"] is None:
        return 3
    print(f"{result['reward']:.15g}")
    return 0


async def _listen(path: str, answer: Callable[[Any], Awaitable[dict[str, Any]]]) -> asyncio.Server:
    async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(ValueError, RecursionError, ConnectionError):
            request = json.loads(await reader.readline())
            writer.write(json.dumps(await answer(request)).encode() + b"\n")
            await writer.drain()

    server = await asyncio.start_unix_server(converse, path, limit=_MAX_REQUEST)
    Path(path).chmod(0o660)
    return server


async def keep() -> None:
    from cuakit.compile.loading import open_dataset
    from cuakit.core.errors import EnvironmentFailure
    from cuakit.env.async_env import AsyncEnv

    dataset, options = open_dataset(_PACKAGE / "task"), json.loads((_PACKAGE / "episode.json").read_bytes())
    async with AsyncEnv(dataset, record=_HOME / "run", max_steps=options["max_steps"]) as env:
        seen, turn = None, asyncio.Lock()
        with contextlib.suppress(EnvironmentFailure):
            seen = await env.reset(dataset.tasks[0].id)

        async def act(actions: Any) -> dict[str, Any]:
            """With none, the last observation. What broke is for the grader alone, as it may quote a script."""
            nonlocal seen
            async with turn:
                try:
                    seen = seen if actions is None or seen is None else await env.step(actions)
                except EnvironmentFailure:
                    seen = None
            return seen.to_dict() if seen else {"broken": True}

        async def result(_: Any) -> dict[str, Any]:
            async with turn:
                return (await env.grade()).to_dict()

        servers = await _listen(AGENTS_SOCKET, act), await _listen(_GRADERS_SOCKET, result)
        print("ready", flush=True)
        os.dup2(2, 1)
        await asyncio.gather(*(server.serve_forever() for server in servers))


if __name__ == "__main__":
    commands: dict[str, Callable[[], int | None]] = {
        "start": start,
        "grade": grade,
        "keep": lambda: asyncio.run(keep()),
    }
    sys.exit(commands[sys.argv[1]]())
