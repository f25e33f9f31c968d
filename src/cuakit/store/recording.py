"""A run folder that is filled by someone else's loop: through `Env`, the HTTP API, or `setup` and `grade`."""

from __future__ import annotations

import threading
import time
from collections import Counter
from pathlib import Path

from cuakit._version import __version__
from cuakit.core.errors import InputError
from cuakit.core.result import Result
from cuakit.formats.run import Plan
from cuakit.store.folder import RunFolder
from cuakit.store.run_registry import remember
from cuakit.store.stats import RunStats
from cuakit.store.trajectory import Recorder

AGENT = "external"
# The summary is rewritten at each of the first results, and then in no more than this share of the time.
_ALWAYS_UP_TO, _SUMMARY_SHARE = 100, 0.02
_open: dict[Path, Recording] = {}
_guard = threading.RLock()


class Recording:
    """A run folder that is open for outside episodes. Its users in one process share one instance."""

    # A harness that plays one episode at a time closes the folder after each, and need not read it all again.
    _last_closed: Recording | None = None

    def __init__(self, path: Path) -> None:
        self.run = RunFolder(path)
        self._users = 0
        self._agent_name: str | None = None
        self._stats, self._attempts = RunStats(), Counter[str]()
        self._left_as: object = None
        self._summary_due = 0.0
        self._late_summary: threading.Timer | None = None

    def _stamp(self) -> object:
        files = (self.run.path / "run.json", self.run.results_file)
        return [
            (s.st_ino, s.st_size, s.st_mtime_ns) for s in (file.stat() for file in files if file.exists())
        ]

    def _claim(self, agent_name: str | None) -> None:
        self.run.claim()
        try:
            if self._stamp() == self._left_as:
                return
            if not self.run.exists:
                named: Plan = {"agent": AGENT, "agent_name": agent_name} if agent_name else {"agent": AGENT}
                self.run.write_plan(named | {"kit_version": __version__})
            self._agent_name = self.run.plan().get("agent_name")
            if self.run.plan()["agent"] != AGENT:
                raise InputError(f"{self.run.path}: holds a run of `cuakit run`; record into another folder")
            self.run.repair()
            remember(self.run)
            self._stats, self._attempts = RunStats(), Counter[str]()
            for result in self.run.results():
                self._stats.add(result)
                self._attempts[result.task_id] = max(self._attempts[result.task_id], result.attempt)
        except BaseException:
            self.run.release()
            raise

    @staticmethod
    def open(path: Path, agent_name: str | None = None) -> Recording:
        path = path.expanduser().resolve()
        with _guard:
            if path not in _open:
                last = Recording._last_closed
                recording = last if last and last.run.path == path else Recording(path)
                recording._claim(agent_name)
                _open[path] = recording
            (recording := _open[path])._users += 1
            if agent_name and agent_name != recording._agent_name:
                recording.close()
                held = recording._agent_name or "an agent without a name"
                raise InputError(
                    f"{path}: holds the episodes of {held}; record {agent_name} into another folder"
                )
            return recording

    def close(self) -> None:
        with _guard:
            self._users -= 1
            if not self._users:
                del _open[self.run.path]
                try:
                    self._catch_up()
                    self._left_as, Recording._last_closed = self._stamp(), self
                finally:
                    self.run.release()

    def recorder(self, task_id: str) -> Recorder:
        with _guard:
            self._attempts[task_id] += 1
            return Recorder(self.run, task_id, self._attempts[task_id], AGENT, label=self._agent_name)

    def save(self, result: Result, earlier: Result | None = None) -> None:
        """Store a result. `earlier` is what the same episode was last graded as."""
        with _guard:
            if earlier:
                self.run.replace(earlier, result)
                self._stats.add(earlier, -1)
            else:
                self.run.append(result)
            self._stats.add(result)
            wait = self._summary_due - time.monotonic()
            if self._late_summary is None and (wait <= 0 or self._stats.outcomes.total() <= _ALWAYS_UP_TO):
                self._write_summary()
            elif self._late_summary is None:
                self._late_summary = threading.Timer(wait, self._catch_up)
                self._late_summary.start()

    def _catch_up(self) -> None:
        with _guard:
            timer, self._late_summary = self._late_summary, None
            if timer:
                timer.cancel()
                self._write_summary()

    def _write_summary(self) -> None:
        began = time.monotonic()
        self.run.write_summary(self._stats)
        self._summary_due = began + (time.monotonic() - began) / _SUMMARY_SHARE
