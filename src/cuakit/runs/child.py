"""A run in a process of its own: in the background, or in a container.

The child reads a `Request` from standard input, and writes its events to standard output, as lines of JSON.
"""

from __future__ import annotations

import json
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from cuakit.core.errors import EnvironmentFailure, InputError
from cuakit.core.interrupts import INTERRUPTED, interrupt_on_signals
from cuakit.remote.backend import BackendFailure
from cuakit.remote.process import python_command
from cuakit.remote.rpc import json_line, take_standard_streams
from cuakit.runs.config import RunConfig
from cuakit.runs.events import Event, Failed, Finished, Notice, OnEvent, Outcome, Started
from cuakit.runs.scheduler import run_here
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder


class Request(msgspec.Struct):
    config: dict[str, Any]  # `RunConfig.to_keywords()`
    command: Sequence[str] = ()  # the user's arguments, for `process.json`
    daemonize: bool = False


def parse_event(line: bytes) -> Event:
    try:
        event: Event = msgspec.convert(json.loads(line), Event)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise BackendFailure(
            f"the run's process wrote something other than the kit's output ({error})"
        ) from None
    return event


def start_detached(
    module: str, config: RunConfig, on_event: OnEvent, command: Sequence[str]
) -> Started | Finished:
    """Start a module that calls `main`, and wait until its run holds its folder, so that bad input is refused."""
    request = Request(config.to_keywords() | {"detach": False}, command, daemonize=True)
    arguments, environment = python_command(module)
    child = subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, start_new_session=True
    )
    assert child.stdin
    assert child.stdout
    threading.Thread(target=child.wait, daemon=True).start()  # or it would stay as a zombie
    try:
        with child.stdin:
            child.stdin.write(json_line(request))
        with child.stdout:
            for event in map(parse_event, child.stdout):
                if isinstance(event, Started | Finished):  # finished, if its container never started
                    return event
                if isinstance(event, Failed):
                    raise event.error()
                on_event(event)
    except KeyboardInterrupt:
        child.terminate()
        raise
    raise BackendFailure(f"the run's process ended with status {child.wait()} before it had started")


def main(
    execute: Callable[[RunConfig, OnEvent, Sequence[str]], Outcome],
    print_results: Callable[[Finished], object] = lambda run: None,
) -> int:
    """Do the run that standard input asks for, and return the exit status."""
    interrupt_on_signals()
    source, output = take_standard_streams()
    request = msgspec.convert(json.load(source), Request)

    def send(event: Event) -> None:
        if not output.closed:
            output.write(json_line(event))
            output.flush()
        elif isinstance(event, Notice | Failed):  # its parent has gone, and standard error is the log
            print(event.line if isinstance(event, Notice) else f"cuakit: {event.message}", file=sys.stderr)
        if request.daemonize and isinstance(event, Started | Finished) and not output.closed:
            sys.stdout.flush()
            run_registry.redirect_output(RunFolder(Path(event.folder)))
            output.close()

    try:
        send(outcome := execute(RunConfig.from_keywords(request.config), send, request.command))
        if isinstance(outcome, Finished):
            print_results(outcome)
    except (InputError, EnvironmentFailure, OSError) as error:
        send(Failed.of(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


if __name__ == "__main__":
    sys.exit(main(run_here))
