"""One command in one place, from the outside: carrying its files in, following it, and bringing its files back."""

from __future__ import annotations

import asyncio
import contextlib
import os
import secrets
import signal
import sys
import tempfile
from argparse import Namespace
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from cuakit.cli import remote_main
from cuakit.core.errors import InputError
from cuakit.core.extras import require
from cuakit.core.home import home
from cuakit.remote import file_sync, inputs
from cuakit.remote.container import Engine
from cuakit.remote.image import Recipe
from cuakit.remote.rpc import CHUNK, VERSION, Link, Needs, PlaceFailed, Remote, decode, encode
from cuakit.remote.tunnels import Tunnels

T = TypeVar("T")
Opener = Callable[[Needs], contextlib.AbstractAsyncContextManager[Link]]


def prepare(place: str, programs: tuple[str, ...]) -> Opener:
    """Checks what can be checked at once, and has the image built."""
    if place == "daytona":
        require("daytona")
        from cuakit.remote.daytona import opener

        return opener(Recipe(programs))
    engine = Engine.find(place)
    image = engine.image(Recipe(programs))
    return lambda needs: engine.open(image, needs)


@dataclass
class Mirror:
    path: Path
    on_delivery: Callable[[set[str]], None]
    live: bool = False  # whether a process inside was writing it, when last asked


def show(number: int, text: bytes) -> None:
    stream = sys.stderr if number else sys.stdout
    stream.write(text.decode(errors="replace"))
    stream.flush()


class Visit:
    def __init__(self, remote: Remote) -> None:
        self.remote, self.tunnels = remote, Tunnels(remote)
        self.mirrors: dict[str, Mirror] = {}
        self.started = False
        self._carried: dict[str, file_sync.Stamp] = {}
        self._carrying, self._collecting = asyncio.Lock(), asyncio.Lock()

    async def carry(self, files: Mapping[str, Path | bytes], *, all_of: str | None = None) -> None:
        """Only what has changed goes. With `all_of`, that folder loses what is no longer among the files."""
        async with self._carrying:
            if gone := [n for n in self._carried if all_of and n.startswith(f"{all_of}/") and n not in files]:
                await self.remote.call("remove", paths=gone)
            stamps = {name: file_sync.stamp(path) for name, path in files.items() if isinstance(path, Path)}
            changed = {
                n: file for n, file in files.items() if n not in stamps or stamps[n] != self._carried.get(n)
            }
            if changed:
                with tempfile.TemporaryFile() as parcel:
                    await asyncio.to_thread(file_sync.pack, changed, parcel)
                    size, spool = parcel.tell(), secrets.token_hex(8)
                    parcel.seek(0)
                    while data := parcel.read(CHUNK):
                        await self.remote.call(
                            "put", spool=spool, data=encode(data), last=parcel.tell() == size
                        )
            self._carried = {name: old for name, old in self._carried.items() if name not in gone} | stamps

    async def lend(self, urls: Iterable[object]) -> None:
        for address in sorted(inputs.loopback_addresses(urls)):
            await self.tunnels.lend(*address)

    async def mirror(
        self,
        path: Path,
        given: Mapping[str, bytes] | None = None,
        on_delivery: Callable[[set[str]], None] = lambda names: None,
        *,
        once_started: bool = False,
    ) -> None:
        """From now on, what is written in this folder inside is written here. It starts with `given` in it."""
        folder = file_sync.inner(path)
        await self.carry({f"{folder}/{name}": data for name, data in (given or {}).items()})
        async with self._collecting:
            await self.remote.call("watch", folder=folder, once_started=once_started)
            self.mirrors[folder] = Mirror(path, on_delivery)

    async def forget(self, folder: str) -> None:
        async with self._collecting:
            del self.mirrors[folder]
            await self.remote.call("remove", paths=[folder])

    async def collect(self, folders: Iterable[str]) -> None:
        async with self._collecting:
            for folder in [folder for folder in folders if folder in self.mirrors]:
                mirror, part = self.mirrors[folder], await self.remote.call("collect", folder=folder)
                mirror.live = part["live"]
                with tempfile.TemporaryFile() as parcel:
                    parcel.write(decode(part["data"]))
                    while part["more"]:
                        part = await self.remote.call("get", spool=part["more"])
                        parcel.write(decode(part["data"]))
                    parcel.seek(0)
                    mirror.on_delivery(file_sync.deliver(parcel, mirror.path))

    async def start(self, args: Namespace, environment: Mapping[str, str]) -> None:
        await self.lend(
            [getattr(args, "base_url", None), getattr(args, "judge_base_url", None), *environment.values()]
        )
        await self.mirror(home() / "evidence")
        ours = {"CUAKIT_HOME": file_sync.inner(home()), "HF_HUB_CACHE": inputs.HUB_CACHE}
        ours |= {"HF_HUB_OFFLINE": "1"}  # the dataset has been carried in, and the user's token has not
        flags: dict[str, object] = remote_main.written(args) | {"on": "local", "env_file": None, "copy": []}
        await self.remote.call(
            "start", arguments=flags, environment={**environment, **ours}, cwd=file_sync.inner(Path())
        )
        self.started = True

    async def follow(
        self,
        output: Callable[[int, bytes], None] = show,
        after_news: Callable[[], Awaitable[None]] | None = None,
    ) -> int:
        """The command's exit status. A line is shown only once the files that it speaks of are here."""
        while True:
            news = await self.remote.call("news")
            await self.collect(news["changed"] if news["status"] is None else list(self.mirrors))
            for number in (1, 0):
                if text := decode(news["outputs"][number]):
                    output(number, file_sync.outer(text))
            if (status := news["status"]) is not None:
                if status < 0:
                    raise PlaceFailed(f"the kit was ended by signal {-status} in {self.remote.link.name}")
                return int(status)
            if after_news:
                await after_news()


