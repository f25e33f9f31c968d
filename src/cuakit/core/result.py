"""What an episode came to: one line of `results.jsonl`."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from cuakit._version import __version__
from cuakit.core.errors import Failure
from cuakit.core.failures import Outcome

RESULT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Result:
    schema_version: int = RESULT_VERSION
    task_id: str
    split: str
    template_id: str | None = None  # the source that a task shares with its variants, where its row names one
    attempt: int = 1
    outcome: Outcome
    reward: float | None
    failure: Failure | None = None
    steps: int = 0
    ended_by: str | None = None  # "done", "max_steps", "max_seconds", "refusal" or "context_overflow"
    checkpoints: list[Checkpoint] = field(default_factory=list)
    damage: list[str] = field(default_factory=list)  # the changes that the reward counted as damage
    timings: dict[str, float] = field(default_factory=dict)  # seconds, by phase
    usage: dict[str, float] = field(default_factory=dict)  # a model's tokens and cost
    retries: list[Failure] = field(default_factory=list)  # the failed tries before this one
    trajectory: str | None = None  # relative to the run folder
    bundle_sha256: str
    dataset_revision: str | None = None  # the commit of a dataset from the Hub
    judge: str | None = None  # the model that its reward could ask
    apps: list[dict[str, str]] = field(default_factory=list)
    sandbox: str | None = None
    now: str | None = None
    kit_version: str = __version__
    browser_version: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, line: dict[str, Any]) -> Result:
        known = {column.name: line[column.name] for column in fields(cls) if column.name in line}
        known["failure"] = line.get("failure") and Failure(**line["failure"])
        known["retries"] = [Failure(**failure) for failure in line.get("retries", ())]
        known["checkpoints"] = [Checkpoint(**point) for point in line.get("checkpoints", ())]
        return cls(**known)


@dataclass(frozen=True)
class Checkpoint:
    name: str
    passed: bool
    weight: float | None = None
