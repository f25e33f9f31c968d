"""The local proxy of a service that runs in a container.

Harnesses reach that service at its own port. `setup`, `grade` and `stop` go through this proxy, which uploads their
datasets and syncs their run folders.
"""

from __future__ import annotations

import asyncio
import contextlib
import glob
import json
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
from cuakit.integrations.http.client import Address, ServiceRegistry, note_loss
from cuakit.remote.backend import BackendFailure
from cuakit.remote.inputs import dataset_upload
from cuakit.remote.paths import remote_path, with_local_paths
from cuakit.remote.session import RemoteSession, print_output
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder
from cuakit.store.losses import TaskInfo, append_lost, lost_result
from cuakit.store.transfer import read_files

_BUILT_IN = "/opt/cuakit"


@dataclass(frozen=True)
class _RemoteEpisode:
    dataset: Dataset | None
    task_id: str
    record: str | None
    graded: bool = False


class ServiceProxy:
    def __init__(self, session: RemoteSession) -> None:
        self._session, self._token = session, secrets.token_urlsafe(24)
        self._service: Address | None = None
        self._episodes: dict[str, _RemoteEpisode] = {}
        self._held: dict[str, RunFolder] = {}
        self._users = Counter[str]()
        self._holding = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def recording(self, path: Path | None) -> AsyncIterator[str | None]:
        """Claim and sync a run folder until the service has closed it, and yield its path in the container."""
        if path is None:
            yield None
            return
        name, folder = remote_path(path), RunFolder(path)
        async with self._holding:
            if name not in self._held:
                folder.claim()
                self._held[name] = folder
                folder.repair()
                await self._session.sync(folder.path, read_files(folder.path, "run.json", "results.jsonl"))
                run_registry.remember(folder)
            self._users[name] += 1
        try:
            yield name
            await self._session.fetch([name])
        finally:
            self._users[name] -= 1

    async def _release_closed(self) -> None:
        """Release the run folders that the service no longer writes."""
        async with self._holding:
            for name in [n for n in self._held if not (self._users[n] or self._session.live[n])]:
                await self._session.fetch([name])
                if not self._session.live[name]:
                    await self._session.end_sync(name)
                    self._held.pop(name).release()
                    self._episodes = {
                        key: each for key, each in self._episodes.items() if each.record != name
                    }

    async def _post(self, path: str, body: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        assert self._service
        request = {"url": self._service.url + path, "token": self._service.token, "body": body}
        status, text = await self._session.client.call("post", tuple[int, str], slow=True, **request)
        return status, json.loads(with_local_paths(text.encode()))

    async def _reset(self, body: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        task_id = body["task_id"]
        upload = await asyncio.to_thread(
            dataset_upload, body["dataset"], body["config"], None, [glob.escape(task_id)]
        )
        await self._session.upload(upload.files, all_of=upload.name)
        await self._session.forward_ports(
            [body.get("judge_base_url"), *body["variables"].values(), *body["keys"].values()]
        )
        async with self.recording(body["record"] and Path(body["record"])) as record:
            status, answer = await self._post(
                "/reset", body | {"dataset": upload.name or _BUILT_IN, "record": record}
            )
            if "episode" in answer:
                self._episodes[answer["episode"]] = _RemoteEpisode(upload.dataset, task_id, record)
                answer["container"] = self._session.client.connection.id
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
                await self._session.fetch(list(self._session.synced))
                await self._release_closed()
        except BackendFailure as error:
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
        self, registry: ServiceRegistry, on_exit: contextlib.ExitStack, ready: Callable[[], None]
    ) -> int:
        """Serve until the service ends. It stays registered until `on_exit` closes, after its container."""
        listener = socket.create_server(("127.0.0.1", 0))
        runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=5)
        await runner.setup()
        await web.SockSite(runner, listener).start()

        def output(stdout: bytes, stderr: bytes) -> None:
            print_output(b"", stderr + stdout if self._service else stderr)
            if stdout and not self._service:
                self._service = Address(**json.loads(stdout.splitlines()[0]))
                own = Address.own(f"http://127.0.0.1:{listener.getsockname()[1]}", self._token)
                on_exit.enter_context(registry.holding(own))
                ready()

        try:
            return await self._session.follow(output, self._release_closed)
        except BackendFailure as error:
            self._record_losses(error)
            raise
        finally:
            await runner.cleanup()
            for folder in self._held.values():
                folder.release()

    def _record_losses(self, error: BackendFailure) -> None:
        """Fail the live episodes, so that `grade` reports it and no run folder leaves one out."""
        for episode, started in self._episodes.items():
            if started.dataset is None:
                continue
            task = started.dataset.task(started.task_id)
            info = TaskInfo.of(task, started.dataset.bundle(task))
            folder = None if started.graded else self._held.get(started.record or "")
            result = (
                append_lost(folder, info, error.failure) if folder else lost_result(info, 1, error.failure)
            )
            note_loss(episode, result.to_dict())
