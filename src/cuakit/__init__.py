"""Proven browser tasks for computer-use agents, and the kit that runs them.

The names here load on first use, so that importing the package is quick. `docs/agents.md` lists what else
is public.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from cuakit._version import __version__

if TYPE_CHECKING:
    from cuakit.agents.conversation import Conversation as Conversation
    from cuakit.agents.formats import register_format as register_format
    from cuakit.agents.profiles import get_profile as get_profile
    from cuakit.agents.profiles import profile_for as profile_for
    from cuakit.agents.profiles import register_profile as register_profile
    from cuakit.agents.profiles.profile import Profile as Profile
    from cuakit.agents.profiles.profile import Resize as Resize
    from cuakit.api import RunResult as RunResult
    from cuakit.api import run as run
    from cuakit.compile.generated import Curriculum as Curriculum
    from cuakit.compile.loading import tasks as tasks
    from cuakit.core.actions import Turn as Turn
    from cuakit.core.errors import EnvironmentFailure as EnvironmentFailure
    from cuakit.core.errors import InputError as InputError
    from cuakit.core.observation import Box as Box
    from cuakit.core.observation import Element as Element
    from cuakit.core.observation import Observation as Observation
    from cuakit.core.result import Result as Result
    from cuakit.dataset.datasets import Task as Task
    from cuakit.env.async_env import AsyncEnv as AsyncEnv
    from cuakit.env.group import AsyncGroup as AsyncGroup
    from cuakit.env.sync import Env as Env
    from cuakit.env.sync import Group as Group
    from cuakit.episode.snapshot import Snapshot as Snapshot

_HOMES = {
    "AsyncEnv": "env.async_env",
    "AsyncGroup": "env.group",
    "Box": "core.observation",
    "Conversation": "agents.conversation",
    "Curriculum": "compile.generated",
    "Element": "core.observation",
    "Env": "env.sync",
    "EnvironmentFailure": "core.errors",
    "Group": "env.sync",
    "InputError": "core.errors",
    "Observation": "core.observation",
    "Profile": "agents.profiles.profile",
    "Resize": "agents.profiles.profile",
    "Result": "core.result",
    "RunResult": "api",
    "Snapshot": "episode.snapshot",
    "Task": "dataset.datasets",
    "Turn": "core.actions",
    "get_profile": "agents.profiles",
    "profile_for": "agents.profiles",
    "register_format": "agents.formats",
    "register_profile": "agents.profiles",
    "run": "api",
    "tasks": "compile.loading",
}
__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cuakit' has no attribute {name!r}")
    return getattr(importlib.import_module(f"cuakit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
