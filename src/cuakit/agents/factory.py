"""Agent factories: what `--agent` names, how to make one for each episode, and how a run identifies it."""

from __future__ import annotations

import contextlib
import inspect
import threading
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cuakit.agents.agent import Agent, Idle
from cuakit.agents.custom import Custom, import_path, load_callable
from cuakit.agents.formats import check_format
from cuakit.agents.reference import Reference
from cuakit.core.errors import Fault, InputError
from cuakit.core.text import sha256
from cuakit.dataset.datasets import Dataset, Task
from cuakit.formats.reference import SOLUTION, Solution

_parsing = threading.Lock()  # `getsource` parses, which some Pythons cannot do on two threads at once
REFERENCES = ("reference", "reference-pixels")


@dataclass(frozen=True)
class AgentFactory:
    name: str
    make: Callable[[Task], Agent]
    identity: dict[str, Any] = field(default_factory=dict)  # what must not change when a run is resumed
    close: Callable[[], Awaitable[None]] | None = None
    command: str | None = None  # a program that plays each episode, in place of an agent from `make`
    label: str | None = None  # what results call it, if the user has named it


def _solution(task: Task, data: bytes | None) -> Solution:
    if not data:
        raise Fault("needs_reference", "the task has no reference solution")
    return SOLUTION.parse(data, f"{task.id}/reference.json")


def check_references(dataset: Dataset, tasks: Iterable[Task]) -> None:
    """Read the tasks' reference solutions, so that a bad one, or having none, is refused before a run starts."""
    if not sum(bool(_solution(task, data)) for task in tasks if (data := dataset.reference(task))):
        raise InputError(f"{dataset.name} has no reference solutions: use another --agent")


def split_agent(agent: str) -> tuple[Path | None, str]:
    """Split `file.py:name`. A built-in agent has no file."""
    file, _, name = agent.rpartition(":")
    return Path(file).expanduser() if file else None, name


def _custom_factory(target: Any, agent: str | None) -> AgentFactory:
    """Return the factory of the user's own agent. `agent` is its `file.py:name`, if it has one."""
    check_format(getattr(target, "format", "canonical"))
    definition = getattr(target, "func", target)  # of a `functools.partial`
    definition = definition if hasattr(definition, "__name__") else type(definition)
    file, name = split_agent(agent or definition.__name__.strip("<>"))
    identity = {}
    # A script's own file changes when `resume=True` is added to it, so there only the agent's code counts.
    with _parsing, contextlib.suppress(OSError, TypeError):  # code typed at a prompt has no source
        in_script = definition.__module__ == "__main__"
        source = file.read_bytes() if file and not in_script else inspect.getsource(definition).encode()
        identity["agent_sha256"] = sha256(source)
    return AgentFactory(f"{file.name}:{name}" if file else name, lambda task: Custom(target), identity)


def command_factory(command: str) -> AgentFactory:
    return AgentFactory("command", lambda task: Idle(), {"command": command}, command=command)


def agent_factory(agent: object, reference: Callable[[Task], bytes | None]) -> AgentFactory:
    """Return the factory of any agent but a model or a command. `reference` gives a task's reference solution."""
    if not isinstance(agent, str):
        return _custom_factory(agent, import_path(agent))
    if agent == "idle":
        return AgentFactory(agent, lambda task: Idle())
    if agent in REFERENCES:
        pixels = agent != "reference"
        return AgentFactory(
            agent, lambda task: Reference(_solution(task, reference(task)).steps, pixels=pixels)
        )
    file, name = split_agent(agent)
    if not file:
        raise InputError(
            f"there is no agent {agent!r}: use idle, reference, reference-pixels, model, command or file.py:name"
        )
    return _custom_factory(load_callable(file, name), agent)
