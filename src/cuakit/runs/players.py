"""What `--agent` names: how to make one for an episode, and how a run identifies it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cuakit.agents.agent import Agent, Idle
from cuakit.agents.custom import Custom, load_callable
from cuakit.agents.reference import Reference, Solution
from cuakit.dataset.datasets import Dataset, Task
from cuakit.dataset.text import sha256
from cuakit.errors import Fault, InputError

REFERENCES = ("reference", "reference-pixels")


@dataclass(frozen=True)
class Player:
    name: str
    make: Callable[[Task], Agent]
    identity: dict[str, Any] = field(default_factory=dict)  # what must not change when a run is resumed
    close: Callable[[], Awaitable[None]] | None = None


def reference_agent(task: Task, data: bytes | None, *, pixels: bool = False) -> Agent:
    if not data:
        raise Fault("needs_reference", "the task has no reference solution")
    return Reference(Solution.parse(data, f"{task.id}/reference.json").steps, pixels=pixels)


def reference_player(dataset: Dataset, tasks: list[Task], *, pixels: bool = False) -> Player:
    def make(task: Task) -> Agent:
        return reference_agent(task, dataset.reference(task), pixels=pixels)

    # All are read, so that a bad one is refused before the run starts.
    if not sum(bool(make(task)) for task in tasks if dataset.reference(task)):
        raise InputError(f"{dataset.name} has no reference solutions: use another --agent")
    return Player("reference-pixels" if pixels else "reference", make)


def idle_player() -> Player:
    return Player("idle", lambda task: Idle())


def custom_player(path: Path, function: str) -> Player:
    target = load_callable(path, function)
    return Player(
        f"{path.name}:{function}", lambda task: Custom(target), {"agent_sha256": sha256(path.read_bytes())}
    )


def choose_player(name: str, dataset: Dataset, tasks: list[Task]) -> Player:
    if name == "idle":
        return idle_player()
    if name in REFERENCES:
        return reference_player(dataset, tasks, pixels=name != "reference")
    file, _, function = name.rpartition(":")
    if not file:
        raise InputError(
            f"there is no agent {name!r}: use idle, reference, reference-pixels, model or file.py:name"
        )
    return custom_player(Path(file).expanduser(), function)
