"""One attempt at one task: reset, step, grade."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
import time
import traceback
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from cuakit.apps.hosted import HostedApp
from cuakit.apps.support import unsupported
from cuakit.core.actions import MAX_BATCH, Action
from cuakit.core.errors import ActionError, EnvironmentFailure, Failure, Fault, InputError
from cuakit.core.failures import FAILURES
from cuakit.core.home import home
from cuakit.core.observation import Observation
from cuakit.core.result import Result
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import Task
from cuakit.episode.runtime import Runtime
from cuakit.episode.scripts import Scripts
from cuakit.episode.settings import Settings
from cuakit.episode.snapshot import Snapshot
from cuakit.formats.states import Prepared
from cuakit.gateway.proxy import AppProxy
from cuakit.gateway.server import sid_in, with_sid
from cuakit.surfaces.browser.window import Window

_DRAIN_CAP = 2
# Inside a batch, each of these is answered by an observation of its own.
_OBSERVED = ("screenshot", "zoom", "new_tab", "switch_tab", "close_tab")


class Episode:
    """After a fault, `start` and `step` raise `EnvironmentFailure`, and `grade` gives no reward."""

    def __init__(
        self, runtime: Runtime, task: Task, bundle: Bundle, settings: Settings, evidence: Path | None = None
    ) -> None:
        self.id = secrets.token_hex(8)
        self.task, self.bundle, self.settings = task, bundle, settings
        self.now = (
            bundle.now or settings.now or bundle.assumed_now or datetime.now(UTC).replace(microsecond=0)
        )
        self.steps = 0
        self._completed = 0  # how many of the last step's actions
        self.ended_by: str | None = None
        self.failure: Failure | None = None
        self.urls: dict[str, str] = {}
        self.timings: dict[str, float] = defaultdict(float)
        self._runtime, self._evidence = runtime, evidence
        self._doors: list[AppProxy] = []
        self._scripts: Scripts | None = None
        self._window: Window | None = None
        self._browser_version: str | None = None
        self._reward_ran = False
        self._origin: Snapshot | None = None
        self._turn = asyncio.Lock()

    @property
    def window(self) -> Window:
        if self._window is None:
            raise InputError(
                "this episode is played in your own browser, so it takes no steps: grade it instead"
            )
        return self._window

    @property
    def prepared(self) -> Prepared | None:
        """What setup left behind, once it has run."""
        return self._scripts.prepared if self._scripts else None

    @property
    def page_last_seen(self) -> float:
        """When a browser last asked for anything, on the monotonic clock."""
        return max((doors.page_last_seen for doors in self._doors), default=0)

    async def start(self) -> Observation:
        try:
            async with self._runtime.starting:
                async with self._phase("setup"):
                    self._check_support()
                    self._runtime.browsers.prepare(self.settings.viewport)
                    await self._set_up()
                async with self._phase("load"):
                    await self._open_browser()
                    # Opening a route can be an action, which the episode that it comes from had already taken.
                    if self._origin and self._origin.loaded and await self._load_saved(self._origin):
                        await self.window.redraw()
                    return await self._observe(None)
        except BaseException as error:
            # Bad input or an interrupt is passed on, and must not leave an episode that grades as a zero.
            self.failure = self.failure or Failure(
                "setup", "aborted", f"the episode never started: {error!r}"
            )
            raise

    async def set_up(self) -> None:
        """In place of `start`, for checks of the scripts alone: no page is opened."""
        async with self._phase("setup"):
            self._check_support()
            await self._set_up()

    async def apply_golden_patch(self) -> None:
        async with self._phase("step"):
            assert self._scripts is not None
            await self._scripts.apply_golden_patch()

    async def _open_browser(self) -> None:
        runtime, shift = self._runtime, None
        if not all(doors.app.sets_page_clock for doors in self._doors):
            shift = self.now.timestamp() - time.time() - runtime.machine.clock_offset
        lease = await runtime.browsers.lease(self.settings.viewport, reuse=shift is None)
        urls, resolve = list(self.urls.values()), partial(runtime.gateway.resolve, self._doors)
        self._window = Window(runtime.browsers, lease, urls, resolve, shift, self.settings.page_timeout)
        self._browser_version = lease.version
        await self._window.open()

    def _check_support(self) -> None:
        if fault := unsupported(self.bundle, self.settings.deployments, judged=bool(self.settings.judge)):
            raise fault

    async def _set_up(self) -> None:
        runtime = self._runtime
        self._doors = [
            AppProxy(runtime.apps.new_app(key, self.settings.deployments, self.settings.admin_token))
            for key in self.bundle.app_keys
        ]
        for doors in self._doors:
            doors.app.reward_strings = self.bundle.reward_strings
            await doors.app.open(self.id, self.now)
        self._scripts = Scripts(
            self.bundle, self._doors, runtime.sandbox, self.settings.script_timeout, self.settings.judge
        )
        starts = await (
            self._restore(self._scripts, self._origin) if self._origin else self._scripts.set_up()
        )
        self._doors = [doors for doors, _ in starts]
        for doors, route in starts:
            app, sid = doors.app, doors.sid or ""
            if (
                not self._origin
                and app.exports_state
                and (reason := app.lacks((await app.export_state(sid))["current_state"]))
            ):
                raise Fault("needs_sample_data", reason)
            runtime.gateway.add(doors)
            self.urls[app.name] = with_sid(
                runtime.gateway.origin + await app.start_route(route, sid), doors.key
            )

    def branch_from(self, origin: Snapshot) -> None:
        """Before `start`, which then runs no setup."""
        self._origin, self.now = origin, origin.now

    def _builtin_apps(self) -> list[tuple[HostedApp, AppProxy]]:
        if other := next((doors.app for doors in self._doors if not isinstance(doors.app, HostedApp)), None):
            raise InputError(
                f"snapshots are of built-in apps, and {other.name} keeps its state elsewhere: reset the task instead"
            )
        return [(doors.app, doors) for doors in self._doors if isinstance(doors.app, HostedApp)]

    async def _load_saved(self, origin: Snapshot) -> bool:
        return any(
            [await app.load(doors.sid or "", origin.saved[app.name]) for app, doors in self._builtin_apps()]
        )

    async def _restore(self, scripts: Scripts, origin: Snapshot) -> list[tuple[AppProxy, str]]:
        by_name = {app.name: doors for app, doors in self._builtin_apps()}
        scripts.restore(origin.prepared)
        await self._load_saved(origin)
        return [(by_name[name], route) for name, route in origin.routes.items()]

    async def snapshot(self) -> Snapshot:
        async with self._phase("state"):
            apps, routes = self._builtin_apps(), dict[str, str]()
            await self._flush()
            names = {doors.key: app.name for app, doors in apps}
            for url in (*(self._window.urls if self._window else ()), *self.urls.values()):
                if name := names.get(sid_in(url) or ""):
                    routes.setdefault(name, url.removeprefix(self._runtime.gateway.origin))
            saved = {app.name: await app.save(doors.sid or "") for app, doors in apps}
            assert self.prepared is not None
            loaded = bool(self.page_last_seen)
            return Snapshot(self.task.id, self.bundle.sha256, self.now, self.prepared, saved, routes, loaded)

    async def step(self, batch: Sequence[Action | ActionError]) -> Observation:
        """One turn of the agent. It stops at the first action that fails, or that could not be read."""
        async with self._phase("step"):
            window, error = self.window, None
            if self.ended_by:
                return await self._observe("the episode is over: grade it, or reset")
            self.steps += 1
            self._completed = 0
            intermediate: dict[int, Observation] = {}
            try:
                await self._play(window, batch, intermediate)
            except ActionError as refusal:
                stopped = f"action {self._completed + 1} failed, and none after it was run: "
                error = f"{stopped if len(batch) > 1 else ''}{refusal}"
            if self.steps == self.settings.max_steps:
                self.ended_by = self.ended_by or "max_steps"
            return replace(await self._observe(error), intermediate=intermediate)

    async def _play(
        self, window: Window, batch: Sequence[Action | ActionError], intermediate: dict[int, Observation]
    ) -> None:
        if len(batch) > MAX_BATCH:
            raise ActionError(f"a step may hold at most {MAX_BATCH} actions")
        senses = self.settings.observe
        for number, action in enumerate(batch, 1):
            if isinstance(action, ActionError):
                raise action
            if action.action == "done":
                self.ended_by = "done"
                return
            if action.action == "wait":
                for app in {doors.app.clock: doors.app for doors in self._doors}.values():
                    await app.advance_clock(action.seconds)
            await window.act(action, framed=number < len(batch) or senses.marks or not senses.screenshot)
            self._completed = number
            if action.action in _OBSERVED and number < len(batch):
                intermediate[number] = await self._observe(None)

    async def _observe(self, error: str | None) -> Observation:
        seen = await self.window.observe(self.settings.observe)
        return replace(
            seen,
            instruction=self.task.instruction,
            error=error,
            completed=self._completed,
            terminated=self.ended_by == "done",
            truncated=self.ended_by not in (None, "done"),
        )

    async def grade(self) -> Result:
        """Run the task's own reward. It changes nothing, so it may be called again."""
        score, self._reward_ran = None, False
        with contextlib.suppress(EnvironmentFailure):
            async with self._phase("grade"):
                assert self._scripts is not None
                await self._flush()
                self._reward_ran = True
                score = await self._scripts.score()
        score = None if self.failure else score
        reward = score.reward if score else None
        return Result(
            task_id=self.task.id,
            split=self.task.split,
            template_id=template if isinstance(template := self.task.row.get("template_id"), str) else None,
            outcome=FAILURES[self.failure.kind].outcome
            if self.failure
            else "passed"
            if reward == 1
            else "model_failure",
            reward=reward,
            failure=self.failure,
            steps=self.steps,
            ended_by=self.ended_by,
            checkpoints=score.checkpoints if score else [],
            damage=score.damage if score else [],
            timings={phase: round(seconds, 4) for phase, seconds in self.timings.items()},
            bundle_sha256=self.bundle.sha256,
            dataset_revision=self.task.revision,
            judge=self.settings.judge.model if self.settings.judge and self.bundle.needs_judge else None,
            apps=[doors.app.describe() for doors in self._doors],
            sandbox=self._runtime.sandbox.tier,
            now=self.now.isoformat().replace("+00:00", "Z"),
            browser_version=self._browser_version,
        )

    async def graded_states(self) -> dict[str, dict[str, Any]] | None:
        """What the last grade's reward was shown, by app, even if it then failed. None if that cannot be had."""
        if self._reward_ran and all(doors.app.exports_state and not doors.fault for doors in self._doors):
            with contextlib.suppress(Fault):
                return {
                    doors.app.name: await doors.app.export_state(doors.sid or "") for doors in self._doors
                }
        return None

    async def _flush(self) -> None:
        if self._window:
            await self._window.flush()
        for doors in self._doors:
            if doors.page_last_seen and not self._window:
                await doors.app.flush()
            await doors.drain(_DRAIN_CAP)
            await doors.app.check_health()

    async def state(self, app: str | None = None) -> dict[str, Any]:
        """The controller's view of one app: by default, the one that the task starts in."""
        async with self._phase("state"):
            doors = next((doors for doors in self._doors if app in (None, doors.app.name)), None)
            if doors is None:
                raise InputError(f"this episode has no app {app!r}: use one of {', '.join(self.urls)}")
            if self._window:
                await self._window.flush()
            return await doors.app.export_state(doors.sid or "")

    async def leave_browser(self) -> None:
        """Close the kit's own view of the episode, for a harness that brings its own."""
        window, self._window = self._window, None
        if window:
            await window.close(intact=self.failure is None)

    async def abort(self, fault: Fault, phase: str = "agent") -> None:
        """Record a fault from outside the episode, unless it has already failed."""
        self.failure = self.failure or await self._record(phase, fault)

    async def aclose(self) -> None:
        await self.leave_browser()
        for doors in self._doors:
            self._runtime.gateway.remove(doors)
            await doors.app.release()
        if self._scripts:
            self._scripts.close()

    @contextlib.asynccontextmanager
    async def _phase(self, phase: str) -> AsyncIterator[None]:
        async with self._turn:
            if self.failure:
                raise EnvironmentFailure(self.failure)
            began, fault = time.perf_counter(), None
            try:
                yield
            except InputError:
                raise
            except Fault as known:
                fault = known
            except Exception as error:
                fault = Fault(
                    "unknown", f"{type(error).__name__}: {error}", {"traceback.txt": traceback.format_exc()}
                )
            self.timings[phase] += time.perf_counter() - began
            # What the gateway saw of an app is the cause of whatever the page or a script did next.
            if fault := next((doors.fault for doors in self._doors if doors.fault), fault):
                self.failure = await self._record(phase, fault)
                raise EnvironmentFailure(self.failure)

    async def _record(self, phase: str, fault: Fault) -> Failure:
        kind = fault.kind if fault.kind in FAILURES else "unknown"
        if FAILURES[kind].outcome == "unsupported":
            return Failure(phase, kind, fault.message)
        texts = {"failure.txt": f"{kind} during {phase}: {fault.message}\n"}
        texts |= (self._scripts.output if self._scripts else {}) | fault.evidence
        texts["page-errors.txt"] = "\n\n".join(self._window.page_errors) if self._window else ""
        files = {name: text.encode(errors="replace") for name, text in texts.items()}
        files["screenshot.png"] = (self._window and await self._window.snapshot_for_evidence()) or b""
        try:
            folder = self._evidence or home() / "evidence" / self.id
            folder.mkdir(parents=True, exist_ok=True)
            for name, data in files.items():
                if data:
                    (folder / name).write_bytes(data)
        except OSError as error:
            return Failure(
                phase, kind, f"{fault.message} (its evidence could not be saved: {error.strerror})"
            )
        return Failure(phase, kind, fault.message, str(folder))
