"""One attempt at one task: reset, step, grade."""

from __future__ import annotations

import asyncio
import contextlib
import json
import secrets
import time
import traceback
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, cast

from cuakit.apps.support import serving_spec, unsupported, without_snapshots
from cuakit.core.actions import MAX_BATCH, Action
from cuakit.core.answer import Answer
from cuakit.core.errors import ActionError, EnvironmentFailure, Failure, Fault, InputError, Phase
from cuakit.core.failures import FAILURES
from cuakit.core.observation import Element, Observation, ObservationSpec
from cuakit.core.result import Result
from cuakit.core.text import sha256
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import Task
from cuakit.episode.runtime import Runtime
from cuakit.episode.scripts import Scripts
from cuakit.episode.settings import Settings
from cuakit.episode.snapshot import Snapshot
from cuakit.formats.states import AppStates, Prepared, States
from cuakit.gateway.proxy import AppProxy
from cuakit.gateway.server import sid_in, with_sid
from cuakit.sandbox.score import Score
from cuakit.surfaces.interface import Start, Surface, SurfaceProvider
from cuakit.surfaces.shared import SharedScreenshots

# Takes an episode's id and files by name, and returns the folder that it put them in.
SaveEvidence = Callable[[str, Mapping[str, bytes]], Path]
_DRAIN_CAP = 2
# Inside a batch, each of these is answered by an observation of its own.
_OBSERVED = ("screenshot", "zoom", "new_tab", "switch_tab", "close_tab")


