"""Running a bundle's own setup and reward on an episode's desktop."""

from __future__ import annotations

import asyncio
import contextlib
import json
import posixpath
import re
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime

from cuakit.core.answer import ANSWER_FILE, Answer
from cuakit.core.errors import Fault
from cuakit.dataset import desktop as tasks
from cuakit.dataset.bundle import GOLDEN_PATCH, Bundle, Copy, Execute
from cuakit.episode.judge import JudgeProxy, module_source
from cuakit.episode.scripts import check_ending
from cuakit.episode.settings import Settings
from cuakit.gateway.proxy import Script
from cuakit.gateway.server import serve_script
from cuakit.sandbox.score import Score, read_all
from cuakit.sandbox.workers import Finished
from cuakit.surfaces.desktop.desktop import Desktop
from cuakit.surfaces.desktop.profile import SETTINGS_FILE, settings_file
from cuakit.surfaces.desktop.sandbox import HOME, DesktopSandbox
from cuakit.surfaces.desktop.saving import save_document
from cuakit.surfaces.desktop.tools import PYTHON

_WRITABLE = (f"{HOME}/", "/tmp/", "/root/")
_MAX_KEPT = 64 * 2**20  # bytes of files that are kept for regrading
_JUDGE_PORT = 18601
_SETTINGS_DELAY = 1.5  # seconds after a change by which LibreOffice has written its settings
_STEP_BEFORE_GRADING = 30  # seconds; one that waits for a window that the agent has closed would never end
_NOT_THERE = re.compile(
    r"No such file or directory: '([\w.+-]+)'$|([\w.+-]+): (?:command )?not found$|No module named '([\w.]+)'$"
)


def _absolute(path: str) -> str:
    return posixpath.normpath(posixpath.join(HOME, path.removeprefix("~/")))


def _check_nothing_is_missing(finished: Finished) -> None:
    if finished.status and (found := _NOT_THERE.search(finished.last_words)):
        is_a_file = found[1] and "_execute_child" not in finished.stderr
        if not is_a_file:
            raise Fault("needs_desktop", tasks.lacks(found[1] or found[2] or f"the library {found[3]}"))


