"""Proven browser tasks for computer-use agents, and the kit that runs them.

The names here and in `cuakit.authoring` are the public interface. They load on first use, so that
importing the package is quick.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from cuakit._version import __version__

if TYPE_CHECKING:
    from cuakit.agents.formats import register_format
    from cuakit.api import RunResult, run
    from cuakit.compile.loading import tasks
    from cuakit.core.errors import EnvironmentFailure, InputError
    from cuakit.core.observation import Box, Element, Observation
    from cuakit.core.result import Result
    from cuakit.dataset.datasets import Task
    from cuakit.env.async_env import AsyncEnv
    from cuakit.env.group import AsyncGroup
    from cuakit.env.sync import Env, Group
    from cuakit.episode.snapshot import Snapshot

_HOMES = {
    "AsyncEnv": "env.async_env",
    "AsyncGroup": "env.group",
    "Box": "core.observation",
    "Element": "core.observation",
    "Env": "env.sync",
    "EnvironmentFailure": "core.errors",
    "Group": "env.sync",
    "InputError": "core.errors",
    "Observation": "core.observation",
    "Result": "core.result",
    "RunResult": "api",
    "Snapshot": "episode.snapshot",
    "Task": "dataset.datasets",
    "register_format": "agents.formats",
    "run": "api",
    "tasks": "compile.loading",
}
__all__ = [
    "AsyncEnv",
    "AsyncGroup",
    "Box",
    "Element",
    "Env",
    "EnvironmentFailure",
    "Group",
    "InputError",
    "Observation",
    "Result",
    "RunResult",
    "Snapshot",
    "Task",
    "__version__",
    "register_format",
    "run",
    "tasks",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cuakit' has no attribute {name!r}")
    return getattr(importlib.import_module(f"cuakit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
