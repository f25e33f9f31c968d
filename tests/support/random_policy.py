"""A seeded policy that acts at random, floods included, and a process that keeps a core busy beside it."""

import asyncio
import contextlib
import subprocess
import sys
from collections import Counter
from random import Random

import cuakit
from cuakit.apps import registry
from cuakit.core.parallel import for_each

_TEXTS = (
    "Plain words",
    "e",
    "3",
    "999999999",
    "-1",
    "ann@example.com",
    "Mar 20, 2026",
    "<b>&\"'",
    "日本語 👍",
    " ",
)
_KEYS = "enter escape tab backspace delete space down up end ctrl+a ctrl+c ctrl+v ctrl+z ctrl+tab ctrl+t ctrl+w f5".split()
_FIELDS = ("textbox", "searchbox", "spinbutton")


def _flood(rng, at, field):
    return rng.choice(
        [
            {"action": "click", **at, "count": 100},
            {"action": "type", **field, "text": "a\n" * 500},
            {"action": "type", **field, "text": rng.choice(("e", "e ", "W", "👍")) * 10_000},
            {"action": "key", "keys": ["a"] * 50_000},
            {"action": "key", "keys": rng.choice(_KEYS), "count": 100},
            [{"action": "key", "keys": keys} for keys in ("ctrl+a", "ctrl+c", "end", "ctrl+v")] * 25,
            [{"action": "click", **at}] * 100,
            [{"action": "wait", "seconds": 86_400}] * 100,
            [{"action": "new_tab"}] * 15,
            {
                "action": "drag",
                **at,
                "to_x": 5,
                "to_y": 5,
                "via": [[rng.randrange(1280), rng.randrange(760)] for _ in range(100)],
            },
        ]
    )


def next_action(seen, rng, floods):
    """`floods` is the share of actions that are as large as the limits allow, or larger."""
    usable = [e for e in seen.elements if e.point]
    fields = [e for e in usable if e.role in _FIELDS]
    point = {"x": rng.randrange(seen.size[0]), "y": rng.randrange(seen.size[1])}
    at = {"ref": rng.choice(usable).ref} if usable and rng.random() < 0.85 else point
    field = {"ref": rng.choice(fields).ref} if fields else {}
    if rng.random() < floods:
        return _flood(rng, at, field)
    ordinary = [
        *[{"action": "click", **at}] * 12,
        {"action": "click", **at, "count": 2},
        {"action": "click", **at, "button": rng.choice(("right", "middle"))},
        *[{"action": "type", **field, "text": rng.choice(_TEXTS) + rng.choice(("", "\n"))}] * 4,
        *[{"action": "key", "keys": rng.choice(_KEYS)}] * 2,
        {"action": "scroll", **point, "dy": rng.choice((-600, 600, 10**6))},
        {"action": "drag", **at, "to_x": rng.randrange(1280), "to_y": rng.randrange(800)},
        {"action": "navigate", "url": rng.choice(("/", "/nothing", "/?q=%ff&page=-1", "/#/x", "/files/a/b"))},
        {"action": rng.choice(("back", "forward", "reload", "close_tab", "mouse_down", "mouse_up"))},
        {"action": rng.choice(("key_down", "key_up")), "keys": rng.choice(("shift", "ctrl"))},
        {"action": "zoom", "x": 0, "y": 0, "to_x": point["x"], "to_y": point["y"]},
        {"action": "wait", "seconds": rng.choice((1, 86_400))},
    ]
    return rng.choice(ordinary)


@contextlib.contextmanager
def cpu_hog():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as hog:
        try:
            yield
        finally:
            hog.kill()


def play(episodes, steps, seed, *, floods=0.02, jobs=3, report=lambda line: None):
    """Plays the built-in apps in turn. Returns counts, and a line for each episode that got no reward."""
    by_app, counts, lost = {}, Counter(), []
    for task in (*cuakit.tasks(), *cuakit.tasks(config="workplace")):
        by_app.setdefault(task.row["app"], []).append(task.id)
    apps = Random(seed).sample(sorted(by_app), len(by_app))

    async def one(number):
        rng = Random(f"{seed}/{number}")
        app = registry.get(apps[number % len(apps)])
        task, action = rng.choice(by_app[app.name]), None
        # Screenshots take most of a step's time, so only every fourth episode has them.
        observe = ("dom",) if number % 4 else ("screenshot", "dom")
        async with cuakit.AsyncEnv(config=app.config, observe=observe) as env:
            with contextlib.suppress(cuakit.EnvironmentFailure):
                seen = await env.reset(task)
                for _ in range(steps):
                    seen = await env.step(action := next_action(seen, rng, floods))
                    counts.update(
                        steps=1, errors=bool(seen.error), stopped="was stopped" in (seen.error or "")
                    )
            result = await env.grade()
        counts.update(episodes=1, graded=result.reward is not None)
        if result.reward is None:
            lost.append(f"episode {number}, {task}, after {action!r:.200}: {result.failure}")
        report(lost[-1] if result.reward is None else f"episode {number}, {task}: {result.reward}")

    async def everything():
        async with cuakit.AsyncEnv() as keeps_the_browser:
            await keeps_the_browser.reset(by_app["mail"][0])
            await for_each(range(episodes), jobs, one)

    asyncio.run(everything())
    return counts, lost
