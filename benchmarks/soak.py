"""Long runs that must change no result. Each part prints what it saw, and the exit status says if all held.

python -m benchmarks.soak [crowd] [level] [kills] [settled] [random] [endurance]
"""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from random import Random

import psutil

import cuakit
from benchmarks.memory import TASKS, write_tasks
from benchmarks.usage import open_files, pss_megabytes
from cuakit.agents.reference import Reference
from cuakit.compile.loading import open_dataset
from cuakit.core.parallel import for_each
from cuakit.dataset.datasets import Dataset
from cuakit.formats.reference import SOLUTION, Solution, Step
from tests.support import random_policy

DATASET = open_dataset()
_CONFIGS = [DATASET, open_dataset(config="workplace"), open_dataset(config="hard")]
WEB_TASKS = [task for config in _CONFIGS for task in config.tasks]
_CROWD = 64  # episodes at once
_RETRIES = 8
_RANDOM_STEPS = 50  # in an episode
_GROWTH = 1.1  # from the second quarter of a long run to its last
_VICTIMS = (
    "--remote-debugging-pipe",
    "cuakit.apps.host",
    "--type=renderer",
    "inside/worker.py",
    "run-driver",
)


def _dataset(task: cuakit.Task) -> Dataset:
    return next(config for config in _CONFIGS if task.id in config)


def solution(task: cuakit.Task) -> Solution:
    return SOLUTION.parse(_dataset(task).reference(task) or b"", task.id)


def _each_app_and_long_tasks() -> list[cuakit.Task]:
    """Return a short task of each app, and then all the long ones."""
    shuffled = Random(0).sample(WEB_TASKS, len(WEB_TASKS))
    long = [task for task in shuffled if task.id in _CONFIGS[-1]]
    by_app = {task.row["app"]: task for task in shuffled if task not in long}
    return [*by_app.values(), *long]


async def _finish(env: cuakit.AsyncEnv, steps: Sequence[Step]) -> tuple[float | None, str]:
    agent = Reference(steps)
    while (action := agent.next_action(env.observation))["action"] != "done":
        await env.step(action)
    reward = (await env.grade(answer=action.get("text"), status=action.get("status"))).reward
    apps = env.task.row.get("apps") or [None]
    return reward, json.dumps([await env.state(app) for app in apps])


