"""A loopback stand-in for Daytona. It reads and answers with the SDK's own types, builds the context that it is
sent, and runs each sandbox as a real container."""

import asyncio
import base64
import io
import json
import os
import secrets
import shlex
import socket
import subprocess
import tarfile
import tempfile
import threading
from datetime import UTC, datetime, timedelta

from aiohttp import web
from daytona.v2._gen import api, toolbox

KEY = "dtn_test_0123456789"
# As `sitecustomize.py`, this keeps the SDK, and all else in the process, from any address but loopback.
LOOPBACK_ONLY = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        address = arguments if event == "socket.getaddrinfo" else arguments[1]
        if isinstance(address, tuple) and address[0] not in ("127.0.0.1", b"127.0.0.1", "localhost"):
            with open(os.environ["REFUSED"], "a") as log:
                print(address[0], file=log)
            raise OSError("only loopback may be reached")

sys.addaudithook(refuse)
"""


def _answer(model, /, **fields):
    checked = model.model_validate({name.rstrip("_"): value for name, value in fields.items()})
    return web.json_response(checked.model_dump(mode="json", by_alias=True, exclude_none=True))


def _error(status, code):
    return web.json_response({"message": code.lower().replace("_", " "), "code": code}, status=status)


class Daytona:
    """`refuse` maps a handler's name to the statuses with which it answers next."""

    def __init__(self, engine):
        self._engine, self._listener = engine, socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.images, self.sandboxes, self.created, self.commands, self.refuse = {}, {}, [], [], {}
        self.boots_as, self.cut_streams, self.answer_creates = "running", 0, threading.Event()
        self.answer_creates.set()
        self.renewals, self.user = [], None  # by default, processes run as the image's own user
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()

    @property
    def undeleted(self):
        return [name for name, sandbox in self.sandboxes.items() if sandbox["status"] != "deleted"]

    def close(self):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _start(self):
        @web.middleware
        async def gate(request, handler):
            public = request.path.startswith(("/storage", "/toolbox"))
            if not public and request.headers.get("Authorization") != f"Bearer {KEY}":
                return _error(401, "UNAUTHORIZED")
            if statuses := self.refuse.get(request.match_info.handler.__name__.lstrip("_")):
                return _error(statuses.pop(0), "REFUSED")
            return await handler(request)

        app, process = web.Application(middlewares=[gate], client_max_size=2**28), "/toolbox/{id}/processes"
        app.add_routes(
            [
                web.post("/build-contexts", self._begin_upload),
                web.put("/storage", self._upload),
                web.post("/build-contexts/{id}/complete", self._uploaded),
                web.post("/images", self._build),
                web.get("/images/{name}", self._image),
                web.post("/sandboxes", self._create),
                web.get("/sandboxes/{id:sbx_\\w+}", self._sandbox),
                web.get("/sandboxes/batch-wait", self._wait),
                web.patch("/sandboxes/{id}/lifecycle-policy", self._renew),
                web.delete("/sandboxes/{id}", self._delete),
                web.post(process, self._start_process),
                web.post(process + "/p/stdin", self._stdin),
                web.get(process + "/p/logs", self._logs),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=False)
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener).start()

    async def _begin_upload(self, request):
        asked = await request.json()
        self._dockerfile = asked["dockerfile"]
        part = {"part_number": 1, "bytes": asked["bytes"], "url": f"{self.origin}/storage"}
        return web.json_response({"id": "upload", "region_id": "eu", "state": "uploading", "parts": [part]})

    async def _upload(self, request):
        self._context = await request.read()
        return web.Response()

    async def _uploaded(self, request):
        return web.json_response({})

    async def _build(self, request):
        name = api.CreateImageRequest.from_dict(await request.json()).name
        with tempfile.TemporaryDirectory() as context, tarfile.open(fileobj=io.BytesIO(self._context)) as tar:
            tar.extractall(context, filter="tar")
            await asyncio.to_thread(self._engine.build, context, self._dockerfile, f"daytona-{name}")
        self.images[name] = self.images[f"img_{name}"] = f"daytona-{name}"
        return _answer(api.AsyncOperation, id=f"img_{name}", status="ready")

    async def _image(self, request):
        if (name := request.match_info["name"]) not in self.images:
            return _error(404, "IMAGE_NOT_FOUND")
        now, flags = datetime.now(UTC), ("anonymous", "default", "deprecated", "format_outdated", "platform")
        return _answer(
            api.Image,
            **dict.fromkeys(flags, False),
            id=f"img_{name.removeprefix('img_')}", status="ready", class_="linux", origin="build", format_version=1,
            region_id="eu", region_ids=["eu"], retention="permanent", created_at=now, updated_at=now,
        )  # fmt: skip

    async def _create(self, request):
        self.created.append(asked := await request.json())
        api.CreateSandboxRequest.from_dict(asked)
        name = f"sbx_{secrets.token_hex(6)}"
        self.sandboxes[name] = {"status": "booting", "frames": [], "changed": asyncio.Event()}
        closed = ["--network", "none"] if asked.get("network_policy", {}).get("block_all") else []
        # The image's own command must stay up. Its processes get none of its variables.
        flags = [
            "--detach",
            "--name",
            name,
            "--no-healthcheck",
            *(["--user", self.user] if self.user else []),
            *closed,
        ]
        flags += shlex.split(os.environ["CUAKIT_RUN_ARGS"])
        await asyncio.to_thread(self._engine, "run", *flags, self.images[asked["image"]])
        await asyncio.to_thread(self.answer_creates.wait)
        self.sandboxes[name]["status"] = self.boots_as
        return web.json_response(
            api.SandboxCreateOperation(
                id=name,
                name=name,
                status="booting",
                toolbox_proxy_url=f"{self.origin}/toolbox",
                wait_cap_seconds=60,
            ).to_dict()
            | {
                "access_token": "token",
                "access_token_expires_at": (datetime.now(UTC) + timedelta(hours=1)).isoformat(),
            }
        )

    def _detail(self, name):
        fields = {"id": name, "name": name, "status": self.sandboxes[name]["status"], "class": "linux"}
        fields |= {"port_map": [], "region_id": "eu", "toolbox_proxy_url": f"{self.origin}/toolbox"}
        return api.Sandbox.from_dict(
            fields | dict.fromkeys(("cpu", "cores_max", "disk_mib", "memory_mib"), 1)
        ).to_dict()

    async def _sandbox(self, request):
        return web.json_response(self._detail(request.match_info["id"]))

    async def _wait(self, request):
        return web.json_response(
            {"sandboxes": [self._detail(n) for n in self.sandboxes if n in request.query_string]}
        )

    async def _renew(self, request):
        self.renewals.append(policy := await request.json())
        api.UpdateSandboxLifecyclePolicyRequest.from_dict(policy)
        return web.json_response({"id": request.match_info["id"], "lifecycle_policy": policy})

    async def _delete(self, request):
        name = request.match_info["id"]
        await asyncio.to_thread(self._engine, "kill", name, status=None)
        await asyncio.to_thread(self._engine, "rm", "--force", name)
        self.sandboxes[name]["status"] = "deleted"
        return _answer(api.AsyncOperation, id=name, status="deleted")

    async def _start_process(self, request):
        name, asked = request.match_info["id"], await request.json()
        self.commands.append(asked)
        sandbox, pipes = self.sandboxes[name], dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = (
            self._engine.program,
            "exec",
            "--interactive",
            name,
            "env",
            "-i",
            "PATH=/usr/bin",
            *asked["argv"],
        )
        sandbox["process"] = process = await asyncio.create_subprocess_exec(*command, **pipes)

        async def keep(channel):
            while data := await getattr(process, channel).read(50_000):
                sandbox["frames"].append((channel, data))
                sandbox["changed"].set()
            sandbox["changed"].set()

        sandbox["readers"] = asyncio.gather(keep("stdout"), keep("stderr"))
        sandbox["readers"].add_done_callback(lambda _: sandbox["changed"].set())
        return _answer(
            toolbox.ProcessDto, id="p", kind="exec", state="running", stdin="open", cwd="/", keepLogs="on_exit_ttl",
            createdAt=datetime.now(UTC).isoformat(), truncatedHead=False,
        )  # fmt: skip

    async def _stdin(self, request):
        sandbox = self.sandboxes[request.match_info["id"]]
        if sandbox["readers"].done():
            return _error(409, "SANDBOX_NOT_RUNNING")
        sandbox["process"].stdin.write(base64.b64decode((await request.json())["data"]))
        # It has arrived, and the caller cannot know that.
        return _error(500, "LOST") if self.refuse.pop("after_stdin", None) else web.Response(status=204)

    async def _logs(self, request):
        sandbox, sent = self.sandboxes[request.match_info["id"]], int(request.query.get("cursor", 0))
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        while not (sandbox["readers"].done() and sent == len(sandbox["frames"])):
            if sent == len(sandbox["frames"]):
                sandbox["changed"].clear()
                await sandbox["changed"].wait()
                continue
            channel, data = sandbox["frames"][sent]
            sent += 1
            frame = toolbox.LogFrameDto(
                channel=channel, cursor=str(sent), data=base64.b64encode(data).decode(), timestamp=1
            )
            await stream.write(f"event: log\ndata: {json.dumps(frame.to_dict())}\n\n".encode())
            if self.cut_streams:
                self.cut_streams -= 1
                return stream
        await stream.write(f'event: eof\ndata: {{"cursor": "{sent}"}}\n\n'.encode())
        return stream
