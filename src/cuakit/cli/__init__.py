"""The command line: parse, call, print."""

from __future__ import annotations

import errno
import importlib
import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from cuakit.cli.arguments.places import ELSEWHERE
from cuakit.cli.parser import build_parser
from cuakit.errors import EnvironmentFailure, InputError
from cuakit.home import HOME_ADVICE, home_path

OK, CHECK_FAILED, BAD_INPUT, NO_REWARD = range(4)
# With `--on`, these run whole in that place. The others talk to a service that is there.
_TRAVELLING = ("run:run", "datasets:verify", "validate:validate", "service:serve")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the characters of a task's text
        sys.stdout.reconfigure(errors="replace")
    return perform(build_parser().parse_args(argv))


def perform(args: Namespace) -> int:
    # Each command imports what it needs, so that the quick ones stay quick.
    module, _, function = args.handler.partition(":")
    if args.handler in _TRAVELLING and args.on in ELSEWHERE:
        module = "elsewhere"
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        if getattr(args, "env_file", None):
            importlib.import_module("cuakit.cli.common").load_env_file(args)
        status: int = getattr(importlib.import_module(f"cuakit.cli.{module}"), function)(args)
        sys.stdout.flush()
    except InputError as error:
        return _fail(error, BAD_INPUT)
    except EnvironmentFailure as error:
        return _fail(
            f"{error} (evidence: {error.failure.evidence})" if error.failure.evidence else error, NO_REWARD
        )
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK
    except OSError as error:
        return _fail(f"{error.filename or 'a file'}: {error.strerror or error}{_advice(error)}", BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", 128 + signal.SIGINT)
    return status


def _advice(error: OSError) -> str:
    if str(error.filename).startswith(str(home_path())):
        return "" if HOME_ADVICE in str(error) else f"; {HOME_ADVICE}"
    in_scratch = error.filename is None or str(error.filename).startswith(
        os.environ.get("TMPDIR") or "/tmp/cuakit"
    )
    return "; free some space, or set TMPDIR to a roomier folder" * (
        error.errno == errno.ENOSPC and in_scratch
    )


def _fail(message: object, status: int) -> int:
    print(f"cuakit: {message}", file=sys.stderr)
    return status
