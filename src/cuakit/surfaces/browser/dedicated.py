"""A browser that holds one episode alone, for a harness that drives it over CDP or on a screen."""

from __future__ import annotations

import asyncio
import contextlib
import os
import re
import shutil
import signal
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error

from cuakit.core.errors import Fault, InputError
from cuakit.core.extras import require
from cuakit.core.observation import Viewport
from cuakit.surfaces.browser.flags import FLAGS
from cuakit.surfaces.browser.locate import HOW_TO_GET, find_chromium
from cuakit.surfaces.browser.pool import BrowserPool

_START_TIMEOUT = 60
_FLAGS = (
    *FLAGS,
    *("--no-first-run", "--no-default-browser-check", "--password-store=basic", "--disable-dev-shm-usage"),
    *("--test-type", "--window-position=0,0", "--remote-debugging-port=0"),
    # Chromium exits when this pipe closes, so it cannot outlive the kit.
    "--remote-debugging-pipe",
)


def _start_display(screen: Viewport) -> Any:
    require("display")
    from pyvirtualdisplay.display import Display

    if not shutil.which("Xvfb"):
        raise InputError("--display needs Xvfb: install your system's xvfb package")
    # With -terminate, the display ends when its last client does.
    return Display(
        backend="xvfb", size=screen.pixels, manage_global_env=False, extra_args=["-terminate", "2"]
    ).start()


class DedicatedBrowser:
    def __init__(self, profile: Path) -> None:
        self.cdp_url = self.socket_url = ""
        self.display: str | None = None
        self._profile = profile
        self._xvfb: Any = None
        self._process: asyncio.subprocess.Process | None = None
        self._lifeline, self._far_end = socket.socketpair()

    async def start(self, pool: BrowserPool, urls: Sequence[str], screen: Viewport, *, headed: bool) -> str:
        """Open a tab for each address, and return where the one in front has ended up."""
        program = find_chromium(headed=headed) or (await pool.driver()).chromium.executable_path
        if not Path(program).exists():
            raise InputError(f"a browser of the episode's own must be a full Chromium, and {HOW_TO_GET}")
        environment = {**os.environ, "TZ": "UTC"}
        if headed:
            self._xvfb = await asyncio.to_thread(_start_display, screen)
            self.display = environment["DISPLAY"] = self._xvfb.new_display_var
        flags = [*_FLAGS, "--kiosk" if headed else "--headless", f"--user-data-dir={self._profile}"]
        flags += [
            f"--window-size={screen.width},{screen.height}",
            f"--force-device-scale-factor={screen.scale}",
        ]
        flags += [f"--proxy-server={pool.proxy[0]}", f"--proxy-bypass-list={pool.proxy[1].replace(',', ';')}"]
        flags += ["--no-sandbox"] if sys.platform == "linux" and os.geteuid() == 0 else []
        self._profile.mkdir()
        log = self._profile / "log.txt"
        with self._far_end, log.open("wb") as errors:
            self._process = await asyncio.create_subprocess_exec(
                *("/bin/sh", "-c", 'exec "$@" 3<&0 4>&0 </dev/null', "sh", program, *flags, "about:blank"),
                stdin=self._far_end.fileno(),
                stdout=errors,
                stderr=errors,
                env=environment,
                start_new_session=True,
            )
        try:
            async with asyncio.timeout(_START_TIMEOUT):
                return await self._open(pool, urls, log)
        except TimeoutError:
            raise Fault("browser_died", "Chromium did not start", {"browser.txt": log.read_text()}) from None
        except Error as error:
            kind = "app_unreachable" if "net::" in error.message else "browser_died"
            raise Fault(kind, "the browser could not open the apps", {"browser.txt": error.message}) from None

    async def _open(self, pool: BrowserPool, urls: Sequence[str], log: Path) -> str:
        while not (
            found := re.search(r"DevTools listening on (ws://\S+)\n", log.read_text(errors="replace"))
        ):
            if self._process is None or self._process.returncode is not None:
                raise TimeoutError
            await asyncio.sleep(0.02)
        self.cdp_url, self.socket_url = f"http://{urlsplit(found[1]).netloc}", found[1]
        browser = await (await pool.driver()).chromium.connect_over_cdp(found[1])
        context = browser.contexts[0]
        first = context.pages[0] if context.pages else await context.wait_for_event("page")
        for index, url in enumerate(urls):
            await (await context.new_page() if index else first).goto(url)
        await first.bring_to_front()
        await browser.close()  # disconnects, so that dialogs and downloads are the harness's to handle
        return first.url

    def check_alive(self) -> None:
        """Raise a `Fault` if the browser has crashed. An agent that closes it is no crash."""
        if self._process and self._process.returncode:
            raise Fault("browser_died", f"the episode's browser ended with status {self._process.returncode}")

    async def close(self) -> None:
        self._lifeline.close()
        self._far_end.close()
        if self._process and self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            await self._process.wait()
        if self._xvfb:
            await asyncio.to_thread(self._xvfb.stop)
        shutil.rmtree(self._profile, ignore_errors=True)
