"""`--agent command`, and what the kit records of a browser that a harness drives."""

import json
import shlex
import subprocess
import sys
import textwrap

import atif
import psutil
import pytest
from PIL import Image

from cuakit.formats.traces import read_trace
from tests.support.bundles import bundle, write
from tests.support.commands import CUAKIT, alive, cuakit, cuakit_json, eventually, lines

pytestmark = pytest.mark.slow
PAGE = """<body style="margin:0;height:3000px"><h1 id=out>0</h1><input aria-label=Name value=old>
<select aria-label=Size><option>Small<option>Large</select><p id=far style="margin-left:500px">Far</p>
<button onclick="fetch('/').then(() => out.textContent++)">Count</button><button onclick="confirm('Sure?')">Ask</button>"""
OPENING = """import os, sys, time
from playwright.sync_api import sync_playwright
browser = sync_playwright().start().chromium.connect_over_cdp(os.environ["CUAKIT_CDP_URL"])
page = browser.contexts[0].pages[0]
"""


@pytest.fixture
def play(site, tmp_path):
    """Runs a shell command, or Python that has a Playwright `page`, and returns the results."""
    write(tmp_path / "bundles", bundle("t"))

    def run(*flags, shell=None, python="", status=0):
        (tmp_path / "harness.py").write_text(OPENING + textwrap.dedent(python))
        command = shell or f"{shlex.quote(sys.executable)} harness.py"
        flags += ("--command", command, "--dataset", "bundles", "--out", "run")
        done = cuakit(
            "run",
            "--agent",
            "command",
            *flags,
            env={"CUA_GYM_NOTES_URL": site.origin},
            cwd=tmp_path,
            status=status,
        )
        return done.stderr if status == 2 else lines(tmp_path / "run/results.jsonl")

    return run


def trace_in(folder, task="t"):
    path = folder / f"run/episodes/{task}/1/trajectory.json"
    atif.Trajectory.model_validate_json(path.read_text())
    return read_trace(path)


def test_each_input_is_recorded_with_the_screen_after_it(play, site, tmp_path):
    site.pages["/"] = PAGE
    (result,) = play(
        "--agent-name",
        "my harness",
        python="""
        for _ in range(3):
            page.get_by_text("Count").click()
        page.get_by_label("Name").fill("new")
        page.keyboard.press("Control+a")
        page.keyboard.type("Hi there")
        page.get_by_label("Size").select_option("Large")
        page.get_by_text("Far").dblclick()
        page.mouse.move(600, 300), page.mouse.down(), page.mouse.move(700, 400), page.mouse.up()
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_text("Ask").click()
        page.mouse.wheel(0, 300)
        time.sleep(0.2)
        page.reload()
        page.set_viewport_size({"width": 1000, "height": 700})
        page.keyboard.press("Escape")
        print("Working..."), print(os.environ["CUAKIT_INSTRUCTION"]), print()
        """,
    )
    trace = trace_in(tmp_path)
    calls = [step.calls[0] for step in trace.steps]
    assert [call.name for call in calls] == [
        *"click click click type key type select click drag click scroll navigate key done".split()
    ]
    assert [calls[3].arguments, calls[5].arguments] == [{"text": "new", "clear": True}, {"text": "Hi there"}]
    assert (calls[4].arguments["keys"], calls[6].arguments["option"], calls[7].arguments["count"]) == (
        ["Control", "a"],
        "Large",
        2,
    )
    assert (calls[8].point, calls[8].end, calls[10].arguments["dy"]) == ((600, 300), (700, 400), 300)
    headings = [
        Image.open(frame.image).crop((0, 0, 200, 55)).tobytes()
        for frame in (trace.first, *(s.after for s in trace.steps[:4]))
    ]
    assert len(set(headings)) == 4
    assert headings[3] == headings[4]
    assert Image.open(trace.steps[-2].after.image).size == trace.steps[-2].after.size == (1000, 700)
    assert trace.last.image
    assert (result["steps"], result["ended_by"], result["answer"]) == (14, "done", trace.instruction)
    assert result["agent_name"] == "my harness"
    assert result["viewport"] == [1000, 700]
    assert "Working..." in (trace.path.parent / "stdout.txt").read_text()
    assert "my harness" in cuakit("runs", "info", tmp_path / "run").stdout


