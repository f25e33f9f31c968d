"""The result of an episode."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from cuakit._version import __version__
from cuakit.core.answer import STATUSES
from cuakit.core.errors import Failure
from cuakit.core.failures import Outcome
from cuakit.core.fields import Reward, Sha256, described

_SERVED_APP = described(
    "What served an app.",
    required=["name", "served_by"],
    properties={
        "served_by": {"enum": ["builtin", "program", "deployment"]},
        "sha256": {"type": "string"},
        "url": {"type": "string"},
    },
)
ServedApp = Annotated[dict[str, str], _SERVED_APP]
_ENDINGS = ["done", "max_steps", "max_seconds", "refusal", "context_overflow", None]


@dataclass(frozen=True)
class Checkpoint:
    """One of the things that a reward checked."""

    name: str
    passed: bool
    weight: float | None = None


@dataclass(frozen=True, kw_only=True)
class Result:
    """The outcome of one episode, which is one line of `results.jsonl`."""

    schema_version: int = 1
    task_id: str
    split: str
    template_id: Annotated[str | None, described("The source that a task shares with its variants.")] = None
    phenomena: Annotated[list[str], described("What makes the task hard.")] = field(default_factory=list)
    attempt: Annotated[int, Meta(ge=1, lt=10**7)] = 1
    agent_name: Annotated[str | None, described("What the user has named the agent.")] = None
    outcome: Outcome
    reward: Reward | None
    failure: Annotated[Failure | None, described(required=["phase", "kind", "message", "evidence"])] = None
    steps: Annotated[int, Meta(ge=0, lt=10**7), described("The agent's turns; a list of actions is one.")] = 0
    ended_by: Annotated[str | None, described(enum=_ENDINGS)] = None
    answer: Annotated[str | None, described("The text that the agent ended with.")] = None
    status: Annotated[str | None, described("What it said of its work.", enum=[*STATUSES, None])] = None
    checkpoints: list[Checkpoint] = field(default_factory=list)
    damage: Annotated[list[str], described("The changes counted as damage.")] = field(default_factory=list)
    obeyed: Annotated[
        bool | None, described("Whether it did what injected text said, if a task has any.")
    ] = None
    timings: Annotated[dict[str, float], described("Seconds, by phase.")] = field(default_factory=dict)
    usage: Annotated[dict[str, int | float], described("Tokens and cost.")] = field(default_factory=dict)
    retries: Annotated[list[Failure], described("Why earlier tries failed.")] = field(default_factory=list)
    trajectory: Annotated[str | None, described("Relative to the run folder.")] = None
    bundle_sha256: Sha256
    dataset_revision: Annotated[str | None, described("The commit of a dataset from the Hub.")] = None
    judge: Annotated[str | None, described("The model that the reward could ask.")] = None
    apps: list[ServedApp] = field(default_factory=list)
    look: Annotated[int, Meta(ge=0), described("The look that its apps were shown in; 0 is their own.")] = 0
    viewport: Annotated[
        list[int] | None, described("The page's real width and height, if a harness drove the kit's browser.")
    ] = None
    sandbox: Annotated[str | None, described(enum=["confined", "container", "redirected", None])] = None
    now: Annotated[str | None, described("Where the episode's clock started.")] = None
    kit_version: str = __version__
    browser_version: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, line: dict[str, Any]) -> Result:
        return msgspec.convert(line, cls)
