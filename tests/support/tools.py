"""Other projects' tools, each in a virtual environment of its own, made once per machine."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

import pytest
from filelock import FileLock

from cuakit.dataset.datasets import builtin_root

# The pins of verifiers and OpenEnv clash with each other's and with the kit's `dev` extra.
TRAINERS = {
    "verifiers": ("verifiers==0.4.*",),
    "inspect": ("inspect-ai>=0.3.298,<0.4",),
    "openenv": ("openenv==0.10.*",),
    "trl": ("torch==2.13.0", "trl==1.20.*", "transformers[serving]>=5.2", "jmespath"),
}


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


def trainer(name):
    """The `bin` folder of an environment with a trainer and what the kit needs. Put the kit on PYTHONPATH."""
    project = tomllib.loads((builtin_root() / "pyproject.toml").read_text())["project"]
    return tool_environment(*project["dependencies"], "pillow", *TRAINERS[name])


def harnesses():
    return tool_environment("browser-use==0.13.14", "selenium==4.51.*")
