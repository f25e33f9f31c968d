"""The kit's own folder on this machine."""

import os
from pathlib import Path

HOME_ADVICE = "set CUAKIT_HOME to a folder that you can write to"


def home_path() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("CUAKIT_HOME") or cache / "cuakit")


def home() -> Path:
    """Return the folder for the service's address and log, and for evidence of failures outside a run."""
    folder = home_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}; {HOME_ADVICE}", str(folder)) from None
    return folder
