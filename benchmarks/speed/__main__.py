"""This kit beside BrowserGym, the upstream way and the floor: in one run, in turn, on the same pages and clicks.

python -m benchmarks.speed [--apps mail,calendar,crm] [--rounds 1] [--chart docs/speed.png]
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import json
import os
import platform
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import cuakit
from benchmarks.speed import costs, figures, groups
from benchmarks.speed.pages import DATASET, Script, Site, record, require_same, typical_task
from benchmarks.speed.plain import PlainPage
from benchmarks.usage import cpu_by_part
from cuakit.apps.builtin import WEB_APPS
from cuakit.core.parallel import for_each
from cuakit.surfaces.browser.flags import FLAGS
from cuakit.surfaces.browser.locate import find_chromium
from tests.support.tools import tool_environment

BROWSERGYM = "browsergym-core==0.14.3"
_ALONE = ("screenshot",)
_LAPS = 2  # over the tasks, in a sample of the kit's throughput
_PLAIN_TURNS = 5
samples: dict[str, list[float]] = defaultdict(list)
profiles: dict[str, Counter[str]] = defaultdict(Counter)  # CPU seconds per episode, summed over the rounds


class Rival:
    def __init__(self, python: str | Path) -> None:
        self._command = python, Path(__file__).with_name("rivals.py"), find_chromium() or "", *FLAGS

    async def __aenter__(self) -> Rival:
        pipe = asyncio.subprocess.PIPE
        self._process = await asyncio.create_subprocess_exec(*self._command, stdin=pipe, stdout=pipe)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._process.communicate(b"")

    async def ask(self, contender: str, **request: Any) -> dict[str, Any]:
        self._process.stdin.write(json.dumps({"contender": contender, **request}).encode() + b"\n")
        return json.loads(await self._process.stdout.readline() or sys.exit(f"{contender} failed"))


async def kit_steps(env: cuakit.AsyncEnv, script: Script, before: Script, label: str) -> None:
    await env.reset(before.task)  # so that the timed one has no pause to prepare in
    began = time.perf_counter()
    seen = await env.reset(script.task)
    samples[f"kit reset{label}"].append(time.perf_counter() - began)
    for click in script.clicks:
        began = time.perf_counter()
        seen = await env.step(click)
        samples[f"kit step{label}"].append(time.perf_counter() - began)
    require_same("the kit", script, seen.tabs[0].title, script.title)


async def rival_steps(
    rival: Rival, script: Script, site: Site | PlainPage, contender: str, label: str, **options: Any
) -> None:
    played = await rival.ask(contender, url=site.fresh_url(), clicks=script.clicks, **options)
    samples[label] += played["steps"]
    samples[label.replace("step", "reset").removesuffix(", delay off")] += (
        [played["reset"]] if "reset" in played else []
    )
    require_same(contender, script, played["title"], script.title)


async def kit_episodes(scripts: Sequence[Script], label: str, **options: Any) -> None:
    """Several at once. A sample is the wall time per episode, with everything that is prepared ahead paid for."""
    jobs = 2 * (os.cpu_count() or 1)
    async with contextlib.AsyncExitStack() as stack:
        free = [await stack.enter_async_context(cuakit.AsyncEnv(DATASET, **options)) for _ in range(jobs)]
        await asyncio.gather(*(env.reset(scripts[0].task) for env in free))

        async def play(script: Script) -> None:
            env = free.pop()
            await env.reset(script.task)
            for batch in script.steps:
                await env.step(batch)
            require_same("the kit", script, (await env.grade()).reward, 1)
            free.append(env)

        began, cpu = time.perf_counter(), cpu_by_part()
        await for_each(list(scripts) * _LAPS, jobs, play)
        samples[f"kit episode{label}"].append((time.perf_counter() - began) / len(scripts) / _LAPS)
        for part, seconds in (cpu_by_part() - cpu).items():
            profiles[label][part] += seconds / len(scripts) / _LAPS


async def upstream_episodes(rival: Rival, sites: Sequence[tuple[Script, Site]]) -> None:
    seconds = 0
    for script, site in sites:
        played = await rival.ask("upstream", **site.episode())
        require_same("the upstream way", script, played["reward"], 1)
        seconds += played["seconds"]
    samples["upstream episode"].append(seconds / len(sites))


async def plain_page(gym: Rival, turns: int) -> None:
    page = PlainPage()
    async with page.env as env:
        for _ in range(turns):
            await kit_steps(env, page.script, page.script, ", plain page")
            await rival_steps(gym, page.script, page, "browsergym", "BrowserGym step, plain page", delay=0.5)


async def group_episodes(scripts: Sequence[Script]) -> None:
    """Two groups at a time, so that the cores have work while one waits for its slowest rollout."""
    async with (
        cuakit.AsyncEnv(DATASET, observe=_ALONE) as one,
        cuakit.AsyncEnv(DATASET, observe=_ALONE) as other,
    ):
        await asyncio.gather(*(env.reset_group(scripts[0].task, groups.SIZE) for env in (one, other)))
        cpu = cpu_by_part()
        samples["kit episode, in groups"].append(await groups.time_episodes([one, other], scripts, Random(0)))
        for part, seconds in (cpu_by_part() - cpu).items():
            profiles[", in groups"][part] += seconds / len(scripts) / groups.SIZE


async def race(args: argparse.Namespace) -> tuple[list[Script], str | None]:
    async with (
        cuakit.AsyncEnv(DATASET) as env,
        cuakit.AsyncEnv(DATASET, observe=_ALONE) as alone,
        cuakit.AsyncEnv(DATASET, observe="dom") as unseeing,
        Rival(tool_environment(BROWSERGYM) / "python") as gym,
        Rival(sys.executable) as plain,
    ):
        scripts = [await record(env, typical_task(app)) for app in args.apps]
        version = (await env.grade()).browser_version
        sites = [(script, Site(script)) for script in scripts]
        for _ in range(args.rounds):
            for index, (script, site) in enumerate(sites if "steps" in args.parts else ()):
                print(f"steps: {script.task.id}", file=sys.stderr)
                await kit_steps(env, script, scripts[index - 1], "")
                await rival_steps(gym, script, site, "browsergym", "BrowserGym step", delay=0.5)
                await kit_steps(alone, script, scripts[index - 1], ", screenshot alone")
                await rival_steps(plain, script, site, "floor", "floor step")
                await kit_steps(unseeing, script, scripts[index - 1], ", DOM alone")
                await rival_steps(gym, script, site, "browsergym", "BrowserGym step, delay off", delay=0)
            if "plain" in args.parts:
                await plain_page(gym, _PLAIN_TURNS)
            for index, script in enumerate(scripts if "groups" in args.parts else ()):
                async with cuakit.AsyncEnv(DATASET) as grouped:
                    samples["kit reset_group"].append(
                        await groups.time_resets(grouped, script, scripts[index - 1])
                    )
            if "episodes" in args.parts:
                print("episodes", file=sys.stderr)
                await kit_episodes(scripts, "")
                await upstream_episodes(plain, sites)
                await kit_episodes(scripts, ", screenshots alone", observe=_ALONE)
                await group_episodes(scripts)
        return scripts, version


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--apps", type=lambda text: text.split(","), default=[app.name for app in WEB_APPS])
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--parts", default="steps,plain,groups,episodes,costs")
    parser.add_argument("--chart", type=Path)
    args = parser.parse_args()
    scripts, version = asyncio.run(race(args))
    steps = sum(len(script.steps) for script in scripts) / len(scripts)
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Chromium {version}; {len(scripts)} apps, {args.rounds} rounds"
    )
    print(
        f"{len(samples['kit step'])} timed clicks each; {steps:.1f} steps an episode; median (95th percentile)\n"
    )
    print(figures.table(samples))
    if profiles:
        print(f"\n{figures.profile(profiles, args.rounds)}")
    if "costs" in args.parts:
        lines = [*asyncio.run(costs.live_episodes(scripts)), *costs.commands()]
        print("\n| Cost | Measured | Aim |\n|---|---|---|", *lines, sep="\n")
    if args.chart:
        figures.chart(samples, args.chart)


if __name__ == "__main__":
    main()