class DesktopScripts:
    """One episode's scripts. Setup's are removed once they have run, and the reward is never written to a file."""

    def __init__(self, bundle: Bundle, desktop: Desktop, settings: Settings) -> None:
        self._bundle, self._desktop, self._timeout = bundle, desktop, settings.script_timeout
        self._judge = JudgeProxy(settings.judge) if settings.judge and bundle.needs_judge else None
        self._before_setup: Mapping[str, object] = {}
        self._first_documents: set[str] = set()
        self.output: dict[str, str] = {}  # of the last script, as evidence

    async def prepare(self, now: datetime | None, *, accessible: bool) -> None:
        """Set the clock, which starts at `now`, and LibreOffice's settings."""
        shift = now.timestamp() - time.time() if now else 0
        await self._desktop.configure(clock_shift=shift, accessible=accessible)
        self._before_setup = await self._desktop.listing()
        exact_typing = not tasks.is_about_settings(self._bundle)
        await self._desktop.write({SETTINGS_FILE: settings_file(exact_typing=exact_typing)})

    async def set_up(self) -> None:
        desktop, bundle = self._desktop, self._bundle
        await self._run_steps(tasks.setup_steps(bundle), setup=True)
        if not (await desktop.look()).logged("start") and not tasks.launches_a_program(bundle):
            if not tasks.is_office_task(bundle):
                raise Fault("needs_desktop", "its setup opens no window, and the desktop has no terminal")
            await desktop.launch("libreoffice")

    async def _run_steps(self, steps: Sequence[tasks.Step], *, setup: bool) -> None:
        desktop = self._desktop
        logged = set((await desktop.look()).logged("lacking"))
        try:
            for step in steps:
                await self._run_step(step, setup)
        finally:
            await desktop.remove(_absolute(script.to) for script in tasks.scripts_among(list(steps)))
            await self.check_nothing_lacks(logged)

    async def check_nothing_lacks(self, logged: set[str] | None = None) -> None:
        """Raise if a script asked for a program that the desktop lacks, other than in the `logged` cases."""
        for pid, program in (await self._desktop.look()).logged("lacking").items():
            if pid not in (logged or ()):
                raise Fault("needs_desktop", tasks.lacks(program))

    async def _run_step(self, step: tasks.Step, setup: bool) -> None:
        desktop = self._desktop
        match step:
            case Copy(file, to):
                if not _absolute(to).startswith(_WRITABLE):
                    raise Fault("needs_desktop", f"{tasks.lacks('sudo')}, to write {to}")
                await desktop.write({_absolute(to): self._bundle.files[file]})
            case tasks.Launch(command):
                await desktop.launch("bash", "-c", command)
            case tasks.Open(path):
                if setup and (await desktop.run(["test", "-e", _absolute(path)], self._timeout))[0].status:
                    raise Fault("setup_crashed", f"setup opens {path}, which is not there")
                await desktop.launch("open-document", _absolute(path))
                await desktop.settle()
            case tasks.Sleep(seconds):
                await desktop.run(["sleep", str(seconds)], seconds + self._timeout)
            case Execute(command):
                timeout = self._timeout if setup else min(self._timeout, _STEP_BEFORE_GRADING)
                finished, _ = await desktop.run(["bash", "-c", command], timeout)
                self.output = finished.evidence
                _check_nothing_is_missing(finished)
                if setup:
                    self._check_setup(finished, command)
                elif finished.stopped_for:
                    await self._check_stopped_step(command)

    async def note_open_documents(self) -> None:
        self._first_documents = set(await self._desktop.open_documents())

    async def _check_stopped_step(self, command: str) -> None:
        """A step before grading may wait in vain for a document that the agent has closed, renamed or overloaded."""
        desktop = self._desktop
        if not desktop.overloaded and self._first_documents == set(await desktop.open_documents()):
            raise Fault("save_lost", f"a step before grading did not finish: {command[:200]}")

    def _check_setup(self, finished: Finished, command: str) -> None:
        found_nothing = finished.status == 1 and re.match(r"\s*(?:pkill|killall|pgrep)\b", command)
        if not found_nothing:
            check_ending(finished, "setup", self._timeout)

    async def apply_golden_patch(self) -> None:
        copy = Copy(GOLDEN_PATCH, f"{HOME}/{GOLDEN_PATCH}")
        await self._run_steps([copy, Execute(f"python3 {copy.to}")], setup=True)

    async def save(self) -> None:
        await save_document(self._desktop, self._timeout)

    async def score(self, answer: Answer | None) -> Score:
        """Do what the task does before grading, and run its reward."""
        desktop, bundle = self._desktop, self._bundle
        if tasks.saves_for_the_agent(bundle):
            await self.save()
        if tasks.is_about_settings(bundle) and desktop.status.running:
            await asyncio.sleep(_SETTINGS_DELAY)  # a thread of its own waits on the real clock
        await self._leave_corner()
        await self._run_steps(tasks.steps_before_grading(bundle), setup=False)
        if not desktop.overloaded:
            await desktop.settle(seconds=self._timeout)
        try:
            return await self.run_reward(answer)
        finally:
            await desktop.look()
            if tasks.ends_programs(bundle):
                desktop.excuse_exits()
            desktop.check_programs()

    async def _leave_corner(self) -> None:
        """PyAutoGUI refuses to work while the pointer is in a corner of the screen."""
        (x, y), (width, height) = self._desktop.status.pointer, self._desktop.sandbox.size
        if x in (0, width - 1) and y in (0, height - 1):
            await self._desktop.send([("move", abs(x - 1), y)])

    async def run_reward(self, answer: Answer | None) -> Score:
        desktop, bundle = self._desktop, self._bundle
        await (
            desktop.write({ANSWER_FILE: json.dumps(asdict(answer)).encode()})
            if answer
            else desktop.remove([ANSWER_FILE])
        )
        source = bundle.files[bundle.reward_file].decode("utf-8-sig", errors="replace")
        modules = {
            name.removesuffix(".py"): data.decode("utf-8-sig", errors="replace")
            for name, data in bundle.files.items()
            if name.endswith(".py")
            and re.search(rf"(?m)^\s*(?:import|from) {re.escape(name[:-3])}\b", source)
        }
        modules |= {"reward_judge": module_source(_JUDGE_PORT).decode()} if self._judge else {}
        job = json.dumps({"name": bundle.reward_file, "source": source, "modules": modules})
        logged = set((await desktop.look()).logged("lacking"))
        async with self._serving_judge():
            finished, notes = await desktop.run(
                [PYTHON, "-P", "-m", "cuakit_desktop.reward"], self._timeout, job
            )
        self.output = finished.evidence
        await self.check_nothing_lacks(logged)
        if notes:
            raise Fault("reward_lacks_library", f"the reward {notes[0][:300]}")
        if self._judge and self._judge.fault:
            raise self._judge.fault
        check_ending(finished, "reward", self._timeout)
        if found := re.search(r"(?m)^PERSIST_WARN\b.*", finished.stdout):
            raise Fault("save_lost", f"the reward could not save the document ({found[0][:200]})")
        return read_all(finished.stdout)

    @contextlib.asynccontextmanager
    async def _serving_judge(self) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            if self._judge:
                self._judge.begin()
                listener = await self._desktop.sandbox.socket("listen", self._timeout, port=_JUDGE_PORT)
                await stack.enter_async_context(serve_script(Script.REWARD, [self._judge], [listener]))
            yield

    async def listing(self) -> dict[str, tuple[str, int]]:
        """Return the SHA-256 and the size of each file that a fresh desktop does not have."""
        found = await self._desktop.listing()
        return {
            path: (entry[0], entry[1])
            for path, entry in found.items()
            if self._before_setup.get(path) != entry
        }

    async def files(self) -> dict[str, bytes] | None:
        """Return those files, or None if they are too large to keep."""
        listing = await self.listing()
        return (
            await self._desktop.read(listing)
            if sum(size for _, size in listing.values()) <= _MAX_KEPT
            else None
        )


async def score_files(
    bundle: Bundle,
    files: Mapping[str, bytes],
    answer: Answer | None,
    now: datetime | None,
    settings: Settings,
) -> tuple[Score, str]:
    """Run a reward on stored files, on a desktop of its own where no program is open. Return its output too."""
    viewport = settings.viewport
    async with contextlib.aclosing(await DesktopSandbox.start(viewport.width, viewport.height)) as sandbox:
        desktop = Desktop(sandbox, settings.page_timeout)
        scripts = DesktopScripts(bundle, desktop, settings)
        await scripts.prepare(now, accessible=False)
        await desktop.write(
            {path: data for path, data in files.items() if _absolute(path).startswith(_WRITABLE)}
        )
        try:
            return await scripts.run_reward(answer), scripts.output["stdout.txt"]
        except Fault as fault:
            raise Fault(fault.kind, fault.message, scripts.output | fault.evidence) from None
