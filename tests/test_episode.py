"""The episode's own logic, on an app and a surface that live in memory."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cuakit
from cuakit.apps import builtin
from cuakit.core.actions import MAX_BATCH
from cuakit.core.errors import Fault
from cuakit.dataset.datasets import InMemory
from tests.support import memory
from tests.support.bundles import bundle

CLICK, BAD, DONE = {"action": "click", "x": 1, "y": 1}, {"action": "click", "ref": "e9"}, {"action": "done"}
TASKS = [bundle("count", key="COUNTER"), bundle("broken", key="COUNTER", before="raise SystemExit(3)")]


@pytest.fixture(scope="module")
def env():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builtin, "APPS", (*builtin.APPS, memory.SPEC))
        with cuakit.Env(InMemory("tests", TASKS, {}), max_steps=4) as env:
            yield env


@pytest.fixture(autouse=True)
def _nothing_broken():
    yield
    memory.breaks.clear()


def test_an_episode_imports_no_browser():
    code = "import sys, cuakit.episode.episode; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cuakit.surfaces.interface" in loaded
    assert not [name for name in loaded if name.startswith(("playwright", "cuakit.surfaces.browser"))]


def test_the_surface_is_prepared_before_setup_and_flushed_before_grading(env):
    apps_before = len(memory.apps)
    seen = env.reset("count")
    surface = memory.surfaces[-1]
    assert (seen.instruction, seen.dom) == ("Do what the page asks.", "Count 0")
    assert surface.apps_at_prepare == apps_before
    assert env.step(CLICK).dom == "Count 1"
    result = env.grade()
    assert (result.reward, result.outcome, result.browser_version) == (0.5, "model_failure", "memory 1")
    assert surface.calls == ["prepare", "open", "observe", "act", "observe", "flush"]
    env.step(CLICK)
    assert env.grade().outcome == "passed"
    env.reset("count")
    assert (surface.closed_intact, surface.app.released) == (True, True)


def test_a_list_stops_at_its_first_bad_action(env):
    env.reset("count")
    seen = env.step([CLICK, {"action": "screenshot"}, BAD, CLICK])
    assert (seen.dom, seen.completed, list(seen.intermediate)) == ("Count 1", 2, [2])
    assert seen.error == "action 3 failed, and none after it was run: there is no e9"
    assert f"at most {MAX_BATCH}" in env.step([CLICK] * (MAX_BATCH + 1)).error
    assert env.grade().reward == 0.5


def test_waiting_moves_the_apps_clock(env):
    env.reset("count")
    env.step({"action": "wait", "seconds": 7})
    assert memory.apps[-1].waited == 7


@settings(max_examples=20)
@given(st.lists(st.lists(st.sampled_from([CLICK, BAD, DONE]), min_size=1, max_size=3), max_size=6))
def test_any_turns_are_counted_and_graded(env, turns):
    env.reset("count")
    clicks, steps, ended_by = 0, 0, None
    for turn in turns:
        was_over, seen = bool(ended_by), env.step(turn)
        if not was_over:
            stop = next((number for number, action in enumerate(turn) if action != CLICK), len(turn))
            clicks, steps = clicks + stop, steps + 1
            ended_by = "done" if turn[stop : stop + 1] == [DONE] else "max_steps" if steps == 4 else None
        assert (seen.terminated, seen.truncated) == (ended_by == "done", ended_by == "max_steps")
        assert ("is over" in (seen.error or "")) == was_over
    result = env.grade()
    assert (result.reward, result.steps, result.ended_by) == (min(1, clicks / 2), steps, ended_by)


@pytest.mark.parametrize(
    ("method", "phase"), [("prepare", "setup"), ("open", "load"), ("act", "step"), ("flush", "grade")]
)
@pytest.mark.parametrize(
    ("error", "kind"), [(Fault("page_hung", "it hung"), "page_hung"), (KeyError(1), "unknown")]
)
def test_a_broken_surface_gives_no_reward(env, method, phase, error, kind):
    memory.breaks[method] = error
    try:
        env.reset("count")
        env.step([CLICK, CLICK])
    except cuakit.EnvironmentFailure as failure:
        raised = failure.phase
    else:
        raised = "grade"
    result, surface = env.grade(), memory.surfaces[-1]
    assert (result.reward, result.outcome) == (None, "environment_failure")
    assert (raised, result.failure.phase, result.failure.kind) == (phase, phase, kind)
    assert Path(result.failure.evidence, "screen.txt").read_text() == "what was shown"
    memory.breaks.clear()
    with pytest.raises(cuakit.EnvironmentFailure):
        env.step(CLICK)
    env.reset("count")
    assert surface.closed_intact is False


def test_a_failed_setup_opens_nothing(env):
    with pytest.raises(cuakit.EnvironmentFailure, match="setup_crashed"):
        env.reset("broken")
    assert memory.surfaces[-1].calls == ["prepare"]


def test_a_snapshot_holds_what_was_unsaved(env):
    env.reset("count")
    env.step(CLICK)
    snapshot = env.snapshot()
    env.step(CLICK)
    assert env.reset(snapshot).dom == "Count 1"
    assert env.grade().reward == 0.5


def test_an_abort_takes_the_reward_away(env):
    env.reset("count")
    env.step([CLICK, CLICK])
    result = env.abort("the harness broke")
    assert (result.reward, result.outcome) == (None, "harness_failure")
