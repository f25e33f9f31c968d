"""What a run reports as it goes. A run in another process sends these as JSON."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import msgspec

from cuakit.core.errors import EnvironmentFailure, Failure, InputError
from cuakit.store.losses import TaskInfo


class Notice(msgspec.Struct, tag=True):
    """A line for the user."""

    line: str


class Started(msgspec.Struct, tag=True):
    """The run has accepted its options, and holds its folder."""

    folder: str
    pid: int
    finished: int  # episodes that it found finished
    tasks: list[TaskInfo]


class Progress(msgspec.Struct, tag=True):
    finished: int
    planned: int | None
    counts: str  # the outcomes, the cost and the time left
    line: str | None  # the same, with the episode that has just ended, if one has


class Finished(msgspec.Struct, tag=True):
    """The run has played all that it could. Its results are in its folder."""

    folder: str
    report: str | None = None


class DryRun(msgspec.Struct, tag=True):
    """What a run would do."""

    folder: str
    planned: int
    finished: int
    unsupported: dict[str, str]  # the reason, by task
    plan: dict[str, Any]  # what `run.json` would hold

    def describe(self) -> dict[str, Any]:
        counts = {"planned": self.planned, "finished": self.finished, "left": self.planned - self.finished}
        return {"run": self.folder, **counts, "unsupported": self.unsupported, **self.plan}


class Failed(msgspec.Struct, tag=True):
    """The error that ended a run in another process."""

    message: str
    failure: Failure | None = None
    os_error: tuple[int | None, str, str | None] | None = None

    @classmethod
    def of(cls, error: InputError | EnvironmentFailure | OSError) -> Failed:
        if isinstance(error, OSError):
            file = error.filename and str(error.filename)
            return cls(str(error), os_error=(error.errno, error.strerror or str(error), file))
        return cls(str(error), error.failure if isinstance(error, EnvironmentFailure) else None)

    def error(self) -> Exception:
        if self.os_error:
            return OSError(*self.os_error)
        return EnvironmentFailure(self.failure) if self.failure else InputError(self.message)


Outcome = Finished | DryRun | Started  # a detached run has only started
Event = Notice | Progress | Failed | Outcome
OnEvent = Callable[[Event], None]
