"""An agent from the user's own file: a function, or a class of which each episode gets an instance."""

from __future__ import annotations

import asyncio
import importlib.util
import inspect
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from cuakit.agents.agent import Agent
from cuakit.agents.formats import check_format
from cuakit.core.errors import InputError
from cuakit.core.observation import Observation
from cuakit.core.turn import Turn


def load_callable(path: Path, name: str) -> Any:
    spec = importlib.util.spec_from_file_location(f"_cuakit_agent_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(
            f"{path}: is not a Python file; --agent takes idle, reference, model or file.py:name"
        )
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(f"{path}: cannot be imported ({type(error).__name__}: {error})") from None
    target = getattr(module, name, None)
    if not callable(target):
        raise InputError(f"{path}: has no function or class named {name!r}")
    check_format(getattr(target, "format", "canonical"))
    return target


async def _call(function: Callable[..., Any], *args: Any) -> Any:
    """On a daemon thread, so that code which never returns holds up neither other episodes nor the exit."""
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


class Custom(Agent):
    """The callable's `format` attribute, if it has one, names the format of the actions that it returns."""

    def __init__(self, target: Any) -> None:
        self._target = target
        self._format = getattr(target, "format", "canonical")

    async def act(self, observation: Observation) -> Turn:
        if inspect.isclass(self._target):
            instance = await _call(self._target)
            self._target = instance if callable(instance) else instance.act
        return Turn(await _call(self._target, observation), self._format)
