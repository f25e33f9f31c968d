"""Other projects' tools, each in a virtual environment of its own, made once per machine."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock


def _python(minor):
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    for each in range(minor, minor + 3):
        for path in (*pyenv.glob(f"versions/3.{each}.*/bin/python"), shutil.which(f"python3.{each}")):
            if path and subprocess.run([path, "-c", ""], capture_output=True, check=False).returncode == 0:
                return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs Python 3.{minor} or later")


def tool_environment(*requirements, minor=11):
    """The `bin` folder of an environment that has these packages."""
    name = hashlib.sha256(repr((requirements, minor)).encode()).hexdigest()[:12]
    folder = Path(tempfile.gettempdir(), f"cuakit-tools-{os.getuid()}", name)
    with FileLock(f"{folder}.lock"):
        if not (folder / "installed").exists():
            subprocess.run([_python(minor), "-m", "venv", "--clear", folder], check=True)
            subprocess.run(
                [folder / "bin/pip", "install", "--quiet", "--no-compile", *requirements], check=True
            )
            (folder / "installed").touch()
    return folder / "bin"


def harbor():
    return tool_environment("harbor==0.26.*", minor=12)
