"""The same actions give the same pictures, byte for byte, and drawing less of them changes none."""

import pytest

import cuakit
from benchmarks.soak import DATASET, solution
from cuakit.agents.reference import Reference
from cuakit.surfaces.browser import pool

pytestmark = pytest.mark.slow


def pictures():
    task = DATASET.task("crm-deal-from-notes")
    with cuakit.Env() as env:
        seen, agent = [env.reset(task)], Reference(solution(task).steps)
        while (action := agent.next_action(seen[-1]))["action"] != "done":
            seen.append(env.step(action))
        seen.append(env.step({"action": "zoom", "x": 0, "y": 0, "to_x": 320, "to_y": 200}))
        seen.append(env.step({"action": "scroll", "x": 700, "y": 500, "dy": 300}))
    return [each.screenshot for each in seen]


def test_a_shrunk_window_gives_the_screenshots_of_a_whole_one(monkeypatch):
    shrunk, spared = pictures(), []

    async def spare(cdp, screen):
        spared.append(screen)

    monkeypatch.setattr(pool, "shrink_window", spare)
    assert [one == other for one, other in zip(shrunk, pictures(), strict=True)] == [True] * len(shrunk)
    assert len(set(shrunk)) > 8
    assert spared
