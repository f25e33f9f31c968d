"""An episode on the desktop, whose state is its files."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Any

from cuakit.apps.desktop import APP
from cuakit.core.answer import ANSWER_FILE
from cuakit.core.errors import Fault, InputError
from cuakit.core.text import sha256
from cuakit.episode.desktop_scripts import DesktopScripts, score_files
from cuakit.episode.episode import Episode
from cuakit.formats.states import States
from cuakit.sandbox.score import Score
from cuakit.surfaces.desktop.desktop import Desktop
from cuakit.surfaces.desktop.display import SharedDisplay
from cuakit.surfaces.desktop.profile import PROFILE
from cuakit.surfaces.desktop.surface import DesktopSurface
from cuakit.surfaces.interface import Start, SurfaceProvider

_REWARD_FAULTS = ("reward_crashed", "reward_timeout", "reward_missing", "reward_invalid")


def _as_state(hashes: Mapping[str, str]) -> dict[str, Any]:
    return {
        "files": {
            path: hashes[path] for path in sorted(hashes) if not path.startswith((PROFILE, ANSWER_FILE))
        }
    }


def _state_of(files: Mapping[str, bytes] | None) -> dict[str, Any]:
    return _as_state({path: sha256(data) for path, data in (files or {}).items()})


class DesktopEpisode(Episode):
    """Its scripts, programs and screen share one sandbox, so it has no apps behind the gateway."""

    scripts: DesktopScripts
    first_files: dict[str, bytes] | None = None  # as setup left them
    _display: SharedDisplay | None = None
    _has_scripts = False

    @property
    def desktop(self) -> Desktop:
        assert isinstance(self._surface, DesktopSurface)
        return self._surface.desktop

    @property
    def _provider(self) -> SurfaceProvider:
        return self._runtime.provider(APP.surface)

    @property
    def _sandbox_tier(self) -> str:
        return "confined"

    @property
    def page_last_seen(self) -> float:
        return self._display.last_used if self._display else 0

    @property
    def script_output(self) -> dict[str, str]:
        return self.scripts.output if self._has_scripts else {}

    def _describe_apps(self) -> list[dict[str, str]]:
        return [{"name": APP.name, "served_by": "program", "sha256": APP.sha256}] * self._has_scripts

    async def set_up(self) -> None:
        await self.start()  # setup needs the screen

    async def _set_up(self) -> None:
        settings, observed = self.settings, self.settings.observe
        self.scripts, self._has_scripts = DesktopScripts(self.bundle, self.desktop, settings), True
        await self.scripts.prepare(self.bundle.now or settings.now, accessible=observed.dom or observed.marks)
        await self.scripts.set_up()

    async def _open_surface(self) -> None:
        try:
            await self.surface.open(Start((), lambda address, base: None, None))
        finally:  # setup does not wait for what it launches
            await self.scripts.check_nothing_lacks()
        await self.scripts.note_open_documents()
        self.first_files = await self.scripts.files()

    async def apply_golden_patch(self) -> None:
        """The programs are ended first, as their next save would overwrite what the patch writes."""
        async with self._phase("step"):
            await self.desktop.end_programs()
            await self.scripts.apply_golden_patch()
            await self.desktop.settle()
            await self.desktop.end_programs()

    async def open_and_save(self, paths: list[str]) -> None:
        """Save each of these documents unchanged, opening it first if it is not open."""
        async with self._phase("step"):
            for path in paths:
                if path not in await self.desktop.open_documents():
                    await self.desktop.launch("open-document", path)
                    await self.desktop.settle(seconds=self.settings.script_timeout)
                await self.scripts.save()

    async def _score(self) -> Score:
        try:
            return await self.scripts.score(self.answer)
        except Fault as fault:
            if fault.kind in _REWARD_FAULTS and await self._scores_the_first_files():
                raise Fault("after_agent_change", f"{fault.message}, on the agent's files alone") from None
            raise

    async def _scores_the_first_files(self) -> bool:
        with contextlib.suppress(Fault):
            return bool(await score_files(self.bundle, self.first_files or {}, None, self.now, self.settings))
        return False

    async def fingerprint(self) -> str:
        """A saved file holds the time of the save, so the hash is of what the reward prints about it."""
        async with self._phase("state"):
            await self._flush()
            await self.scripts.score(self.answer)
            return sha256(self.scripts.output["stdout.txt"].encode())

    async def graded_states(self) -> States | None:
        if self._reward_ran:
            with contextlib.suppress(Fault):
                files = await self.scripts.files()
                first, last = _state_of(self.first_files), _state_of(files)
                return States(
                    {APP.name: {"initial_state": first, "current_state": last}}, None, self.answer, files
                )
        return None

    async def state(self, app: str | None = None) -> dict[str, Any]:
        """Return the hash of each file, after setup and now. Work that has not been saved is not in it."""
        if app not in (None, APP.name):
            raise InputError(f"this episode has no app {app!r}: use {APP.name}")
        async with self._phase("state"):
            present = {path: digest for path, (digest, _) in (await self.scripts.listing()).items()}
            return {"initial_state": _state_of(self.first_files), "current_state": _as_state(present)}

    async def share_display(self) -> str:
        """Offer the screen to an outside harness, and return its value for `DISPLAY`."""
        async with self._phase("load"):
            if self._display is None:
                self._display = SharedDisplay(self.desktop.sandbox)
                await self._display.start()
            return self._display.name

    async def aclose(self) -> None:
        if self._display:
            self._display.close()
        await super().aclose()