def test_attempts_run_at_once_and_can_be_resumed(play, tmp_path):
    harness = "page.get_by_role('button').first.click(); page.wait_for_timeout(100)"
    results = play("--attempts", 3, "-j", 2, python=harness)
    assert [(result["reward"], result["steps"], result["viewport"]) for result in results] == [
        (0.5, 2, [1280, 800])
    ] * 3
    (tmp_path / "run/results.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in results[:2]))
    resumed = play("--attempts", 3, "--resume", python=harness)
    assert (resumed[:2], resumed[2]["reward"]) == (results[:2], 0.5)
    assert "command was" in play("--attempts", 3, "--resume", shell="true", status=2)


def test_the_step_limit_stops_the_input_after_the_last(play, site, tmp_path):
    site.pages["/"] = PAGE
    (result,) = play("--max-steps", 3, python="while True: page.get_by_text('Count').click()")
    assert (result["steps"], result["ended_by"], result["reward"]) == (3, "max_steps", 0)


def test_a_program_that_runs_too_long_is_ended_with_its_children_and_graded(play, tmp_path):
    (result,) = play("--max-seconds", 1, shell="sleep 600 & echo $! > child; wait")
    assert (result["ended_by"], result["reward"], result["viewport"]) == ("max_seconds", 0, None)
    pid = int((tmp_path / "child").read_text())
    eventually(lambda: not (psutil.pid_exists(pid) and alive(psutil.Process(pid))))


def test_nothing_outlives_a_killed_run(tmp_path):
    flags = (
        "--command",
        "sleep 600 & echo $! > child.new; mv child.new child; wait",
        "--task-filter",
        "mail-new-label",
    )
    with subprocess.Popen([*CUAKIT, "run", "--agent", "command", *flags], cwd=tmp_path) as run:
        eventually((tmp_path / "child").exists)
        child = psutil.Process(int((tmp_path / "child").read_text()))
        run.kill()
    eventually(lambda: not alive(child))


def test_a_last_line_of_json_gives_the_status(play):
    (result,) = play(shell="""echo '{"text": "It is closed", "status": "infeasible"}'""")
    assert (result["answer"], result["status"]) == ("It is closed", "infeasible")


def test_a_program_that_fails_is_no_zero_and_is_retried(play):
    (result,) = play("--retries", 1, shell="echo 'no key' >&2; exit 4", status=3)
    assert (result["outcome"], result["reward"], len(result["retries"])) == ("harness_failure", None, 1)
    assert result["failure"]["message"] == "the command ended with status 4: no key"


KILL_RENDERER = """
import psutil
processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
for process in processes:
    if process["type"] == "renderer":
        psutil.Process(process["id"]).kill()
time.sleep(0.5)
"""
CRASH_ON_PURPOSE = """
try:
    page.goto("chrome://crash", timeout=2000)
except Exception:
    time.sleep(0.5)
"""


@pytest.mark.parametrize(
    ("harness", "status", "kind"),
    [(KILL_RENDERER, 3, "page_crashed"), (CRASH_ON_PURPOSE, 0, None)],
    ids=["by itself", "on purpose"],
)
def test_a_crashed_page_has_no_reward_unless_the_agent_asked_for_it(play, harness, status, kind):
    (result,) = play(python=harness, status=status)
    assert (result["failure"] and result["failure"]["kind"], result["reward"]) == (kind, None if kind else 0)


def test_bad_commands_are_named(play):
    assert "could not be run" in play(shell="no-such-program --go", status=2)
    assert "go together" in cuakit("run", "--agent", "command", status=2).stderr
    assert "go together" in cuakit("run", "--agent", "idle", "--command", "true", status=2).stderr


def test_setup_with_a_browser_records_steps_too(tmp_path, monkeypatch):
    monkeypatch.setenv("CUAKIT_HOME", str(tmp_path / "home"))
    try:
        flags = ("mail-new-label", "--browser", "--out", tmp_path / "run")
        episode = cuakit_json("setup", *flags, "--agent-name", "mine")
        harness = (
            f"{OPENING}page.get_by_role('button', name='Create new label').click(); page.keyboard.type('Hi')"
        )
        monkeypatch.setenv("CUAKIT_CDP_URL", episode["cdp_url"])
        subprocess.run([sys.executable, "-c", harness], check=True)
        result = cuakit_json("grade", episode["episode"], "--close")
        assert (
            "holds the episodes of mine" in cuakit("setup", *flags, "--agent-name", "other", status=2).stderr
        )
    finally:
        cuakit("stop")
    assert (result["steps"], result["agent_name"]) == (2, "mine")
    assert [str(step.calls[0]).split()[0] for step in trace_in(tmp_path, "mail-new-label").steps[:2]] == [
        "click",
        "type",
    ]
