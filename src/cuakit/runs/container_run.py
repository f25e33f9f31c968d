"""A run in a container or a Daytona sandbox. It is scheduled there, and its folder is synced to this machine."""

from __future__ import annotations

import asyncio
import contextlib
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from cuakit.agents.factory import split_agent
from cuakit.compile.variants import with_seeds
from cuakit.core.interrupts import INTERRUPTED
from cuakit.remote.backend import BackendFailure, Requirements
from cuakit.remote.inputs import Inputs
from cuakit.remote.paths import remote_argument
from cuakit.remote.session import RemoteSession, container_backend, run_remote
from cuakit.runs.child import Request, parse_event
from cuakit.runs.config import RunConfig
from cuakit.runs.events import DryRun, Failed, Finished, Notice, OnEvent, Progress, Started
from cuakit.runs.plan import build_plan, refuse_to_overwrite
from cuakit.store import run_registry, transfer
from cuakit.store.folder import RunFolder, new_folder
from cuakit.store.losses import TaskInfo, record_rest_as_lost

DAYTONA_JOBS = 4  # a sandbox is sized by its jobs, and sees more cores than it is given


class ContainerRun:
    def __init__(self, config: RunConfig, on_event: OnEvent, command: Sequence[str]) -> None:
        self._config = config = config.portable()
        self._on_event, self._command = on_event, command
        self._inputs = Inputs(
            config,
            config.episode,
            agent=config.agent,
            base_url=config.base_url,
            copy=config.copy,
            out=config.out,
        )
        file, name = split_agent(config.agent)
        self._folder = RunFolder(config.out or new_folder((file.name if file else name).partition(".")[0]))
        self._tasks: list[TaskInfo] | None = None  # known once the run has started

    def _notify(self, line: str) -> None:
        self._on_event(Notice(line))

    def run(self) -> Finished | DryRun:
        """Do the run. A container that fails is replaced as often as `--retries` allows."""
        config, folder = self._config, self._folder
        requirements = Requirements(self._inputs.needs_network, jobs=config.jobs or DAYTONA_JOBS)
        with contextlib.ExitStack() as on_exit:
            stop_requested: Callable[[], bool] = lambda: False  # noqa: E731
            if not config.dry_run:
                on_exit.callback(transfer.remove_if_unused, folder)
                folder.claim()
                on_exit.callback(folder.release)
                stop_requested = on_exit.enter_context(run_registry.stop_requests(folder))
            refuse_to_overwrite(folder, config.resume)
            backend = container_backend(config.on, self._inputs.upload.programs, self._notify)
            for left in reversed(range(config.retries + 1)):
                try:
                    return run_remote(backend, requirements, self._work, stop_requested)
                except BackendFailure as error:
                    failure = error
                    if config.dry_run:
                        raise
                    if left:
                        self._notify(f"cuakit: {error}; trying again")
            return self._record_failure(failure)

    def _remote_config(self, resume: bool) -> RunConfig:
        config = self._config
        return replace(
            config,
            on="local",
            agent=self._inputs.agent,
            dataset=self._inputs.upload.name,
            skip_broken=config.skip_broken and Path(remote_argument(config.skip_broken)),
            out=Path(remote_argument(self._folder.path)),
            jobs=config.jobs or (DAYTONA_JOBS if config.on == "daytona" else None),
            resume=resume,
        )

    async def _work(self, session: RemoteSession) -> Finished | DryRun:
        folder, earlier = self._folder, transfer.files_to_resume(self._folder)
        await session.sync(folder.path, earlier, once_started=True)
        await session.start(
            "cuakit.runs.child", Request(self._remote_config(bool(earlier)).to_keywords()), self._inputs
        )
        outcome: Finished | DryRun | Failed | None = None
        partial_line = b""

        def on_output(stdout: bytes, stderr: bytes) -> None:
            nonlocal outcome, partial_line
            for line in stderr.decode(errors="replace").splitlines():
                self._notify(line)
            *lines, partial_line = (partial_line + stdout).split(b"\n")
            for event in map(parse_event, lines):
                if isinstance(event, Notice | Progress):
                    self._on_event(event)
                elif not isinstance(event, Started):
                    outcome = event
                elif self._tasks is None:
                    self._tasks = event.tasks
                    run_registry.register(folder, event.finished, self._command)
                    self._on_event(Started(str(folder.path), os.getpid(), event.finished, event.tasks))

        status = await session.follow(on_output)
        if status == INTERRUPTED:
            raise asyncio.CancelledError
        if status or not outcome:
            raise BackendFailure(f"the kit ended with status {status} in {session.client.connection.name}")
        if isinstance(outcome, Failed):
            raise outcome.error()
        return msgspec.structs.replace(outcome, folder=str(folder.path))

    def _record_failure(self, error: BackendFailure) -> Finished:
        """Give the failure to every episode that has no result."""
        config, folder, tasks = self._config, self._folder, self._tasks
        if tasks is None:
            if self._inputs.upload.dataset is None:  # only running its sources would say what the tasks are
                raise error
            plan, tasks = build_plan(config, *with_seeds(*config.open(), config.seed), None)
            if not folder.exists:
                folder.write_plan(plan)
        record_rest_as_lost(folder, tasks, error.failure)
        run_registry.remember(folder)
        run_registry.log(folder, str(error))
        self._notify(f"cuakit: {error}")
        self._notify(f"To play the rest, run the same command with --resume --out {folder.path}")
        return Finished(str(folder.path))
