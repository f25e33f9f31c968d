"""Port forwarding over the transport.

It lets scripts and agents in a container reach servers on this machine's loopback address, and it opens a port
here for a backend that cannot publish one.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Coroutine
from typing import Any

from cuakit.core.errors import InputError
from cuakit.remote.backend import BackendFailure
from cuakit.remote.rpc import CHUNK, LONG_POLL, Client, Service

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class TunnelService(Service):
    """The container's end of the tunnels."""

    def __init__(self) -> None:
        super().__init__()
        self._streams: dict[int, Stream] = {}
        self._accepted: asyncio.Queue[tuple[str, int, int]] = asyncio.Queue()
        self._servers: list[asyncio.Server] = []

    def _register(self, stream: Stream) -> int:
        self._streams[number := next(self._numbers)] = stream
        return number

    async def listen(self, host: str, port: int) -> None:
        def accepted(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            self._accepted.put_nowait((host, port, self._register((reader, writer))))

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
            return self._register(await asyncio.open_connection("127.0.0.1", port))
        return None

    async def receive(self, stream: int) -> bytes:
        with contextlib.suppress(OSError, KeyError):
            return await self._streams[stream][0].read(CHUNK)
        return b""

    async def transmit(self, stream: int, data: bytes) -> None:
        with contextlib.suppress(OSError, KeyError):
            self._streams[stream][1].write(data)
            await self._streams[stream][1].drain()

    async def disconnect(self, stream: int) -> None:
        self._streams.pop(stream)[1].close()


class Tunnels:
    """This machine's end of the tunnels. It connects only to addresses that were given to `forward`."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._forwarded: set[tuple[str, int]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._servers: list[asyncio.Server] = []

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def ignoring_failure() -> None:
            with contextlib.suppress(BackendFailure):  # whoever follows the command reports it
                await work

        self._tasks.add(task := asyncio.create_task(ignoring_failure()))
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())

    async def forward(self, host: str, port: int) -> None:
        """Make a server on this machine's loopback address reachable at the same address in the container."""
        names = (host,) if host == "::1" else (host, "localhost", "127.0.0.1")
        same = {(name, port) for name in names}
        if self._client.connection.shares_loopback or same & self._forwarded:
            return
        await self._client.call("listen", host=host, port=port)
        if not self._forwarded:
            self._spawn(self._accept())
        self._forwarded.add((host, port))

    async def _accept(self) -> None:
        while True:
            accepted = await self._client.call("accept", tuple[str, int, int] | None)
            if accepted and (accepted[0], accepted[1]) in self._forwarded:
                self._spawn(self._connect_here(*accepted))

    async def _connect_here(self, host: str, port: int, stream: int) -> None:
        try:
            local = await asyncio.open_connection(host, port)
        except OSError:
            await self._client.call("disconnect", stream=stream)
        else:
            await self._copy_both_ways(local, stream)

    async def publish(self, host: str, port: int, inner_port: int) -> None:
        """Open a port on this machine that leads to one in the container."""

        async def relay(local: Stream) -> None:
            with contextlib.closing(local[1]):
                if stream := await self._client.call("connect", int | None, port=inner_port):
                    await self._copy_both_ways(local, stream)

        self._servers.append(await asyncio.start_server(lambda *local: self._spawn(relay(local)), host, port))

    async def _copy_both_ways(self, local: Stream, stream: int) -> None:
        reader, writer = local

        async def inward() -> None:
            while data := await reader.read(CHUNK):
                await self._client.call("transmit", slow=True, stream=stream, data=data)

        async def outward() -> None:
            while data := await self._client.call("receive", bytes, slow=True, stream=stream):
                writer.write(data)
                await writer.drain()

        directions = [asyncio.create_task(inward()), asyncio.create_task(outward())]
        try:
            await asyncio.wait(directions, return_when=asyncio.FIRST_COMPLETED)
        finally:
            writer.close()
            for direction in directions:
                direction.cancel()
            await asyncio.gather(*directions, return_exceptions=True)
        await self._client.call("disconnect", stream=stream)

    async def aclose(self) -> None:
        for server in self._servers:
            server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
