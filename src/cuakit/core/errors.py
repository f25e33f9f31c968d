"""The kit's errors. `core/failures.py` decides what a fault means for a score."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

Phase = Literal["setup", "load", "step", "agent", "state", "grade"]


class InputError(ValueError):
    """The user's input or setup is wrong. The message names the cause and the fix."""


class ActionError(Exception):
    """An action could not be carried out. The agent is told why, and the episode goes on."""


class Fault(Exception):
    """Something that an episode depends on broke. `kind` is a row of the failure table."""

    def __init__(self, kind: str, message: str, evidence: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.kind, self.message, self.evidence = kind, message, evidence or {}


@dataclass(frozen=True)
class Failure:
    """Why an episode has no reward, and the folder that holds the evidence."""

    phase: Phase
    kind: str
    message: str
    evidence: str | None = None


class EnvironmentFailure(RuntimeError):
    """The episode cannot go on, through no fault of the agent. Grading it gives no reward."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(f"{failure.kind} during {failure.phase}: {failure.message}")
        self.failure = failure
        self.phase, self.kind = failure.phase, failure.kind

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.failure,)
