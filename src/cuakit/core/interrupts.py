"""Ctrl-C, and running asynchronous work from plain code so that it can be interrupted."""

from __future__ import annotations

import asyncio
import contextlib
import signal
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from typing import Any, TypeVar

T = TypeVar("T")
INTERRUPTED = 128 + signal.SIGINT  # the exit status
_POLL_SECONDS = 0.2


def interrupt_on_signals(*, hang_up: bool = False) -> None:
    """Make SIGINT and SIGTERM raise `KeyboardInterrupt`. With `hang_up`, SIGHUP too, unless it is ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    hang_up = hang_up and hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
    for number in (signal.SIGTERM, *([signal.SIGHUP] if hang_up else [])):
        signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))


def run_interruptibly(work: Coroutine[Any, Any, T], stop_requested: Callable[[], bool] = lambda: False) -> T:
    """Run a coroutine on a thread of its own, and wait for it. This works on any thread, and in an event loop.

    Each Ctrl-C cancels it, as does the first true `stop_requested()`. When it has cleaned up, the cancellation
    is raised as `KeyboardInterrupt`.
    """
    task, outcome, responsive = Future[Any](), Future[T](), threading.Event()

    async def main() -> T:
        task.set_result(asyncio.current_task())
        return await work

    def run() -> None:
        try:
            outcome.set_result(asyncio.run(main()))
        except BaseException as error:
            outcome.set_exception(KeyboardInterrupt() if isinstance(error, asyncio.CancelledError) else error)

    def cancel() -> None:
        responsive.clear()
        with contextlib.suppress(RuntimeError):  # the loop has just ended
            for callback in (task.result().cancel, responsive.set):
                task.result().get_loop().call_soon_threadsafe(callback)

    responsive.set()
    threading.Thread(target=run, name="cuakit", daemon=True).start()
    stopping = False
    while not outcome.done():
        try:
            wait([outcome], _POLL_SECONDS)
            if not stopping and (stopping := stop_requested()):
                cancel()
        except KeyboardInterrupt:
            if not responsive.is_set():  # something blocks the loop, so it will never clean up
                raise
            cancel()
    return outcome.result()
