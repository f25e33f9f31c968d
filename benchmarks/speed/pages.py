"""What every contender plays: tasks of our apps as mouse and keyboard actions, and a server for their pages."""

from __future__ import annotations

import multiprocessing
import secrets
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from multiprocessing.connection import Connection
from typing import Any

import requests

import cuakit
from cuakit.agents.reference import Reference
from cuakit.apps.host import listen, standalone
from cuakit.compile.loading import open_dataset
from cuakit.dataset.endpoints import placeholder
from cuakit.formats.reference import SOLUTION

Action = dict[str, Any]
MAX_CLICKS = 4


@dataclass(frozen=True)
class Script:
    task: cuakit.Task
    state: dict[str, Any]
    steps: list[list[Action]]  # for each step of the reference, the actions that it comes to
    clicks: list[Action]  # those that it starts with
    title: str  # of the page after them


async def record(env: cuakit.AsyncEnv, task: cuakit.Task) -> Script:
    seen, steps, titles = await env.reset(task), [], []
    state = (await env.state())["current_state"]
    for step in SOLUTION.parse(open_dataset().reference(task) or b"", task.id).steps:
        agent, batch = Reference([step], pixels=True), []
        while (action := agent.next_action(seen))["action"] != "done":
            seen = await env.step(action)
            batch.append(action)
            titles.append(seen.tabs[0].title)
        steps.append(batch)
    actions = (action for batch in steps for action in batch)
    clicks = list(takewhile(lambda a: a["action"] == "click" and a.keys() == {"action", "x", "y"}, actions))[
        :MAX_CLICKS
    ]
    return Script(task, state, steps, clicks, titles[len(clicks) - 1])


def typical_task(app: str) -> cuakit.Task:
    """The app's task whose reference has the median length."""
    tasks = sorted(
        (t for t in cuakit.tasks() if t.row["app"] == app), key=lambda t: t.row["reference_length"]
    )
    return tasks[len(tasks) // 2]


def _serve(app: str, now: datetime | None, port: Connection) -> None:
    server = listen(standalone(app, now))
    port.send(server.effective_port)
    server.run()


class Site:
    """One app with its state API open, on the task's clock, so that rivals see the pages that the kit does."""

    def __init__(self, script: Script) -> None:
        self._script, self._bundle = script, open_dataset().bundle(script.task)
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        context.Process(
            target=_serve, args=(script.task.row["app"], self._bundle.now, theirs), daemon=True
        ).start()
        self.origin = f"http://127.0.0.1:{ours.recv()}"
        self._key = self._bundle.app_keys[0]
        self._start = script.task.row["initial_url_template"].removeprefix(placeholder(self._key))
        requests.get(self.fresh_url(), timeout=60).raise_for_status()

    def fresh_url(self) -> str:
        sid = secrets.token_hex(8)
        requests.post(
            f"{self.origin}/post?sid={sid}", json={"state": self._script.state}, timeout=60
        ).raise_for_status()
        return self.origin + self._start.replace("{sid}", sid)

    def episode(self) -> dict[str, Any]:
        reward = self._bundle.materialized({self._key: self.origin}).files["reward.py"].decode()
        return {
            "origin": self.origin,
            "start": self._start,
            "state": self._script.state,
            "steps": self._script.steps,
            "reward": reward,
        }
