"""The kit's own folder on this machine."""

import os
from pathlib import Path


def home() -> Path:
    """Holds the service's address and log, and the evidence of failures outside a run."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = Path(os.environ.get("CUAKIT_HOME") or cache / "cuakit")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
