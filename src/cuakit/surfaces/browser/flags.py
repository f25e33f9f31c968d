"""The options that Chromium and Playwright's driver are started with."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Iterator

# Chromium reads only the last such flag, so this repeats what Playwright turns off that matters here.
_FEATURES_OFF = (
    "RenderDocument",  # a new frame and compositor for each page, which is a fifth of a reset
    *"AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose".split(),
    *"HttpsUpgrades PaintHolding ThirdPartyStoragePartitioning".split(),
    *"AimEnabled LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints PreconnectToSearch".split(),
    "Translate",
)
FLAGS = (
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    "--disable-smooth-scrolling",
    "--disable-lcd-text",
    "--disable-partial-raster",  # edges that are repainted in part would depend on the timing of frames
)
# Compositing and networking then need no processes of their own, nor second copies of each page's buffers.
# The other two features are those that Playwright turns on.
_FEATURES_ON = "NetworkServiceInProcess2,CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies"
IN_ONE_PROCESS = ("--in-process-gpu", f"--enable-features={_FEATURES_ON}")
# By default, Node lets a long-lived driver's heap grow to several times what it holds.
_DRIVER_OPTIONS = "--max-semi-space-size=2 --max-old-space-size=1000"
_ROOMY_SHARED_MEMORY = 2 * 2**30


def unwanted_defaults() -> list[str]:
    """Return the flags of Playwright's to leave out. One sends every frame through a file on disk."""
    roomy = os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > _ROOMY_SHARED_MEMORY
    return ["--hide-scrollbars", *["--disable-dev-shm-usage"] * roomy]


@contextlib.contextmanager
def driver_options() -> Iterator[None]:
    """Playwright gives its driver this process's environment, and takes no other. The user's own options win."""
    is_ours = "NODE_OPTIONS" not in os.environ
    os.environ.setdefault("NODE_OPTIONS", _DRIVER_OPTIONS)
    try:
        yield
    finally:
        if is_ours:
            os.environ.pop("NODE_OPTIONS", None)
