"""A run folder that is filled by someone else's loop: through `Env`, the HTTP API, or `setup` and `grade`."""

from __future__ import annotations

import threading
from collections import Counter
from pathlib import Path

from cuakit._version import __version__
from cuakit.dataset.datasets import Dataset, Task
from cuakit.episode.episode import Episode
from cuakit.episode.result import Result
from cuakit.episode.runtime import Runtime
from cuakit.episode.settings import Settings
from cuakit.errors import InputError
from cuakit.runs.folder import RunFolder
from cuakit.runs.loop import Loop
from cuakit.runs.statistics import summarize
from cuakit.runs.trajectory import Recorder

AGENT = "external"
_open: dict[Path, Recording] = {}
_guard = threading.RLock()


class Recording:
    """The users of one folder in a process share it. It takes more episodes when it is opened again."""

    def __init__(self, path: Path) -> None:
        self.run = RunFolder(path)
        self._users = 0
        self.run.claim()
        try:
            if not self.run.exists:
                self.run.write_plan({"agent": AGENT, "kit_version": __version__})
            if self.run.plan()["agent"] != AGENT:
                raise InputError(f"{path}: holds a run of `cuakit run`; record into another folder")
            self.run.mend()
            self._results = {(result.task_id, result.attempt): result for result in self.run.results()}
        except BaseException:
            self.run.release()
            raise
        self._attempts = Counter[str]()
        for task_id, attempt in self._results:
            self._attempts[task_id] = max(self._attempts[task_id], attempt)

    @staticmethod
    def open(path: Path) -> Recording:
        path = path.expanduser().resolve()
        with _guard:
            recording = _open[path] = _open.get(path) or Recording(path)
            recording._users += 1
            return recording

    def close(self) -> None:
        with _guard:
            self._users -= 1
            if not self._users:
                del _open[self.run.path]
                self.run.release()

    def recorder(self, task_id: str) -> Recorder:
        with _guard:
            self._attempts[task_id] += 1
            return Recorder(self.run, task_id, self._attempts[task_id], AGENT)

    def save(self, result: Result) -> None:
        key = result.task_id, result.attempt
        with _guard:
            (self.run.replace if key in self._results else self.run.append)(result)
            self._results[key] = result
            self.run.write_summary(summarize(self._results.values()))


class Driven(Loop):
    """An episode that an outside harness steps. If it is recorded, its latest grade is its result."""

    def __init__(
        self, runtime: Runtime, dataset: Dataset, task: Task, settings: Settings, record: Path | None
    ) -> None:
        bundle = dataset.bundle(task)
        self._recording = Recording.open(record) if record else None
        recorder = self._recording.recorder(task.id) if self._recording else None
        evidence = recorder.folder / "evidence" if recorder else None
        super().__init__(Episode(runtime, task, bundle, settings, evidence), recorder)
        self._graded_at: tuple[int, object] | None = None

    @property
    def recorded(self) -> bool:
        return self._recording is not None

    @property
    def graded(self) -> bool:
        """Whether it was graded after its last step."""
        return self._graded_at == (self.episode.steps, self.episode.failure)

    async def grade(self) -> Result:
        result = await super().grade()
        self._graded_at = self.episode.steps, self.episode.failure
        if self._recording:
            self._recording.save(result)
        return result

    async def close(self) -> None:
        """A recorded episode always has a result, so leaving one ungraded does not hide it."""
        try:
            if self._recording and not self.graded:
                await self.grade()
        finally:
            await self.episode.aclose()
            if self._recording:
                self._recording.close()