@contextlib.asynccontextmanager
async def _visiting(opener: Opener, needs: Needs) -> AsyncIterator[Visit]:
    async with opener(needs) as link:
        visit = Visit(Remote(link))
        try:
            if await visit.remote.call("hello") != VERSION:
                raise InputError("CUAKIT_IMAGE holds another version of the kit: build it again, or unset it")
            if needs.publish and not link.publishes:
                await visit.tunnels.publish(*needs.publish)
            yield visit
        finally:
            await visit.tunnels.close()
            await visit.remote.close()


def pay_visit(opener: Opener, needs: Needs, work: Callable[[Visit], Awaitable[T]]) -> T:
    """An interrupt is passed on to the command, and a second gives up on it. None stops the place's removal."""

    async def main() -> T:
        task, interrupts = asyncio.current_task(), 0
        visit: Visit | None = None
        leaving, calls = False, set()
        assert task

        async def pass_on(visit: Visit) -> None:
            with contextlib.suppress(PlaceFailed):
                await visit.remote.call("interrupt")

        def interrupted() -> None:
            nonlocal interrupts, leaving
            interrupts += 1
            if visit and visit.started and interrupts == 1:
                calls.add(asyncio.create_task(pass_on(visit)))
            elif not leaving:
                leaving = task.cancel()

        hang_up = (
            [signal.SIGHUP]
            if os.name == "posix" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
            else []
        )
        for number in (signal.SIGINT, *hang_up):
            signal.signal(number, lambda *_: task.get_loop().call_soon_threadsafe(interrupted))
        try:
            async with _visiting(opener, needs) as visit:
                try:
                    return await work(visit)
                finally:
                    leaving = True
        except PlaceFailed:
            if interrupts:  # it may have come before the command could take it
                raise asyncio.CancelledError from None
            raise

    before = {n: signal.getsignal(n) for n in (signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT))}
    try:
        return asyncio.run(main())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
