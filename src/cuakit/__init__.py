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
    from cuakit.browser.observation import Box, Element, Observation
    from cuakit.dataset.datasets import Task
    from cuakit.env import AsyncEnv
    from cuakit.episode.result import Result
    from cuakit.episode.snapshot import Snapshot
    from cuakit.errors import EnvironmentFailure, InputError
    from cuakit.group import AsyncGroup
    from cuakit.loading import tasks
    from cuakit.sync import Env, Group

_HOMES = {
    "AsyncEnv": "env",
    "AsyncGroup": "group",
    "Box": "browser.observation",
    "Element": "browser.observation",
    "Env": "sync",
    "EnvironmentFailure": "errors",
    "Group": "sync",
    "InputError": "errors",
    "Observation": "browser.observation",
    "Result": "episode.result",
    "Snapshot": "episode.snapshot",
    "Task": "dataset.datasets",
    "register_format": "agents.formats",
    "tasks": "loading",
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
    "Snapshot",
    "Task",
    "__version__",
    "register_format",
    "tasks",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cuakit' has no attribute {name!r}")
    return getattr(importlib.import_module(f"cuakit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
