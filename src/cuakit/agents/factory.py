"""What `--agent` names: how to make one for an episode, and how a run identifies it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cuakit.agents.agent import Agent, Idle
from cuakit.agents.custom import Custom, load_callable
from cuakit.agents.reference import Reference
from cuakit.core.errors import Fault, InputError
from cuakit.core.text import sha256
from cuakit.dataset.datasets import Dataset, Task
from cuakit.formats.reference import SOLUTION

REFERENCES = ("reference", "reference-pixels")


@dataclass(frozen=True)
class AgentFactory:
    name: str
    make: Callable[[Task], Agent]
    identity: dict[str, Any] = field(default_factory=dict)  # what must not change when a run is resumed
    close: Callable[[], Awaitable[None]] | None = None


def reference_agent(task: Task, data: bytes | None, *, pixels: bool = False) -> Agent:
    if not data:
        raise Fault("needs_reference", "the task has no reference solution")
    return Reference(SOLUTION.parse(data, f"{task.id}/reference.json").steps, pixels=pixels)


def reference_factory(dataset: Dataset, tasks: list[Task], *, pixels: bool = False) -> AgentFactory:
    def make(task: Task) -> Agent:
        return reference_agent(task, dataset.reference(task), pixels=pixels)

    # All are read, so that a bad one is refused before the run starts.
    if not sum(bool(make(task)) for task in tasks if dataset.reference(task)):
        raise InputError(f"{dataset.name} has no reference solutions: use another --agent")
    return AgentFactory("reference-pixels" if pixels else "reference", make)


def idle_factory() -> AgentFactory:
    return AgentFactory("idle", lambda task: Idle())


def custom_factory(path: Path, function: str) -> AgentFactory:
    target = load_callable(path, function)
    return AgentFactory(
        f"{path.name}:{function}", lambda task: Custom(target), {"agent_sha256": sha256(path.read_bytes())}
    )


def choose_agent(name: str, dataset: Dataset, tasks: list[Task]) -> AgentFactory:
    if name == "idle":
        return idle_factory()
    if name in REFERENCES:
        return reference_factory(dataset, tasks, pixels=name != "reference")
    file, _, function = name.rpartition(":")
    if not file:
        raise InputError(
            f"there is no agent {name!r}: use idle, reference, reference-pixels, model or file.py:name"
        )
    return custom_factory(Path(file).expanduser(), function)
