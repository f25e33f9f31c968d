"""The environment that a harness steps from its own async code."""

from __future__ import annotations

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Any, Unpack

from cuakit.agents.agent import Turn
from cuakit.agents.formats import check_format
from cuakit.browser.observation import Observation
from cuakit.dataset.datasets import Task
from cuakit.episode.options import Options, settings_from
from cuakit.episode.result import Result
from cuakit.episode.runtime import Runtime, check_trust
from cuakit.errors import Fault, InputError
from cuakit.loading import DatasetName, open_dataset, pick
from cuakit.runs.recording import Driven, Recording


@dataclass
class _Shared:
    """The environments of one event loop share browsers and servers, until the last of them closes."""

    started: asyncio.Task[Runtime]
    users: int = 0


_shared: dict[asyncio.AbstractEventLoop, _Shared] = {}


class AsyncEnv:
    """One episode at a time. For several at once, make several. `docs/agents.md` lists the options."""

    def __init__(
        self,
        dataset: DatasetName = None,
        *,
        config: str | None = None,
        record: str | os.PathLike[str] | None = None,
        trust_scripts: bool = False,
        **options: Unpack[Options],
    ) -> None:
        self._settings = settings_from(**options)
        self._dataset = open_dataset(dataset, config)
        check_trust(self._dataset, trust_scripts)
        self._record = Path(record) if record else None
        self._shared: _Shared | None = None
        self._current: Driven | None = None
        self._recording: Recording | None = None

    @property
    def tasks(self) -> list[Task]:
        return self._dataset.tasks

    @property
    def _loop(self) -> Driven:
        if self._current is None:
            raise InputError("there is no episode yet: call reset(task_id) first")
        return self._current

    async def reset(self, task_id: str | Task, *, seed: int | None = None) -> Observation:
        """End the episode under way and start another. A `seed` above 0 gives a variant of the task."""
        dataset, task = pick(self._dataset, task_id.id if isinstance(task_id, Task) else task_id, seed)
        await self._end_episode()
        runtime = await self._runtime()
        if self._record and not self._recording:
            self._recording = Recording.open(self._record)  # held, so that each episode need not read it anew
        self._current = Driven(runtime, dataset, task, self._settings, self._record)
        seen = await self._current.start()
        runtime.browsers.prepare(self._settings.screen)
        return seen

    async def step(self, action: Any, *, format: str = "canonical") -> Observation:
        """Carry out an action, or a list of them up to the first that fails."""
        check_format(format)
        return await self._loop.step(Turn(action, format))

    async def grade(self) -> Result:
        """Run the task's own reward. It may be called again, and changes nothing."""
        return await self._loop.grade()

    async def state(self, app: str | None = None) -> dict[str, Any]:
        """The controller's view of the app, which the agent must not be shown."""
        return await self._loop.episode.state(app)

    async def abort(self, reason: str) -> Result:
        """Report that the harness broke, so that the episode gets no reward instead of a zero."""
        await self._loop.episode.abort(Fault("aborted", str(reason)))
        return await self._loop.grade()

    async def close(self) -> None:
        shared, self._shared = self._shared, None
        try:
            await self._end_episode()
        finally:
            recording, self._recording = self._recording, None
            if recording:
                recording.close()
            if shared:
                shared.users -= 1
                if not shared.users:
                    del _shared[shared.started.get_loop()]
                    await (await shared.started).__aexit__(None, None, None)

    async def _runtime(self) -> Runtime:
        if self._shared is None:
            loop = asyncio.get_running_loop()
            if loop not in _shared:
                _shared[loop] = _Shared(loop.create_task(Runtime().__aenter__()))
            self._shared = _shared[loop]
            self._shared.users += 1
        return await asyncio.shield(self._shared.started)

    async def _end_episode(self) -> None:
        current, self._current = self._current, None
        if current:
            await current.close()

    async def __aenter__(self) -> AsyncEnv:
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        try:
            if error and self._record and self._current and not self._current.graded:
                await self._current.episode.abort(Fault("aborted", f"the harness raised {error!r}"))
        finally:
            await self.close()
