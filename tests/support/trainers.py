"""What the tests of the trainers' adapters share: tasks that pass, fail and break, and a model that plays them."""

import contextlib
import json
import os
import re
import subprocess
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil

import cuakit
from cuakit.agents.reference import Reference
from cuakit.compile.generated import build_generated
from cuakit.dataset.datasets import builtin_root
from tests.support import providers
from tests.support.bundles import mail_bundle, write
from tests.support.commands import own_processes

STAR = re.compile(r'\[(e\d+)\] \w+ "(?:Not starred|Star)"')
SERIES = {"apps": ["mail"], "levels": [1], "seed": 1}
_OFFLINE = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "PRIME_RUNS_MODE": "disabled",
    "INSPECT_TELEMETRY": "",
    "ENABLE_WEB_INTERFACE": "false",
    "GRADIO_ANALYTICS_ENABLED": "False",
    "FASTMCP_CHECK_FOR_UPDATES": "off",
}


def environment(*paths):
    """The variables for a tool's process. It may cache its bytecode, which makes its next start far quicker."""
    python_path = os.pathsep.join(map(str, paths or [builtin_root() / "src"]))
    return os.environ | _OFFLINE | {"PYTHONPATH": python_path, "PYTHONDONTWRITEBYTECODE": ""}


def write_tasks(folder):
    """Write a dataset in which each task's instruction is its id, which tells `StarModel` what to do."""
    faults = {
        "task-passes": {},
        "task-fails": {},
        "task-setup-crashes": {"before": "raise SystemExit(3)\n"},
        "task-reward-crashes": {"reward": "raise SystemExit(3)"},
        "task-model-refuses": {},
    }
    return write(folder, *(mail_bundle(name, instruction=name, **fault) for name, fault in faults.items()))


def browsers(pid):
    """The main process of each Chromium under a process, and not the script that Debian starts it from."""
    parents = {}
    for process in own_processes("--remote-debugging-pipe", parent=pid):
        with contextlib.suppress(psutil.Error):
            line = " ".join(process.cmdline())
            if not line.startswith("/bin/sh") and "--type=" not in line:
                parents[process] = process.parent()
    return {process for process, parent in parents.items() if parent not in parents}


@cache
def pixel_solution():
    """Return the first task of `SERIES`, and the replies with which Qwen3-VL would pass it."""
    task_id = cuakit.Curriculum(**SERIES).task_id(0)
    reference = Reference(build_generated(task_id).task.reference, pixels=True)
    conversation, replies = cuakit.Conversation("qwen3-vl"), []
    with cuakit.Env() as env:
        seen = env.reset(task_id)
        while not seen.terminated:
            conversation.request(seen)
            replies.append(conversation.write(reference.next_action(seen)))
            seen = env.step(conversation.read(replies[-1]))
    return task_id, replies


def images(request):
    parts = (part for message in request["messages"] for part in message["content"] or ())
    return [part["image_url"]["url"] for part in parts if isinstance(part, dict) and "image_url" in part]


class StarModel:
    """Plays the tasks of `write_tasks`. In `task-passes` it stars the email, and then finds one request too long."""

    def __init__(self):
        self._turns = 0

    def __call__(self, request):
        page = request["messages"][-1]["content"][-1]["text"]
        if "task-model-refuses" in page:
            return providers.error(403, "The key has expired.")
        if "task-passes" in page:
            self._turns += 1
            if self._turns == 1:
                return providers.chat(json.dumps({"action": "click", "ref": STAR.search(page)[1]}))
            if len(request["messages"]) > 2:
                return providers.error(400, "This model's maximum context length is 2048 tokens.")
        return providers.chat('{"action": "done"}')


class ModelServer:
    """A chat server that answers with `model(request)`, and notes each Chromium that the tool has meanwhile."""

    def __init__(self, model):
        self.requests, self.browsers, self._tool = [], set(), None
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                server.requests.append(request)
                server.browsers |= browsers(server._tool.pid)
                reply = model(request)
                status, body = reply[:2] if isinstance(reply, tuple) else (200, reply)
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *args):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def run(self, *command, **options):
        """Serve a tool's command until it ends, and return what it printed."""
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        self._tool = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
        )
        try:
            printed, _ = self._tool.communicate()
        finally:
            self._tool.kill()
            self._server.shutdown()
            self._server.server_close()
        assert self._tool.returncode == 0, printed
        return printed
