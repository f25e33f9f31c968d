"""Getting a Chromium onto a machine that has none."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator

_SYSTEM = {
    "apt-get": (
        ["update"],
        ["install", "-y", "chromium-headless-shell", "fonts-inter"],
        ["install", "-y", "chromium"],
    ),
    "dnf": (["install", "-y", "chromium"],),
    "pacman": (["-S", "--noconfirm", "chromium"],),
    "apk": (["add", "chromium"],),
}


def _commands() -> Iterator[list[str]]:
    playwright = [sys.executable, "-m", "playwright"]
    yield [*playwright, "install", "--only-shell", "chromium"]
    # Never asks for a password: without the right to install, the user is told what to run.
    root = [] if os.geteuid() == 0 else ["sudo", "-n"] if shutil.which("sudo") else None
    for manager, steps in _SYSTEM.items():
        if root is not None and shutil.which(manager):
            yield from ([*root, manager, *step] for step in steps)
    if root is not None and sys.platform == "linux":
        yield [*root, *playwright, "install-deps", "chromium"]


def install_attempts() -> Iterator[str]:
    """Run one command after another, naming each once it has run. Stop as soon as a browser starts."""
    for command in _commands():
        print(f"Getting Chromium: {' '.join(command)}", file=sys.stderr, flush=True)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        if (
            subprocess.run(
                command, capture_output=True, stdin=subprocess.DEVNULL, env=environment, check=False
            ).returncode
            == 0
        ):
            yield " ".join(command)