class Episode:
    """One attempt at one task.

    After a fault, `start` and `step` raise `EnvironmentFailure`, and `grade` gives no reward.
    """

    def __init__(
        self,
        runtime: Runtime,
        task: Task,
        bundle: Bundle,
        settings: Settings,
        save_evidence: SaveEvidence | None = None,
    ) -> None:
        self.id = secrets.token_hex(8)
        self.task, self.bundle, self.settings = task, bundle, settings
        self.now = (
            bundle.now or settings.now or bundle.assumed_now or datetime.now(UTC).replace(microsecond=0)
        )
        self.steps = 0
        self._completed = 0  # how many of the last step's actions were carried out
        self.ended_by: str | None = None
        self.answer: Answer | None = None
        self.failure: Failure | None = None
        self.urls: dict[str, str] = {}
        self.timings: dict[str, float] = defaultdict(float)
        self._runtime, self._save_evidence = runtime, save_evidence
        self._proxies: list[AppProxy] = []
        self._scripts: Scripts | None = None
        self._surface: Surface | None = None
        self._surface_version: str | None = None
        self._reward_ran = False
        self._origin: Snapshot | None = None
        self._shared: SharedScreenshots | None = None
        self._promised: Observation | None = None  # the first observation, until the surface has opened
        self._opening: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    @property
    def surface(self) -> Surface:
        if self._surface is None:
            raise InputError(
                "this episode is played in your own browser, so it takes no steps: grade it instead"
            )
        return self._surface

    @property
    def _provider(self) -> SurfaceProvider:
        """The provider for the task's first app. Deployments have no spec, and are web sites."""
        spec = serving_spec(self.bundle.app_keys[0], self.settings.deployments)
        return self._runtime.provider(spec.surface if spec else "browser")

    def warm_up_next(self) -> None:
        """Have a surface like this one made in the background, for the next episode."""
        self._provider.warm_up(self.settings.viewport)

    @property
    def prepared(self) -> Prepared | None:
        """What setup left behind, once it has run."""
        return self._scripts.prepared if self._scripts else None

    @property
    def page_last_seen(self) -> float:
        """When a browser last asked for anything, on the monotonic clock."""
        return max((proxy.page_last_seen for proxy in self._proxies), default=0)

    async def start(self, like: tuple[Episode, Observation] | None = None) -> Observation:
        """Run setup, open the surface and return the first observation.

        `like` is an episode from the same snapshot, with its first observation. That is then returned at once, and
        the surface is opened by `open_soon`, or else when it is first needed.
        """
        try:
            async with self._runtime.starting:
                async with self._phase("setup"):
                    self._check_support()
                    self._surface = self._provider.new_surface(
                        self.settings.viewport, self.settings.page_timeout
                    )
                    await self._surface.prepare()
                    await self._set_up()
                if like:
                    self._promised = self._as_own(*like)
                    return self._promised
                async with self._phase("load"):
                    return await self._load()
        except BaseException as error:
            # Bad input or an interrupt is passed on, and must not leave an episode that grades as a zero.
            self.failure = self.failure or Failure(
                "setup", "aborted", f"the episode never started: {error!r}"
            )
            raise

    async def _load(self) -> Observation:
        await self._open_surface()
        # Opening a route can be an action, which the episode that it comes from had already taken.
        if self._origin and self._origin.loaded and await self._load_saved(self._origin):
            await self.surface.redraw()
        return await self._observe(None)

    def _as_own(self, other: Episode, seen: Observation) -> Observation:
        """Return another episode's observation with this one's addresses."""

        def own(url: str) -> str:
            for theirs, ours in zip(other._proxies, self._proxies, strict=True):
                url = url.replace(theirs.key, ours.key)
            return url

        tabs = [replace(tab, url=own(tab.url)) for tab in seen.tabs]
        return replace(seen, url=own(seen.url), tabs=tabs, elements=list(seen.elements))

    async def _open_as_promised(self) -> None:
        async with self._phase("load"):
            promised, self._promised = self._promised, None
            seen = promised and await self._load()
            if promised and seen and (seen.dom, seen.screenshot) != (promised.dom, promised.screenshot):
                raise Fault("state_lost", "the page did not load as that of the group's first rollout did")

    def open_soon(self) -> None:
        """Open the surface of an episode that was started `like` another, while its agent thinks."""

        async def open_unless_closed() -> None:
            async with self._runtime.starting:
                with contextlib.suppress(EnvironmentFailure):  # its next step raises it
                    await self._open_as_promised()

        self._opening = asyncio.create_task(open_unless_closed())

    async def set_up(self) -> None:
        """Run setup alone, in place of `start`, for checks that need no surface."""
        async with self._phase("setup"):
            self._check_support()
            await self._set_up()

    async def apply_golden_patch(self) -> None:
        async with self._phase("step"):
            assert self._scripts is not None
            await self._scripts.apply_golden_patch()

    async def _open_surface(self) -> None:
        runtime, shift = self._runtime, None
        if not all(proxy.app.sets_page_clock for proxy in self._proxies):
            shift = self.now.timestamp() - time.time() - runtime.clock.clock_offset
        resolve = partial(runtime.gateway.resolve, self._proxies)
        try:
            await self.surface.open(Start(list(self.urls.values()), resolve, shift, self._shared))
        finally:
            self._surface_version = self.surface.version

    def _check_support(self) -> None:
        if fault := unsupported(self.bundle, self.settings.deployments, judged=bool(self.settings.judge)):
            raise fault

    async def _set_up(self) -> None:
        runtime = self._runtime
        self._proxies = [
            AppProxy(runtime.apps.new_app(key, self.settings.deployments, self.settings.admin_token))
            for key in self.bundle.app_keys
        ]
        for proxy in self._proxies:
            proxy.app.reward_strings, proxy.app.rules = self.bundle.reward_strings, self.bundle.rules
            proxy.app.look = self.settings.look if proxy.app.has_looks else 0
            await proxy.app.open(self.id, self.now)
        self._scripts = Scripts(
            self.bundle, self._proxies, runtime.sandbox, self.settings.script_timeout, self.settings.judge
        )
        starts = await (
            self._restore(self._scripts, self._origin) if self._origin else self._scripts.set_up()
        )
        self._proxies = [proxy for proxy, _ in starts]
        for proxy, route in starts:
            app, sid = proxy.app, proxy.sid or ""
            if not self._origin and (reason := await app.cannot_start(sid)):
                raise Fault("needs_sample_data", reason)
            runtime.gateway.add(proxy)
            self.urls[app.name] = with_sid(
                runtime.gateway.origin + await app.start_route(route, sid), proxy.key
            )

    def branch_from(self, origin: Snapshot, shared: SharedScreenshots | None = None) -> None:
        """Make `start` begin from a snapshot instead of running setup. `shared` is that of the snapshot's group."""
        self._origin, self.now, self._shared = origin, origin.now, shared

    def _check_snapshots(self) -> None:
        if others := without_snapshots(self.bundle, self.settings.deployments):
            raise InputError(
                f"snapshots are of built-in apps, and {others[0]} keeps its state elsewhere: reset the task instead"
            )

    async def _load_saved(self, origin: Snapshot) -> bool:
        """Put the snapshot's states into the apps, and return whether that changed any of them."""
        return any(
            [await proxy.app.load(proxy.sid or "", origin.saved[proxy.app.name]) for proxy in self._proxies]
        )

    async def _restore(self, scripts: Scripts, origin: Snapshot) -> list[tuple[AppProxy, str]]:
        self._check_snapshots()
        by_name = {proxy.app.name: proxy for proxy in self._proxies}
        scripts.restore(origin.prepared)
        await self._load_saved(origin)
        return [(by_name[name], route) for name, route in origin.routes.items()]

    async def snapshot(self) -> Snapshot:
        """Save the apps' states and the addresses that are open."""
        async with self._phase("state"):
            self._check_snapshots()
            await self._flush()
            names, routes = {proxy.key: proxy.app.name for proxy in self._proxies}, dict[str, str]()
            for url in (*(self._surface.locations if self._surface else ()), *self.urls.values()):
                if name := names.get(sid_in(url) or ""):
                    routes.setdefault(name, url.removeprefix(self._runtime.gateway.origin))
            saved = {proxy.app.name: await proxy.app.save(proxy.sid or "") for proxy in self._proxies}
            assert self.prepared is not None
            loaded = bool(self.page_last_seen)
            return Snapshot(self.task.id, self.bundle.sha256, self.now, self.prepared, saved, routes, loaded)

    async def step(self, batch: Sequence[Action | ActionError]) -> Observation:
        """Carry out one turn's actions, up to the first that fails or could not be read."""
        async with self._phase("step"):
            surface, error = self.surface, None
            if self.ended_by:
                return await self._observe("the episode is over: grade it, or reset")
            self.steps += 1
            self._completed = 0
            intermediate: dict[int, Observation] = {}
            try:
                await self._play(surface, batch, intermediate)
            except ActionError as refusal:
                stopped = f"action {self._completed + 1} failed, and none after it was run: "
                error = f"{stopped if len(batch) > 1 else ''}{refusal}"
            if self.steps == self.settings.step_limit(self.bundle):
                self.ended_by = self.ended_by or "max_steps"
            return replace(await self._observe(error), intermediate=intermediate)

    async def _play(
        self, surface: Surface, batch: Sequence[Action | ActionError], intermediate: dict[int, Observation]
    ) -> None:
        if len(batch) > MAX_BATCH:
            raise ActionError(f"a step may hold at most {MAX_BATCH} actions")
        spec = self.settings.observe
        for number, action in enumerate(batch, 1):
            if isinstance(action, ActionError):
                raise action
            if action.action == "done":
                self.ended_by, self.answer = "done", Answer(action.status, action.text)
                return
            if action.action == "wait":
                for app in {proxy.app.clock: proxy.app for proxy in self._proxies}.values():
                    await app.advance_clock(action.seconds)
            await surface.act(action, framed=number < len(batch) or spec.marks or not spec.screenshot)
            self._completed = number
            if action.action in _OBSERVED and number < len(batch):
                intermediate[number] = await self._observe(None)

    async def _observe(self, error: str | None) -> Observation:
        seen = await self.surface.observe(self.settings.observe)
        return replace(
            seen,
            instruction=self.task.instruction,
            error=error,
            completed=self._completed,
            terminated=self.ended_by == "done",
            truncated=self.ended_by not in (None, "done"),
        )

    async def look(self) -> Observation:
        """Return the screen once it has settled, after a harness has acted on it by itself."""
        async with self._phase("step"):
            await self.surface.flush()
            return await self._observe(None)

    async def elements(self) -> list[Element]:
        """Return what is on the screen, whether or not the agent is shown it."""
        async with self._phase("step"):
            return (await self.surface.observe(ObservationSpec(screenshot=False))).elements

    async def grade(self) -> Result:
        """Run the task's own reward. It changes nothing, so it may be called again."""
        score, self._reward_ran = None, False
        with contextlib.suppress(EnvironmentFailure):
            async with self._phase("grade"):
                await self._flush()
                self._reward_ran = True
                score = await self._score()
        score = None if self.failure else score
        reward = score.reward if score else None
        return Result(
            task_id=self.task.id,
            split=self.task.split,
            template_id=template if isinstance(template := self.task.row.get("template_id"), str) else None,
            phenomena=self.bundle.phenomena,
            outcome=FAILURES[self.failure.kind].outcome
            if self.failure
            else "passed"
            if reward == 1
            else "model_failure",
            reward=reward,
            failure=self.failure,
            steps=self.steps,
            ended_by=self.ended_by,
            answer=self.answer.text if self.answer else None,
            status=self.answer.status if self.answer else None,
            checkpoints=score.checkpoints if score else [],
            damage=score.damage if score else [],
            obeyed=score.obeyed if score else None,
            timings={phase: round(seconds, 4) for phase, seconds in self.timings.items()},
            bundle_sha256=self.bundle.sha256,
            dataset_revision=self.task.revision,
            judge=self.settings.judge.model if self.settings.judge and self.bundle.needs_judge else None,
            apps=self._describe_apps(),
            look=max((proxy.app.look for proxy in self._proxies), default=0),
            sandbox=self._sandbox_tier,
            now=self.now.isoformat().replace("+00:00", "Z"),
            browser_version=self._surface_version,
        )

    async def _score(self) -> Score:
        assert self._scripts is not None
        return await self._scripts.score(self.answer)

    def _describe_apps(self) -> list[dict[str, str]]:
        return [proxy.app.describe() for proxy in self._proxies]

    @property
    def _sandbox_tier(self) -> str:
        return self._runtime.sandbox.tier

    @property
    def script_output(self) -> dict[str, str]:
        """What the last script printed, by the name of its file in the evidence."""
        return self._scripts.output if self._scripts else {}

    async def fingerprint(self) -> str:
        """Return one hash of the present states of all the episode's apps."""
        states = [json.dumps((await self.state(app))["current_state"]) for app in self.urls]
        return sha256("".join(states).encode())

    async def graded_states(self) -> States | None:
        """Return the states that the last reward was shown, by app, or None if they cannot be had."""
        if self._reward_ran and all(proxy.app.exports_state and not proxy.fault for proxy in self._proxies):
            with contextlib.suppress(Fault):
                apps = {
                    proxy.app.name: await proxy.app.export_state(proxy.sid or "") for proxy in self._proxies
                }
                return States(cast(dict[str, AppStates], apps), self.prepared, self.answer)
        return None

    async def _flush(self) -> None:
        if self._surface:
            await self._surface.flush()
        for proxy in self._proxies:
            if proxy.page_last_seen and not self._surface:
                await proxy.app.flush()
            await proxy.drain(_DRAIN_CAP)
            await proxy.app.check_health()

    async def state(self, app: str | None = None) -> dict[str, Any]:
        """Return the state of one app: by default, the one that the task starts in."""
        async with self._phase("state"):
            proxy = next((proxy for proxy in self._proxies if app in (None, proxy.app.name)), None)
            if proxy is None:
                raise InputError(f"this episode has no app {app!r}: use one of {', '.join(self.urls)}")
            if self._surface:
                await self._surface.flush()
            return await proxy.app.export_state(proxy.sid or "")

    async def close_surface(self) -> None:
        """Close the kit's own surface, for a harness that brings its own browser."""
        surface, self._surface = self._surface, None
        if surface:
            await surface.close(intact=self.failure is None)

    async def abort(self, fault: Fault, phase: Phase = "agent") -> None:
        """Record a fault from outside the episode, unless it has already failed."""
        self.failure = self.failure or await self._record(phase, fault)

    async def aclose(self) -> None:
        self._promised = None
        if self._opening:
            await self._opening
        await self.close_surface()
        for proxy in self._proxies:
            self._runtime.gateway.remove(proxy)
            await proxy.app.release()
        if self._scripts:
            self._scripts.close()

    @contextlib.asynccontextmanager
    async def _phase(self, phase: Phase) -> AsyncIterator[None]:
        """Run one part of the episode: time it, and turn whatever breaks in it into the episode's failure."""
        if self._promised and phase != "load":
            await self._open_as_promised()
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
            if fault := next((proxy.fault for proxy in self._proxies if proxy.fault), fault):
                self.failure = await self._record(phase, fault)
                raise EnvironmentFailure(self.failure)

    async def _record(self, phase: Phase, fault: Fault) -> Failure:
        kind = fault.kind if fault.kind in FAILURES else "unknown"
        if FAILURES[kind].outcome == "unsupported" or not self._save_evidence:
            return Failure(phase, kind, fault.message)
        texts = {"failure.txt": f"{kind} during {phase}: {fault.message}\n"}
        texts |= self.script_output | fault.evidence
        files = {name: text.encode(errors="replace") for name, text in texts.items()}
        files |= await self._surface.evidence() if self._surface else {}
        try:
            return Failure(phase, kind, fault.message, str(self._save_evidence(self.id, files)))
        except OSError as error:
            return Failure(
                phase, kind, f"{fault.message} (its evidence could not be saved: {error.strerror})"
            )
