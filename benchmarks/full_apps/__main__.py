"""How much slower a step is when an app is full, and how long its DOM text gets.

python -m benchmarks.full_apps [APP ...]
"""

from __future__ import annotations

import argparse
import time
from contextlib import ExitStack, closing
from statistics import mean, median

from benchmarks.full_apps import FEW, NAMES, load, many
from cuakit.agents.reference import Reference
from cuakit.formats.reference import Step
from cuakit.testing import AppBrowser, AppDriver


def timed(app: AppDriver, steps: list[Step]) -> list[float]:
    """Play the steps, and return the milliseconds that each action took, with its screenshot and DOM."""
    agent, times = Reference(steps), []
    while (action := agent.next_action(app.seen))["action"] != "done":
        start = time.perf_counter()
        app.seen = app.env.step(action)
        times.append(1000 * (time.perf_counter() - start))
    return times


def measure(name: str, rounds: int) -> str:
    module = load(name)
    with ExitStack() as stack:
        apps = [
            stack.enter_context(closing(AppBrowser(screenshots=True))).open(
                name, module.state(count), module.ROUTES[0]
            )
            for count in (FEW, many(name))
        ]
        # The two sizes take turns, so that a busy machine slows both alike. The first round only warms up.
        played = [[timed(app, module.STEPS) for app in apps] for _ in range(rounds + 1)][1:]
        few, full = ([median(each) for each in zip(*size, strict=True)] for size in zip(*played, strict=True))
        worst = max(slow / quick for quick, slow in zip(few, full, strict=True))
        longest = max(len(apps[1].go(route).text) for route in module.ROUTES)
    figures = f"{mean(few):.0f} | {mean(full):.0f} | {mean(full) / mean(few):.2f} | {worst:.2f} | {longest:,}"
    return f"| `{name}` | {figures} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=NAMES)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    print("| App | Step with few records (ms) | Full (ms) | Ratio | Worst step's ratio | Longest DOM text |")
    print("|---|---|---|---|---|---|")
    for name in args.apps:
        print(measure(name, args.rounds), flush=True)


if __name__ == "__main__":
    main()
