"""TCP connections over a link: scripts and agents inside reach a server on this machine's loopback, and
a place that cannot publish a port has one opened here."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
from collections.abc import Coroutine
from typing import Any

from cuakit.core.errors import InputError
from cuakit.remote.rpc import CHUNK, LONG_POLL, PlaceFailed, Remote, decode, encode

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class FarEnds:
    """Inside. Each public method is a call of the link."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._streams: dict[int, Stream] = {}
        self._accepted: asyncio.Queue[tuple[str, int, int]] = asyncio.Queue()
        self._servers: list[asyncio.Server] = []

    def _keep(self, stream: Stream) -> int:
        self._streams[number := next(self._numbers)] = stream
        return number

    async def listen(self, host: str, port: int) -> None:
        def accepted(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            self._accepted.put_nowait((host, port, self._keep((reader, writer))))

        try:
            address = "127.0.0.1" if host == "localhost" else host
            self._servers.append(await asyncio.start_server(accepted, address, port))
        except OSError as error:
            raise InputError(
                f"{host}:{port} cannot be reached from inside ({error.strerror}): use a port above 1023, "
                "or an address that is not loopback"
            ) from None

    async def accept(self) -> tuple[str, int, int] | None:
        with contextlib.suppress(TimeoutError):
            return await asyncio.wait_for(self._accepted.get(), LONG_POLL)
        return None

    async def connect(self, port: int) -> int | None:
        with contextlib.suppress(OSError):
            return self._keep(await asyncio.open_connection("127.0.0.1", port))
        return None

    async def receive(self, stream: int) -> str:
        with contextlib.suppress(OSError, KeyError):
            return encode(await self._streams[stream][0].read(CHUNK))
        return ""

    async def transmit(self, stream: int, data: str) -> None:
        with contextlib.suppress(OSError, KeyError):
            self._streams[stream][1].write(decode(data))
            await self._streams[stream][1].drain()

    async def hang_up(self, stream: int) -> None:
        self._streams.pop(stream)[1].close()


class Tunnels:
    """Outside. Only addresses that were named here are ever connected to."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._lent: set[tuple[str, int]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._servers: list[asyncio.Server] = []

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def quietly() -> None:
            with contextlib.suppress(PlaceFailed):  # whoever follows the command reports it
                await work

        self._tasks.add(task := asyncio.create_task(quietly()))
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())

    async def lend(self, host: str, port: int) -> None:
        """Make a loopback address of this machine's answer inside too."""
        same = {
            (host, port),
            *(((name, port) for name in ("localhost", "127.0.0.1")) if host != "::1" else ()),
        }
        if self._remote.link.shares_loopback or same & self._lent:
            return
        await self._remote.call("listen", host=host, port=port)
        if not self._lent:
            self._spawn(self._accept())
        self._lent.add((host, port))

    async def _accept(self) -> None:
        while True:
            accepted = await self._remote.call("accept")
            if accepted and (accepted[0], accepted[1]) in self._lent:
                self._spawn(self._answer(*accepted))

    async def _answer(self, host: str, port: int, stream: int) -> None:
        try:
            near = await asyncio.open_connection(host, port)
        except OSError:
            await self._remote.call("hang_up", stream=stream)
        else:
            await self._join(near, stream)

    async def publish(self, host: str, port: int, inner_port: int) -> None:
        async def forward(near: Stream) -> None:
            with contextlib.closing(near[1]):
                if stream := await self._remote.call("connect", port=inner_port):
                    await self._join(near, stream)

        self._servers.append(await asyncio.start_server(lambda *near: self._spawn(forward(near)), host, port))

    async def _join(self, near: Stream, stream: int) -> None:
        reader, writer = near

        async def inward() -> None:
            while data := await reader.read(CHUNK):
                await self._remote.call("transmit", patient=True, stream=stream, data=encode(data))

        async def outward() -> None:
            while data := await self._remote.call("receive", patient=True, stream=stream):
                writer.write(decode(data))
                await writer.drain()

        directions = [asyncio.create_task(inward()), asyncio.create_task(outward())]
        try:
            await asyncio.wait(directions, return_when=asyncio.FIRST_COMPLETED)
        finally:
            writer.close()
            for direction in directions:
                direction.cancel()
            await asyncio.gather(*directions, return_exceptions=True)
        await self._remote.call("hang_up", stream=stream)

    async def close(self) -> None:
        for server in self._servers:
            server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
