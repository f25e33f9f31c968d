"""Reset, step and grade times on the built-in tasks, beside a bare click and capture of the same pages.

python benchmarks/latency.py [GLOB ...]
"""

from __future__ import annotations

import asyncio
import os
import platform
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable
from typing import TypeVar

from playwright.async_api import async_playwright

import cuakit
from cuakit.agents.reference import Reference, Solution
from cuakit.browser.locate import find_chromium
from cuakit.browser.pool import FLAGS
from cuakit.loading import open_dataset

T = TypeVar("T")
FLOOR = "bare click and capture (the floor)"
samples: dict[str, list[float]] = defaultdict(list)


async def timed(name: str, work: Awaitable[T]) -> T:
    began = time.perf_counter()
    result = await work
    samples[name].append((time.perf_counter() - began) * 1000)
    return result


async def play(env: cuakit.AsyncEnv, task_id: str, solution: Solution, label: str) -> list[dict[str, float]]:
    """Plays by mouse and keyboard, back to back, and gives the points of the clicks that came first."""
    seen = await timed(f"reset, {label}", env.reset(task_id))
    agent, clicks, only_clicks = Reference(solution.steps, pixels=True), [], True
    while (action := agent.next_action(seen))["action"] != "done":
        seen = await timed(
            f"{'click' if action['action'] == 'click' else 'other'} step, {label}", env.step(action)
        )
        only_clicks &= action.keys() == {"action", "x", "y"} and action["action"] == "click"
        clicks += [action] if only_clicks else []
    if (await timed("grade", env.grade())).reward != 1:
        raise SystemExit(f"{task_id} did not pass, so its times mean nothing")
    return clicks


async def main(patterns: list[str]) -> None:
    dataset = open_dataset()
    tasks = dataset.select(patterns=patterns)
    async with cuakit.AsyncEnv() as env, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page = await browser.new_page(viewport={"width": 1280, "height": 800})
        cdp = await page.context.new_cdp_session(page)

        async def bare(x: float, y: float) -> None:
            await page.mouse.click(x, y)
            await cdp.send("Page.captureScreenshot", {"optimizeForSpeed": True})

        await env.reset(tasks[0].id)  # starts the browser and the servers
        solutions = {task.id: Solution.parse(dataset.reference(task) or b"", task.id) for task in tasks}
        clicks = {
            name: await play(env, name, solution, "screenshot and DOM")
            for name, solution in solutions.items()
        }
        for name in solutions:
            await page.goto((await env.reset(name)).url)
            for click in clicks[name]:
                await page.evaluate("cuakitIdle()")
                await timed(FLOOR, bare(click["x"], click["y"]))

    print(f"{len(tasks)} tasks; {os.cpu_count()} cores, {platform.machine()}, Chromium {browser.version}\n")
    print(
        "| Work | Samples | Median, ms | 95th percentile, ms | Median against the floor |\n|---|---|---|---|---|"
    )
    for name, times in samples.items():
        median, high = statistics.median(times), sorted(times)[int(len(times) * 0.95)]
        print(
            f"| {name} | {len(times)} | {median:.0f} | {high:.0f} | {median / statistics.median(samples[FLOOR]):.1f}x |"
        )


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
