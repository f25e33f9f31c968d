"""Sends a script's `/tmp` and `/home/user` to its episode's own folders, where nothing can be mounted.

Python imports this at start-up, so it also holds in interpreters that a script starts. It keeps episodes
apart. It is no security boundary.
"""

from __future__ import annotations

import builtins
import importlib.machinery
import io
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from typing import Any

_ONE_PATH = (
    "access chdir chmod listdir lstat mkdir mkfifo open readlink remove rmdir scandir stat unlink utime"
)
_TWO_PATHS = "link rename replace symlink"


def redirect_text(text: str, root: str, folders: list[str], exempt: list[str]) -> str:
    """`text` with every path in it that lies under one of `folders` moved under `root`."""
    skip = "|".join(re.escape(path) + r"(?![\w.-])" for path in (root, *exempt))
    pattern = rf"(?<![\w./~-])(?!{skip})(?=(?:{'|'.join(folders)})(?![\w.-]))"
    return re.sub(pattern, lambda _: root, text)


def install() -> None:
    if "CUAKIT_REDIRECT" not in os.environ:
        return
    root, folders, exempt = json.loads(os.environ["CUAKIT_REDIRECT"])

    def moved(path: Any) -> Any:
        text = os.fsdecode(path) if isinstance(path, str | bytes | os.PathLike) else ""
        redirected = redirect_text(text, root, folders, exempt)
        if not text.startswith("/") or not redirected.startswith(root) or text.startswith(root):
            return path
        return os.fsencode(root + text) if isinstance(path, bytes) else root + text

    def wrap(function: Callable[..., Any], count: int) -> Callable[..., Any]:
        class Redirected:  # not a function, which would become a method where a class keeps it
            def __call__(self, *args: Any, **options: Any) -> Any:
                options |= {
                    key: moved(options[key]) for key in ("file", "path", "src", "dst") if key in options
                }
                return function(*map(moved, args[:count]), *args[count:], **options)

        return Redirected()

    def in_command(command: Any) -> Any:
        if isinstance(command, list | tuple):
            return [in_command(word) for word in command]
        is_text = isinstance(command, str | os.PathLike)
        return redirect_text(os.fspath(command), root, folders, exempt) if is_text else command

    for names, count in ((_ONE_PATH, 1), (_TWO_PATHS, 2)):
        for name in names.split():
            setattr(os, name, wrap(getattr(os, name), count))
    builtins.open = io.open = wrap(io.open, 1)
    start, system = subprocess.Popen.__init__, os.system

    def start_redirected(self: Any, args: Any, *rest: Any, **options: Any) -> None:
        start(self, in_command(args), *rest, **options | {"cwd": moved(options.get("cwd"))})

    subprocess.Popen.__init__ = start_redirected  # type: ignore[method-assign]
    os.system = lambda command: system(in_command(command))

    def find_modules(path: str) -> Any:
        if moved(path) is path:
            raise ImportError
        return importlib.machinery.FileFinder(moved(path), (importlib.machinery.SourceFileLoader, [".py"]))

    sys.path_hooks.insert(0, find_modules)


install()
