"""Docker and Podman, through their command lines."""

from __future__ import annotations

import asyncio
import contextlib
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from filelock import FileLock

from cuakit.core.errors import InputError
from cuakit.core.home import home
from cuakit.remote.image import DOCKERFILE, Recipe
from cuakit.remote.rpc import GOODBYE, INSIDE, MAX_LINE, Needs, PlaceFailed

_PATIENCE = 30


def _extra_arguments(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise InputError(f"{variable} cannot be split into arguments ({error}): mend its quotes") from None


def _last_lines(output: bytes, count: int) -> str:
    return "\n".join(output.decode(errors="replace").strip().splitlines()[-count:])


@dataclass(frozen=True)
class Engine:
    program: str

    @classmethod
    def find(cls, place: str) -> Engine:
        """The first that answers: many machines have Docker's client and no engine behind it."""
        chosen = "podman" if place == "podman" else os.environ.get("CUAKIT_ENGINE")
        reasons = []
        for name in [chosen] if chosen else ["docker", "podman"]:
            if not shutil.which(name):
                reasons.append(f"{name} is not installed")
                continue
            try:
                probe = cls(name).ask("image", "ls", "--quiet", "cuakit")
            except subprocess.TimeoutExpired:
                reasons.append(f"{name} did not answer")
                continue
            if not probe.returncode:
                return cls(name)
            reasons.append(f"{name} says: {_last_lines(probe.stderr, 1)}")
        raise InputError(
            f"--on {place} needs a container engine: install or start one ({'; '.join(reasons)})"
        )

    def ask(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [self.program, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE,
            start_new_session=True,
            check=False,
        )

    def image(self, recipe: Recipe) -> str:
        """The name of the recipe's image, which is built if the engine lacks it."""
        if own := os.environ.get("CUAKIT_IMAGE"):
            return own
        name = f"cuakit:{recipe.digest}"
        if self.ask("image", "inspect", name).returncode:
            with FileLock(home() / "build.lock"):
                if self.ask("image", "inspect", name).returncode:
                    self._build(recipe, name)
        return name

    def _build(self, recipe: Recipe, name: str) -> None:
        log = home() / "build.log"
        print(f"Building {name}; the first time takes some minutes (log: {log})", file=sys.stderr, flush=True)
        # Podman's own format has no place for a health check.
        flags = ["--format", "docker"] if b"podman" in self.ask("--version").stdout.lower() else []
        with tempfile.TemporaryDirectory() as context, log.open("wb") as output:
            recipe.write(Path(context))
            flags += [
                "--file",
                f"{context}/{DOCKERFILE}",
                "--tag",
                name,
                *_extra_arguments("CUAKIT_BUILD_ARGS"),
            ]
            command = [self.program, "build", *flags, context]
            with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as build:
                try:
                    build.wait()
                finally:
                    build.terminate()  # unlike a kill, this lets it remove its half-built containers
                    build.wait()
        if build.returncode:
            raise InputError(
                f"{self.program} could not build the image; mend the cause, which {log} shows, and run the "
                f"command again:\n{_last_lines(log.read_bytes(), 8)}"
            )

    @contextlib.asynccontextmanager
    async def open(self, image: str, needs: Needs) -> AsyncIterator[Container]:
        """The container ends when its input closes, so it does not outlive even a kit that is killed."""
        name, extra = f"cuakit-{secrets.token_hex(6)}", _extra_arguments("CUAKIT_RUN_ARGS")
        network = re.search(r"--net(?:work)?[ =](\S+)", " ".join(extra))
        on_host = bool(network and network[1] == "host")
        flags = ["--rm", "--interactive", "--name", name, "--label", "cuakit", "--no-healthcheck"]
        flags += ["--log-driver", "none"]  # or the engine would keep a copy of every result
        flags += [] if needs.network or network else ["--network", "none"]
        if needs.publish and not on_host:
            host, outer, inner = needs.publish
            flags += ["--publish", f"{f'[{host}]' if ':' in host else host}:{outer}:{inner}"]
        with tempfile.TemporaryFile() as errors:
            process = await asyncio.create_subprocess_exec(
                *(self.program, "run", *flags, *extra, image, *INSIDE),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                limit=MAX_LINE,
                start_new_session=True,  # Ctrl-C is ours to pass on, after which results are still fetched
            )
            try:
                yield Container(name, process, errors, on_host)
            finally:
                await self._remove(name, process)

    async def _remove(self, name: str, process: asyncio.subprocess.Process) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(GOODBYE), _PATIENCE / 2)
        if process.returncode != 0:
            with contextlib.suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(self.ask, "rm", "--force", name)
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()


class Container:
    publishes = True

    def __init__(
        self, name: str, process: asyncio.subprocess.Process, errors: IO[bytes], on_host: bool
    ) -> None:
        self.id, self.name, self.shares_loopback = name, f"the container {name}", on_host
        self._process, self._errors = process, errors

    async def send(self, line: bytes) -> None:
        assert self._process.stdin
        with contextlib.suppress(ConnectionError):  # `lines` says why
            self._process.stdin.write(line)
            await self._process.stdin.drain()

    async def lines(self) -> AsyncIterator[bytes]:
        assert self._process.stdout
        while (line := await self._process.stdout.readline()).endswith(b"\n"):
            yield line
        status = await self._process.wait()
        self._errors.seek(0)
        reason = " ".join(_last_lines(self._errors.read(), 2).split())
        raise PlaceFailed(f"{self.name} ended with status {status}{f': {reason}' if reason else ''}")
