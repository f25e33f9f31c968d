"""The command line: parse, call, print."""

from __future__ import annotations

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from cuakit.cli.parser import build_parser, command_module
from cuakit.core.envfile import read_env_file
from cuakit.core.errors import EnvironmentFailure, InputError
from cuakit.core.home import HOME_ADVICE, home_path
from cuakit.core.interrupts import INTERRUPTED, interrupt_on_signals

OK, CHECK_FAILED, BAD_INPUT, NO_REWARD = range(4)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the characters of a task's text
        sys.stdout.reconfigure(errors="replace")
    words = sys.argv[1:] if argv is None else argv
    try:
        return perform(build_parser(words).parse_args(words))
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)


def perform(args: Namespace) -> int:
    """Run a parsed command, and turn its errors into a message and an exit status."""
    # A container or a sandbox has to be removed when the terminal closes, too.
    interrupt_on_signals(hang_up=getattr(args, "on", None) not in (None, "local", "ray"))
    try:
        if path := getattr(args, "env_file", None):  # it wins, as it was named for this command
            os.environ.update(read_env_file(path))
        status: int = command_module(args.subcommand).main(args)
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
        return _fail("interrupted", INTERRUPTED)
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
