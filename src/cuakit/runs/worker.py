"""A worker: a process that plays attempts for a `WorkerPool`, and sends back their results and files."""

from __future__ import annotations

import asyncio
import contextlib
import os
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from cuakit._version import __version__
from cuakit.agents.factory import split_agent
from cuakit.apps import registry
from cuakit.compile.trust import check_scripts_may_run
from cuakit.core.errors import InputError
from cuakit.episode.runtime import Runtime
from cuakit.remote.rpc import Chunk, Service
from cuakit.rollout.attempt import Attempt, AttemptRunner
from cuakit.runs.config import RunConfig
from cuakit.runs.plan import load_agent
from cuakit.store.folder import RunFolder
from cuakit.store.transfer import pack_episode


class WorkerConfig(msgspec.Struct):
    run: dict[str, Any]  # `RunConfig.to_keywords()`
    variables: dict[str, str]  # the keys and addresses of the run's model and judge
    agent_files: dict[str, bytes]  # for a worker on another machine
    identity: dict[str, str]  # the version of the kit, and the hash of each app that the run uses


class AttemptResult(msgspec.Struct):
    result: dict[str, Any] | None  # None if the cost limit was reached
    files: Chunk
    spent: float  # by this worker so far


class Worker(Service):
    def __init__(self, scratch: Path) -> None:
        super().__init__()
        self._scratch, self._on_exit = scratch, contextlib.AsyncExitStack()
        self._references: dict[str, bytes | None] = {}
        self._spent, self._charged = 0.0, asyncio.Event()
        self.out_of_money = False

    def charge(self, dollars: float) -> None:
        self._spent += dollars
        self._charged.set()

    async def next_charge(self) -> float:
        """Wait until the agent spends money, and return what this worker has spent so far."""
        await self._charged.wait()
        self._charged.clear()
        return self._spent

    async def stop_spending(self) -> None:
        self.out_of_money = True

    async def configure(self, config: WorkerConfig) -> None:
        own = {"cua-bench-kit": __version__} | {app.name: app.sha256 for app in registry.all_apps()}
        if differing := [name for name, wanted in config.identity.items() if own.get(name) != wanted]:
            raise InputError(f"its {differing[0]} differs from the run's: install the same one everywhere")
        os.environ.update(config.variables)
        run = RunConfig.from_keywords(config.run)
        if not run.trust_scripts:
            check_scripts_may_run("the dataset")
        for name, data in config.agent_files.items():
            (self._scratch / name).write_bytes(data)
        file, function = split_agent(run.agent)
        if file and config.agent_files:
            run = replace(run, agent=f"{self._scratch / file.name}:{function}")
        agent, settings = load_agent(run, lambda task: self._references[task.id])
        self._runner = AttemptRunner(RunFolder(self._scratch), agent, settings, run.max_seconds, run.video)
        self._runtime = await self._on_exit.enter_async_context(Runtime())
        if agent.close:
            self._on_exit.push_async_callback(agent.close)

    async def play(self, attempt: Attempt, reference: bytes | None) -> AttemptResult:
        self._references[attempt.task.id] = reference
        folder = RunFolder(self._scratch / str(next(self._numbers)))
        try:
            result = await replace(self._runner, folder=folder).play(self._runtime, attempt, self)
            files = await self._offer(partial(pack_episode, folder))
        except OSError as error:  # such as a full disk, with which no other attempt would fare better
            raise InputError(str(error)) from None
        return AttemptResult(result.to_dict() if result else None, files, self._spent)

    async def serve(self) -> None:
        async with self._on_exit:
            await super().serve()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="cuakit-worker-") as scratch:
        asyncio.run(Worker(Path(scratch)).serve())
