"""A line to one hand, and the process at its far end."""

from __future__ import annotations

import asyncio
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Protocol

_EXIT_TIMEOUT = 20


class Link(Protocol):
    """`send` and `receive` raise `ConnectionError` once the hand is lost."""

    @property
    def name(self) -> str: ...

    async def send(self, message: bytes) -> None: ...

    async def receive(self) -> bytes: ...

    async def close(self) -> None: ...


class HandProcess:
    """Its methods block. One thread may send while another receives."""

    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "cuakit.runs.worker", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=2,  # what an agent prints must not end up in a JSON document
                pass_fds=[theirs.fileno()],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,
            )
        self._connection = Connection(self._socket.dup().detach())

    def send(self, message: bytes) -> None:
        self._connection.send_bytes(message)

    def receive(self) -> bytes:
        try:
            return self._connection.recv_bytes()
        except (EOFError, OSError):
            raise ConnectionError("its process ended") from None

    def close(self) -> None:
        self._socket.shutdown(socket.SHUT_RDWR)
        try:
            self._process.wait(_EXIT_TIMEOUT)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._socket.close()


class LocalLink:
    name = "a worker process"

    def __init__(self) -> None:
        self._hand = HandProcess()
        self._sender, self._receiver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    async def send(self, message: bytes) -> None:
        await asyncio.wrap_future(self._sender.submit(self._hand.send, message))

    async def receive(self) -> bytes:
        return await asyncio.wrap_future(self._receiver.submit(self._hand.receive))

    async def close(self) -> None:
        await asyncio.to_thread(self._hand.close)
        for threads in (self._sender, self._receiver):
            threads.shutdown(wait=False)
