"""The service in a place. Harnesses reach it at its own port; `setup`, `grade` and `stop` come by this desk,
which carries their datasets in and their run folders out."""

from __future__ import annotations

import asyncio
import contextlib
import glob
import json
import os
import secrets
import socket
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from aiohttp import web

from cuakit.core.errors import InputError
from cuakit.dataset.datasets import Dataset
from cuakit.integrations.http.api import authorized
from cuakit.integrations.http.client import Address, Registry, note_loss
from cuakit.remote import file_sync, inputs
from cuakit.remote.rpc import PlaceFailed
from cuakit.remote.session import Visit, show
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder
from cuakit.store.losses import lost
from cuakit.store.stats import RunStats

_BUILT_IN = "/opt/cuakit"


@dataclass(frozen=True)
class _Started:
    dataset: Dataset | None
    task_id: str
    record: str | None
    graded: bool = False


class Desk:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._token = visit, secrets.token_urlsafe(24)
        self._inside: Address | None = None
        self._episodes: dict[str, _Started] = {}
        self._held: dict[str, RunFolder] = {}
        self._users = Counter[str]()
        self._holding = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def recording(self, path: Path | None) -> AsyncIterator[str | None]:
        """The folder's name inside. It is held here from now until the service inside lets go of it."""
        if path is None:
            yield None
            return
        name, folder = file_sync.inner(path), RunFolder(path)
        async with self._holding:
            if name not in self._held:
                folder.claim()
                self._held[name] = folder
                folder.repair()
                kept = [folder.path / file for file in ("run.json", "results.jsonl")]
                await self._visit.mirror(folder.path, {p.name: p.read_bytes() for p in kept if p.exists()})
                run_registry.remember(folder)
            self._users[name] += 1
        try:
            yield name
            await self._visit.collect([name])
        finally:
            self._users[name] -= 1

    async def _let_go(self) -> None:
        async with self._holding:
            for name in [n for n in self._held if not (self._users[n] or self._visit.mirrors[n].live)]:
                await self._visit.collect([name])
                if not self._visit.mirrors[name].live:
                    await self._visit.forget(name)
                    self._held.pop(name).release()
                    self._episodes = {
                        key: each for key, each in self._episodes.items() if each.record != name
                    }

    async def _post(self, path: str, body: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        assert self._inside
        status, text = await self._visit.remote.call(
            "post", patient=True, url=self._inside.url + path, token=self._inside.token, body=body
        )
        return status, json.loads(file_sync.outer(text.encode()))

    async def _reset(self, body: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        task_id = body["task_id"]
        cargo = await asyncio.to_thread(
            inputs.cargo, body["dataset"], body["config"], None, [glob.escape(task_id)]
        )
        await self._visit.carry(cargo.files, all_of=cargo.name)
        await self._visit.lend(
            [body.get("judge_base_url"), *body["variables"].values(), *body["keys"].values()]
        )
        async with self.recording(body["record"] and Path(body["record"])) as record:
            status, answer = await self._post(
                "/reset", body | {"dataset": cargo.name or _BUILT_IN, "record": record}
            )
            if "episode" in answer:
                self._episodes[answer["episode"]] = _Started(cargo.dataset, task_id, record)
                answer["container"] = self._visit.remote.link.id
        return status, answer

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if not authorized(request, self._token):
            return web.json_response({"error": "this port is for the kit's own commands"}, status=401)
        try:
            body = await request.json()
            status, answer = await (
                self._reset(body) if request.path == "/reset" else self._post(request.path, body)
            )
            if request.path != "/stop":
                await self._visit.collect(list(self._visit.mirrors))
                await self._let_go()
        except PlaceFailed as error:
            return web.json_response({"error": str(error), "failure": vars(error.failure)}, status=502)
        except (InputError, OSError) as error:
            return web.json_response({"error": str(error)}, status=400)
        if (
            status == 200
            and (started := self._episodes.pop(body.get("episode"), None))
            and request.path != "/close"
        ):
            self._episodes[body["episode"]] = replace(started, graded=True)
        return web.json_response(answer, status=status)

    async def serve(
        self, registry: Registry, on_exit: contextlib.ExitStack, ready: Callable[[], None]
    ) -> int:
        """Until the service ends. It stays registered until `on_exit` closes, after the place has gone."""
        listener = socket.create_server(("127.0.0.1", 0))
        runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=5)
        await runner.setup()
        await web.SockSite(runner, listener).start()

        def output(number: int, text: bytes) -> None:
            if number or self._inside:
                return show(1, text)
            self._inside = Address(**json.loads(text.splitlines()[0]))
            desk = Address(f"http://127.0.0.1:{listener.getsockname()[1]}", self._token, os.getpid())
            on_exit.enter_context(registry.holding(desk))
            return ready()

        try:
            return await self._visit.follow(output, self._let_go)
        except PlaceFailed as error:
            self._write_off(error)
            raise
        finally:
            await runner.cleanup()
            for folder in self._held.values():
                folder.release()

    def _write_off(self, error: PlaceFailed) -> None:
        """So that `grade` gives an environment failure, and a run folder hides no episode."""
        for episode, started in self._episodes.items():
            if started.dataset is None:
                continue
            folder = None if started.graded else self._held.get(started.record or "")
            results = list(folder.results()) if folder else []
            attempt = 1 + max(
                (each.attempt for each in results if each.task_id == started.task_id), default=0
            )
            task = started.dataset.task(started.task_id)
            result = lost(task, started.dataset.bundle(task), attempt, error.failure)
            note_loss(episode, result.to_dict())
            if folder:
                folder.append(result)
                folder.write_summary(RunStats([*results, result]))
