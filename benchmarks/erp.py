"""The ERP: reset and step times, alone and four at once, and memory. It needs `cuakit install erp`.

python benchmarks/erp.py
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import time
from statistics import median

import psutil

import cuakit
from cuakit.agents.reference import Reference
from cuakit.compile.loading import open_dataset
from cuakit.formats.reference import SOLUTION

DATASET, TASK = open_dataset(config="erp"), "erp-pay-bill"
STEPS = SOLUTION.parse(DATASET.reference(DATASET.task(TASK)) or b"", TASK).steps
ROUNDS = 5


async def episode(env: cuakit.AsyncEnv) -> tuple[float, list[float]]:
    """The seconds that its reset took, and each of its steps."""
    began = time.perf_counter()
    seen = await env.reset(TASK)
    reset, steps, agent = time.perf_counter() - began, [], Reference(STEPS)
    while (action := agent.next_action(seen))["action"] != "done":
        began = time.perf_counter()
        seen = await env.step(action)
        steps.append(time.perf_counter() - began)
    if (result := await env.grade()).reward != 1:
        raise SystemExit(f"the reference did not pass: {result}")
    return reset, steps


def megabytes(word: str = "") -> float:
    """Proportional set size, which counts the pages that forks share once. It is Linux's alone."""
    total = 0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            if word in " ".join(process.cmdline()):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.uss)
    return total / 2**20


async def measure(envs: list[cuakit.AsyncEnv]) -> None:
    played, began = [], time.perf_counter()
    for _ in range(ROUNDS):
        played += await asyncio.gather(*map(episode, envs))
    rate = 60 * len(played) / (time.perf_counter() - began)
    resets, steps = [reset for reset, _ in played], [step for _, steps in played for step in steps]
    print(
        f"{len(envs)} at once: reset {median(resets):.2f} s (worst {max(resets):.2f}), step {median(steps):.2f} s, "
        f"{rate:.1f} episodes a minute; Tryton {megabytes('serve.py'):.0f} MB of {megabytes():.0f} MB in all"
    )


async def main() -> None:
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}; medians of {ROUNDS} rounds of {TASK}")
    async with contextlib.AsyncExitStack() as stack:
        envs = [await stack.enter_async_context(cuakit.AsyncEnv(DATASET)) for _ in range(4)]
        print(f"first reset, which starts Tryton and Chromium: {(await episode(envs[0]))[0]:.2f} s")
        await measure(envs[:1])
        await measure(envs)


if __name__ == "__main__":
    asyncio.run(main())
