"""The user's own agent.

It is either something to call with each observation (a function, or an object with `act`), or a class or factory
that is called without arguments to make such an agent for each episode.
"""

from __future__ import annotations

import asyncio
import contextlib
import importlib.util
import inspect
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from cuakit.agents.agent import Agent
from cuakit.core.actions import Turn
from cuakit.core.errors import InputError
from cuakit.core.observation import Observation

importing_agent = ContextVar("importing_agent", default=False)


def import_path(target: object) -> str | None:
    """Return the `file.py:name` under which another process can load this agent, if there is one."""
    module, name = inspect.getmodule(target), getattr(target, "__name__", "")
    file = getattr(module, "__file__", None) or ""
    return f"{file}:{name}" if file.endswith(".py") and getattr(module, name, None) is target else None


def load_name(path: Path, name: str) -> Any:
    """Run a Python file, and return what has this name in it, or None."""
    spec = importlib.util.spec_from_file_location(f"_cuakit_agent_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(f"{path}: is not a Python file; give an existing one, as file.py:name")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    token = importing_agent.set(True)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(f"{path}: cannot be imported ({type(error).__name__}: {error})") from None
    finally:
        importing_agent.reset(token)
    return getattr(module, name, None)


def load_callable(path: Path, name: str) -> Any:
    """Run a Python file, and return the agent of this name in it."""
    target = load_name(path, name)
    if not (callable(target) or callable(getattr(target, "act", None))):
        raise InputError(f"{path}: has no function or class named {name!r}")
    return target


async def _call(function: Callable[..., Any], *args: Any) -> Any:
    """Call a function on a daemon thread, so that if it hangs it holds up neither other episodes nor the exit."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(function(*args))
        except BaseException as error:
            # A future cannot carry SystemExit or StopIteration.
            plain = isinstance(error, Exception) and not isinstance(error, StopIteration)
            future.set_exception(error if plain else RuntimeError(f"the agent raised {error!r}"))

    threading.Thread(target=work, daemon=True).start()
    result = await asyncio.wrap_future(future)
    return await result if inspect.isawaitable(result) else result


def _is_factory(target: Any) -> bool:
    """Whether this makes agents: it is a class, or a callable that cannot be given an observation."""
    with contextlib.suppress(TypeError, ValueError):  # not callable, or without a signature
        signature = inspect.signature(target)
        try:
            signature.bind(Observation())
        except TypeError:
            return True
    return inspect.isclass(target)


class Custom(Agent):
    """Adapts the user's agent. Its `format` attribute, if any, names the format of the actions that it returns."""

    def __init__(self, target: Any) -> None:
        self._target = target
        self._format: str = getattr(target, "format", "canonical")
        self._act: Callable[[Observation], Any] | None = None

    async def act(self, observation: Observation) -> Turn:
        if self._act is None:
            agent = await _call(self._target) if _is_factory(self._target) else self._target
            self._format = getattr(agent, "format", self._format)
            self._act = agent if callable(agent) else agent.act
        given = await _call(self._act, observation)
        return given if isinstance(given, Turn) else Turn(given, self._format)
