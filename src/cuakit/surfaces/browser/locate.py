"""Finding a Chromium to run."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from cuakit.core.errors import InputError

HOW_TO_GET = (
    "no Chromium was found: run `cuakit doctor --install`, install your system's chromium package, "
    "or set CUAKIT_CHROMIUM to its path"
)
_HEADLESS = ("chromium-headless-shell", "chrome-headless-shell")
_FULL = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium(*, headed: bool = False) -> str | None:
    """Return the Chromium that is configured or on PATH. None leaves it to Playwright's own download."""
    if setting := os.environ.get("CUAKIT_CHROMIUM"):
        found = shutil.which(str(Path(setting).expanduser()))
        if not found:
            raise InputError(f"CUAKIT_CHROMIUM is {setting}, which is not a program: correct it or unset it")
        if not (headed and "headless" in Path(found).name):
            return found
    return next(filter(None, map(shutil.which, _FULL if headed else _HEADLESS + _FULL)), None)