async def crowd(count: int | None = None) -> list[str]:
    """Play each task solved and as a near miss, among others and then alone. `count` limits the episodes."""
    tasks, faults = _each_app_and_long_tasks(), []
    if count is not None:
        tasks = tasks[: count // 2]
    for start in range(0, len(tasks), _CROWD // 2):
        faults += await _together_and_alone(tasks[start : start + _CROWD // 2])
    return faults


async def _together_and_alone(tasks: Sequence[cuakit.Task]) -> list[str]:
    plays = [
        (t, steps)
        for t in tasks
        for steps in (solution(t).steps, next(iter(solution(t).near_misses.values())))
    ]
    async with contextlib.AsyncExitStack() as stack:
        envs = [await stack.enter_async_context(cuakit.AsyncEnv(_dataset(task))) for task, _ in plays]
        await asyncio.gather(*(env.reset(task) for env, (task, _) in zip(envs, plays, strict=True)))
        memory = pss_megabytes()
        together = await asyncio.gather(
            *(_finish(env, steps) for env, (_, steps) in zip(envs, plays, strict=True))
        )
    alone = []
    async with cuakit.AsyncEnv() as keeping_warm:
        await keeping_warm.reset(DATASET.tasks[0])
        for task, steps in plays:
            async with cuakit.AsyncEnv(_dataset(task)) as env:
                await env.reset(task)
                alone.append(await _finish(env, steps))
    passed = sum(reward == 1 for reward, _ in together)
    print(f"crowd: {len(plays)} live at once in {memory:,.0f} MB; {passed} passed, as {len(tasks)} should")
    compared = zip(plays, together, alone, strict=True)
    faults = [
        f"{task.id}: {one[0]} in a crowd, {other[0]} alone, or another state"
        for (task, _), one, other in compared
        if one != other or one[0] is None
    ]
    return faults + ["not every reference passed"] * (passed != len(tasks))


def _disk_megabytes(folder: Path) -> float:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(OSError):
                total += Path(parent, name).lstat().st_blocks * 512
    return total / 2**20


async def level(count: int = 2000) -> list[str]:
    """Every task in turn: reset, the reference's first step, grade."""
    readings: dict[str, list[float]] = {"memory, MB": [], "open files": [], "disk, MB": []}
    faults, finished = [], itertools.count(1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TMPDIR"] = os.environ["CUAKIT_HOME"] = tempfile.tempdir = folder
        async with cuakit.AsyncEnv() as first, cuakit.AsyncEnv() as second, cuakit.AsyncEnv() as third:
            free = [first, second, third]

            async def play(task: cuakit.Task) -> None:
                env = free.pop()
                await env.reset(task)
                if (await _finish(env, solution(task).steps[:1]))[0] is None:
                    faults.append(f"{task.id} had no reward")
                free.append(env)
                if next(finished) % 25 == 0:
                    found = pss_megabytes(), open_files(), _disk_megabytes(Path(folder))
                    for series, value in zip(readings.values(), found, strict=True):
                        series.append(value)

            await for_each(itertools.islice(itertools.cycle(DATASET.tasks), count), len(free), play)
        del os.environ["TMPDIR"], os.environ["CUAKIT_HOME"]
        tempfile.tempdir = None
    for name, series in readings.items():
        size = len(series) // 4
        quarters = [statistics.median(series[n * size : (n + 1) * size]) for n in range(4)]
        print(
            f"level: {name} by quarter of {count:,} episodes: {', '.join(f'{value:,.0f}' for value in quarters)}"
        )
        faults += [f"{name} grew"] * (quarters[3] > quarters[1] * _GROWTH + 1)
    return faults


def _descendants(parent: int, words: str) -> list[psutil.Process]:
    found = []
    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(parent).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                found += [process] * (words in " ".join(process.cmdline()))
    return found


async def _run_with_kills(folder: str, options: Sequence[str], pause: float) -> tuple[list[dict], list[str]]:
    """Run `cuakit run` while one kind of its processes after another is killed. Return its results and faults."""
    victims, killed, size = itertools.cycle(_VICTIMS), 0, 0
    written = Path(folder, "run/results.jsonl")
    command = sys.executable, "-m", "cuakit", "run", *options, "-j3", f"--retries={_RETRIES}", "--out=run"
    quiet = subprocess.DEVNULL
    run = await asyncio.create_subprocess_exec(*command, cwd=folder, stdout=quiet, stderr=quiet)
    while run.returncode is None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(run.wait(), pause)
        # On a slow machine, kills by the clock alone would let no episode finish.
        if size == (size := written.stat().st_size if written.exists() else 0):
            continue
        chosen = _descendants(run.pid, next(victims))
        killed += bool(chosen)
        for process in chosen:
            with contextlib.suppress(psutil.Error):
                process.kill()
    results = [json.loads(line) for line in written.read_text().splitlines()]
    retried = [failure for result in results for failure in result["retries"]]
    unscored = [result for result in results if result["reward"] is None]
    print(
        f"{killed} kills, {len(retried)} tries lost to them, "
        f"{len(results)} results, {len(unscored)} without a reward"
    )
    print(f"the lost tries were {dict(Counter(failure['kind'] for failure in retried))}")
    faults = [
        f"a kill was blamed on {f['kind']}: {f['message']}"
        for f in retried
        if f["kind"] in ("agent_crashed", "unknown")
    ]
    for result in unscored:
        tries = [failure["kind"] for failure in (*result["retries"], result["failure"])]
        print(f"{result['task_id']} has no reward after {dict(Counter(tries))}")
        faults += [f"{result['task_id']} was given up too soon"] * (len(tries) <= _RETRIES)
    if len(unscored) > len(results) // 4:
        faults.append(f"{len(unscored)} of {len(results)} results have no reward")
    return results, faults + ["no kill hit an episode"] * (not retried)


async def kills(pattern: str | None = None, pause: float = 3) -> list[str]:
    """Reference runs with kills: of the tasks that match, or else of a task of each app and all long ones."""
    tasks, faults = DATASET.select(None, [pattern]) if pattern else _each_app_and_long_tasks(), []
    for config in _CONFIGS:
        if names := sorted(task.id for task in tasks if task.id in config):
            chosen = f"--config={config.config or 'default'}", *(f"--task-filter={name}" for name in names)
            with tempfile.TemporaryDirectory() as folder:
                results, found = await _run_with_kills(folder, ("--agent", "reference", *chosen), pause)
            faults += found + [
                f"{r['task_id']} scored {r['reward']}" for r in results if r["reward"] not in (1, None)
            ]
            faults += ["a result was lost or doubled"] * (sorted(r["task_id"] for r in results) != names)
    return faults


async def endurance(count: int = 10_000, pause: float = 15) -> list[str]:
    """One run of many one-click episodes, with kills. The agent does every other task, so both scores occur."""
    with tempfile.TemporaryDirectory() as folder:
        write_tasks(Path(folder))
        options = "--agent=agent.py:star_even", "--dataset=bundles", "--viewport=640x400", "--trust-scripts"
        results, faults = await _run_with_kills(folder, (*options, f"--attempts={count // TASKS}"), pause)
    planned = [
        (f"star-{task:03d}", attempt + 1) for task in range(TASKS) for attempt in range(count // TASKS)
    ]
    faults += ["a result was lost or doubled"] * (
        sorted((r["task_id"], r["attempt"]) for r in results) != planned
    )
    wrong = [r for r in results if r["reward"] != 1 - int(r["task_id"][-1]) % 2]
    return faults + [f"{r['task_id']}, attempt {r['attempt']}, scored {r['reward']}" for r in wrong]


async def settled(tasks: Sequence[cuakit.Task] = WEB_TASKS) -> list[str]:
    """After the reset and each step of each reference, the observation is taken again a second later."""
    faults, lengths = [], []

    async def play(task: cuakit.Task) -> None:
        async with cuakit.AsyncEnv(_dataset(task)) as env:
            seen, agent = await env.reset(task), Reference(solution(task).steps)
            for number in itertools.count():
                await asyncio.sleep(1)
                later = await env.step([])
                names = (field.name for field in fields(seen) if field.name != "completed")
                if changed := [name for name in names if getattr(seen, name) != getattr(later, name)]:
                    faults.append(f"{task.id}, step {number}: {', '.join(changed)} changed")
                lengths.append(len(seen.dom))
                if (action := agent.next_action(later))["action"] == "done":
                    reward = (await env.grade(answer=action.get("text"), status=action.get("status"))).reward
                    faults.extend([f"{task.id} scored {reward}"] * (reward != 1))
                    return
                seen = await env.step(action)

    async with cuakit.AsyncEnv() as keeping_warm:
        await keeping_warm.reset(DATASET.tasks[0])
        await for_each(tasks, 12, play)
    print(f"settled: {len(lengths)} observations of {len(tasks)} references, {len(faults)} faults")
    median, high = (sorted(lengths)[int(len(lengths) * share)] for share in (0.5, 0.95))
    print(
        f"settled: the DOM's characters: median {median:,}, 95th percentile {high:,}, most {max(lengths):,}"
    )
    return faults


async def random(steps: int = 5000) -> list[str]:
    """A seeded random policy on every app, floods included, beside a process that keeps a core busy."""
    episodes = steps // _RANDOM_STEPS
    with random_policy.cpu_hog():
        counts, lost = await asyncio.to_thread(
            random_policy.play, episodes, _RANDOM_STEPS, 0, report=lambda line: print(line, file=sys.stderr)
        )
    print(
        f"random: {counts['steps']:,} steps, {counts['errors']:,} with an error, {counts['stopped']} stopped for "
        f"their length; {counts['graded']} of {counts['episodes']} episodes graded"
    )
    return lost + ["steps are missing"] * (counts["steps"] != steps)


def main() -> int:
    parts: dict[str, Callable[..., object]] = {
        part.__name__: part for part in (crowd, level, kills, settled, random, endurance)
    }
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"there is no part {unknown.pop()}: use {', '.join(parts)}")
    faults = []
    for name in sys.argv[1:] or parts:
        began = time.monotonic()
        faults += (found := asyncio.run(parts[name]()))
        print(
            *found,
            f"{name} {'FAILED' if found else 'held'}, in {time.monotonic() - began:.0f} s",
            sep="\n",
            flush=True,
        )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
