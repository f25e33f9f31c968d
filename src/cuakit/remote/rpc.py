"""The one transport: remote calls, as lines of JSON over a backend's connection.

A request is `[id, method, arguments]`, and its reply is a `_Reply`. The other process may be running untrusted
code, so replies are only ever parsed as JSON and checked against a type. That process writes only in reply to a
call, so it cannot flood a slow connection.
"""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
import os
import tempfile
import threading
import time
from collections.abc import AsyncIterator, Callable
from typing import IO, Any, get_type_hints

import msgspec

from cuakit.core.errors import InputError
from cuakit.remote.backend import END_OF_INPUT, Backend, BackendFailure, Connection, Requirements

VERSION = 2
CHUNK = 2**18  # the most bytes of a file or a stream in one message
LONG_POLL = 20  # seconds after which a call that waits for something to happen replies that nothing has
_REPLY_TIMEOUT, _EXIT_TIMEOUT = 300, 15


class _Reply(msgspec.Struct, omit_defaults=True):
    id: int
    value: Any = None
    refused: str | None = None  # the message of an `InputError`
    error: str | None = None


class Chunk(msgspec.Struct):
    """A part of a file. If more follows, `rest` is the number under which to ask for it."""

    data: bytes
    rest: int | None


def json_line(message: object) -> bytes:
    # The standard library writes it, since msgspec refuses the lone surrogates that a page's text may hold.
    return json.dumps(msgspec.to_builtins(message, enc_hook=str)).encode() + b"\n"


class Client:
    """Calls the methods of a `Service` in another process."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._ids = itertools.count()
        self._waiting: dict[int, asyncio.Future[_Reply]] = {}
        self._reader = asyncio.create_task(self._read())

    @property
    def connected(self) -> bool:
        return not self._reader.done()

    def _malformed(self, error: Exception) -> BackendFailure:
        return BackendFailure(
            f"{self.connection.name} answered with something other than the kit's output ({error})"
        )

    async def _read(self) -> BackendFailure:
        try:
            async for line in self.connection.lines():
                reply = msgspec.convert(json.loads(line), _Reply)
                if (waiting := self._waiting.get(reply.id)) and not waiting.done():
                    waiting.set_result(reply)
        except BackendFailure as failure:
            return failure
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            return self._malformed(error)
        return BackendFailure(f"{self.connection.name} ended")

    async def call(self, method: str, returns: Any = None, *, slow: bool = False, **arguments: Any) -> Any:
        """Call a method, and return its value as the type `returns`. Only a `slow` call has no time limit."""
        number, name = next(self._ids), self.connection.name
        waiting = self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(None if slow else _REPLY_TIMEOUT):
                if self.connected:
                    await self.connection.send(json_line([number, method, arguments]))
                await asyncio.wait((waiting, self._reader), return_when=asyncio.FIRST_COMPLETED)
        except TimeoutError:
            raise BackendFailure(f"{name} has not answered for {_REPLY_TIMEOUT} s") from None
        finally:
            del self._waiting[number]
        if not waiting.done():
            raise BackendFailure(f"{name} was closed") if self._reader.cancelled() else self._reader.result()
        reply = waiting.result()
        if reply.refused:
            raise InputError(reply.refused)
        if reply.error:
            raise BackendFailure(f"{name} failed: {reply.error}")
        try:
            return msgspec.convert(reply.value, returns)
        except msgspec.ValidationError as error:
            raise self._malformed(error) from None

    @contextlib.asynccontextmanager
    async def download(self, chunk: Chunk) -> AsyncIterator[IO[bytes]]:
        """Fetch the rest of the file that begins with this chunk, and yield it as a temporary file."""
        with tempfile.TemporaryFile() as file:
            file.write(chunk.data)
            while chunk.rest is not None:
                chunk = await self.call("next_chunk", Chunk, number=chunk.rest)
                file.write(chunk.data)
            file.seek(0)
            yield file

    async def aclose(self) -> None:
        self._reader.cancel()
        await asyncio.wait([self._reader])


@contextlib.asynccontextmanager
async def connect(backend: Backend, module: str, requirements: Requirements) -> AsyncIterator[Client]:
    """Start a module that runs a `Service`, and yield a client for it."""
    async with (
        backend.connect(module, requirements) as connection,
        contextlib.aclosing(Client(connection)) as client,
    ):
        yield client


def take_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Return standard input and output for this caller alone. What others print goes to standard error."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return streams


class Service:
    """The other end of a `Client`. A subclass's public coroutines are its methods, with annotated arguments."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._downloads: dict[int, IO[bytes]] = {}

    async def hello(self) -> int:
        return VERSION

    async def _offer(self, write: Callable[[IO[bytes]], None]) -> Chunk:
        """Return the first chunk of what `write` writes, and keep the rest for `Client.download`."""
        file = self._downloads[number := next(self._numbers)] = tempfile.TemporaryFile()  # noqa: SIM115
        await asyncio.to_thread(write, file)
        file.seek(0)
        return await self.next_chunk(number)

    async def next_chunk(self, number: int) -> Chunk:
        data = self._downloads[number].read(CHUNK)
        if last := len(data) < CHUNK:
            self._downloads.pop(number).close()
        return Chunk(data, None if last else number)

    async def _reply(self, output: IO[bytes], number: int, name: str, arguments: dict[str, Any]) -> None:
        try:
            method = getattr(self, name)
            types = get_type_hints(method)
            typed = {key: msgspec.convert(value, types[key]) for key, value in arguments.items()}
            line = json_line(_Reply(number, await method(**typed)))
        except InputError as error:
            line = json_line(_Reply(number, refused=str(error)))
        except Exception as error:
            line = json_line(_Reply(number, error=f"{type(error).__name__}: {error}"))
        with contextlib.suppress(ConnectionError):
            output.write(line)
            output.flush()

    async def serve(self) -> None:
        """Answer calls until standard input ends. The process is ended soon after that, even if it is stuck."""
        (source, output), loop = take_standard_streams(), asyncio.get_running_loop()
        requests, calls = asyncio.Queue[Any](), set[asyncio.Task[None]]()

        def read() -> None:
            previous = b""
            with contextlib.suppress(OSError, RuntimeError):
                while (line := source.readline()) not in (b"", END_OF_INPUT):
                    # A connection that is unsure whether a line arrived sends it again, after a line break.
                    with contextlib.suppress(ValueError):
                        if line != previous:
                            loop.call_soon_threadsafe(requests.put_nowait, json.loads(line))
                            previous = line
            with contextlib.suppress(RuntimeError):  # the loop may have ended first
                loop.call_soon_threadsafe(requests.put_nowait, None)
            time.sleep(_EXIT_TIMEOUT)
            os._exit(1)

        threading.Thread(target=read, daemon=True).start()
        while request := await requests.get():
            calls.add(call := asyncio.create_task(self._reply(output, *request)))
            call.add_done_callback(calls.discard)
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
