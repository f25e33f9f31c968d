"""The service's live episodes."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cuakit.agents.formats import translate
from cuakit.core.actions import Action
from cuakit.core.errors import EnvironmentFailure, Fault, InputError
from cuakit.core.observation import Observation
from cuakit.core.result import Result
from cuakit.core.turn import Turn
from cuakit.episode.runtime import Runtime
from cuakit.integrations.http.client import NotFound
from cuakit.rollout.external import ExternalRollout
from cuakit.surfaces.browser.dedicated import DedicatedBrowser


class Full(InputError):
    pass


class Served(ExternalRollout):
    def note(self, turn: Turn, seen: Observation) -> None:
        """A step that the harness took in a browser of its own, where the kit sees no input."""
        batch = translate(turn.actions, turn.format, self.seen, self.episode.settings.coordinate_space)
        self.episode.steps += 1
        if self._recorder:
            self._recorder.step(turn, [each for each in batch if isinstance(each, Action)], self.seen, seen)
        self.seen = seen


@dataclass
class EpisodeHandle:
    loop: Served
    mode: str
    browser: DedicatedBrowser | None = None
    cdp_key: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    calls: int = 0
    used: float = field(default_factory=time.monotonic)

    async def grade(self) -> Result:
        try:
            if self.browser:
                self.browser.check_alive()
        except Fault as fault:
            await self.loop.episode.abort(fault, "grade")
        return await self.loop.grade()


class Episodes:
    def __init__(self, runtime: Runtime, capacity: int, expire: float) -> None:
        self.runtime, self.capacity, self.expire = runtime, capacity, expire
        self._live: dict[str, EpisodeHandle] = {}
        self.last_used = time.monotonic()

    def __len__(self) -> int:
        return len(self._live)

    def browser(self, cdp_key: str) -> DedicatedBrowser | None:
        given = cdp_key.encode(errors="replace")
        found = (live for live in self._live.values() if secrets.compare_digest(live.cdp_key.encode(), given))
        return next((live.browser for live in found), None)

    def check_room(self) -> None:
        if len(self) >= self.capacity:
            raise Full(
                f"the server is full, with {self.capacity} live episodes: close one, or raise --max-episodes"
            )

    async def start(self, loop: Served, mode: str) -> EpisodeHandle:
        """`mode` says who drives: `steps` through this API, or an outside `url`, `browser` or `display`."""
        episode = loop.episode
        live = self._live[episode.id] = EpisodeHandle(loop, mode)
        try:
            with self.using(episode.id):
                await loop.start()
                if mode != "steps":
                    await episode.leave_browser()
                if mode in ("browser", "display"):
                    await self._dedicate(live)
        except BaseException as error:
            if isinstance(error, InputError):
                await episode.abort(Fault("aborted", str(error)))
            await self.close(episode.id)
            raise
        return live

    async def _dedicate(self, live: EpisodeHandle) -> None:
        episode = live.loop.episode
        live.browser = DedicatedBrowser(self.runtime.sandbox.new_folder())
        urls, screen = list(episode.urls.values()), episode.settings.viewport
        try:
            await live.browser.start(self.runtime.browsers, urls, screen, headed=live.mode == "display")
        except Fault as fault:
            await episode.abort(fault, "load")
            assert episode.failure
            raise EnvironmentFailure(episode.failure) from None

    @contextlib.contextmanager
    def using(self, episode_id: Any) -> Iterator[EpisodeHandle]:
        """The episode with this id, or the only one. It does not expire meanwhile."""
        if episode_id is None and len(self) != 1:
            raise InputError(
                f"{len(self)} episodes are live: " + ("say which, as `episode`" if self else "reset first")
            )
        live = next(iter(self._live.values())) if episode_id is None else self._live.get(str(episode_id))
        if live is None:
            raise NotFound(
                f"there is no episode {episode_id!r:.40}: it was closed, has expired, or never was"
            )
        live.calls += 1
        try:
            yield live
        finally:
            live.calls -= 1
            live.used = self.last_used = time.monotonic()

    async def close(self, episode_id: str) -> None:
        if live := self._live.pop(episode_id, None):
            try:
                await live.loop.close()
            finally:
                if live.browser:
                    await live.browser.close()

    async def close_abandoned(self, *, everything: bool = False) -> None:
        for episode_id, live in list(self._live.items()):
            used = max(live.used, live.loop.episode.page_last_seen if live.mode != "steps" else 0)
            if everything or (not live.calls and time.monotonic() - used > self.expire):
                # A harness that went away is not a model that failed.
                if live.loop.recorded and not live.loop.graded and not live.loop.episode.ended_by:
                    await live.loop.episode.abort(
                        Fault("aborted", "the harness left the episode without grading it")
                    )
                await asyncio.shield(self.close(episode_id))
