"""`--detach`: the same command again, in a process that outlives the terminal."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
from argparse import Namespace

from cuakit.cli import OK, output
from cuakit.store.folder import RunFolder

_FLAG = "--ready-fd"


def command_line() -> list[str]:
    """The arguments that the user gave."""
    return [word for word in sys.argv[1:] if not word.startswith(f"{_FLAG}=")]


def start_in_background() -> int:
    """The child shares our output until it holds its folder, so bad input is refused as in the foreground."""
    reading, writing = os.pipe()
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "cuakit", *command_line(), f"{_FLAG}={writing}"],
        stdin=subprocess.DEVNULL,
        pass_fds=[writing],
        start_new_session=True,
    )
    os.close(writing)
    try:
        return OK if os.read(reading, 1) else child.wait()
    except KeyboardInterrupt:
        child.terminate()
        raise
    finally:
        os.close(reading)


def daemonize(args: Namespace, folder: RunFolder) -> None:
    """In the child: say where the run is, send all further output to its log, and let the parent end."""
    if args.json:
        output.print_json({"run": str(folder.path), "pid": os.getpid(), "log": str(folder.log_file)})
    else:
        print(f"Running in the background, into {folder.path}")
        path = shlex.quote(str(folder.path))
        print(f"Follow it with `cuakit runs watch {path}`, and end it with `cuakit runs stop`.")
    sys.stdout.flush()
    sys.stderr.flush()
    with folder.log_file.open("ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    os.write(args.ready_fd, b".")
    os.close(args.ready_fd)
