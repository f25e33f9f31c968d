"""How far this machine can confine a script, and the command that does it."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Literal

from cuakit.core.errors import InputError
from cuakit.sandbox.users import as_user, may_use, script_users

Tier = Literal["confined", "container", "redirected"]
INSIDE = Path(__file__).parent / "inside"
# The folders that are an episode's own. Scripts start in /task, which holds their bundle.
SCRATCH = ("/tmp", "/home/user", "/root", "/task", "/run/cuakit")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/hosts")
_OF_A_PREFIX = ("bin", "lib", "lib64", "pyvenv.cfg")


def package_folders() -> list[str]:
    return [
        path for path in sys.path if path.endswith(("site-packages", "dist-packages")) and Path(path).is_dir()
    ]


@cache
def python_folders() -> list[str]:
    """Return the folders of this Python that a script needs. They may lie under /tmp or a home folder."""
    python = Path(sys.executable)
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), python.resolve().parents[1]}
    if python.is_symlink():  # an environment's link may pass through one that names a version
        prefixes.add(Path(os.path.normpath(python.parent / python.readlink())).parent.parent)
    # Never a whole prefix, which may be a project's folder or `~/.local`.
    parts = {prefix / part for prefix in prefixes - {Path("/")} for part in _OF_A_PREFIX}
    # In the Hub's cache our own files are links, which would lead nowhere if only their folder were mounted.
    links = [str(path) for path in INSIDE.glob("*.py") if path.is_symlink()]
    wanted = {*(links or [str(INSIDE)]), *package_folders(), *(str(part) for part in parts if part.exists())}
    wanted |= {str(Path(path).resolve()) for path in wanted}
    return sorted(path for path in wanted if not any(path.startswith(f"{other}/") for other in wanted))


def confine(root: Path | None) -> list[str]:
    """Return the Bubblewrap command under which only the scratch folders in `root` are writable."""
    command = [
        "bwrap",
        "--unshare-all",
        "--cap-drop",
        "ALL",
        "--die-with-parent",
        "--as-pid-1",
        "--new-session",
    ]
    command += ["--dev", "/dev", "--proc", "/proc"]
    for path in _SYSTEM:
        command += ["--ro-bind-try", path, path]
    for path in SCRATCH if root else ():
        command += ["--bind", f"{root}{path}", path]
    for path in python_folders():
        command += ["--ro-bind", path, path]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"]


@cache
def why_not_confined() -> str | None:
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed" if sys.platform == "linux" else "only Linux has bubblewrap"
    probe = subprocess.run(
        [*confine(None), sys.executable, "-ISc", ""], capture_output=True, text=True, check=False
    )
    return f"bubblewrap cannot run here ({probe.stderr.strip()})" if probe.returncode else None


@cache
def why_not_container() -> str | None:
    if not (users := script_users()) or not shutil.which("sudo"):
        return "this is not the kit's image"
    if not may_use(users[0]):
        return "this process lacks the groups of the image's user, cuakit"
    probe = subprocess.run([*as_user(users[0], {}), "true"], capture_output=True, text=True, check=False)
    return f"scripts cannot become another user ({probe.stderr.strip()})" if probe.returncode else None


def choose_tier() -> Tier:
    wanted = os.environ.get("CUAKIT_SANDBOX") or "auto"
    if wanted not in ("auto", "confined", "container", "redirected"):
        raise InputError(f"CUAKIT_SANDBOX is {wanted!r}: use auto, confined, container or redirected")
    if not hasattr(os, "fork"):
        raise InputError("task scripts need Linux or macOS: on Windows, run the kit under WSL")
    if wanted == "confined" and (reason := why_not_confined()):
        raise InputError(f"CUAKIT_SANDBOX is confined, but {reason}: install it, or unset the variable")
    if wanted == "container" and (reason := why_not_container()):
        raise InputError(f"CUAKIT_SANDBOX is container, but {reason}: use --on docker, or unset the variable")
    if wanted in ("auto", "confined") and not why_not_confined():
        return "confined"
    return "redirected" if wanted == "redirected" or why_not_container() else "container"
