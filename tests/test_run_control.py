"""Runs that are planned, detached, followed, stopped, killed and starved of room."""

import errno
import json
import os
import resource
import subprocess

import av
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuakit.store import recording
from cuakit.store.folder import RunFolder
from tests.support.bundles import bundle, mail_bundle, write
from tests.support.commands import CUAKIT, alive, cuakit, cuakit_json, eventually, lines, needs
from tests.support.runs import made_up, released, result

pytestmark = pytest.mark.slow

AGENT = """
import pathlib, time

played = 0

def star(obs):
    global played
    played += 1
    while played > 1 and pathlib.Path("hold").exists():
        time.sleep(0.05)
    return [{"action": "click", "ref": next(e.ref for e in obs.elements if e.name == "Star")}, {"action": "done"}]
"""
RUN = (
    "run",
    "--agent",
    "agent.py:star",
    "--dataset",
    "bundles",
    "--out",
    "sweep",
    "-j",
    "1",
    "--attempts",
    "3",
)


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CUAKIT_HOME", str(tmp_path / "home"))
    (tmp_path / "agent.py").write_text(AGENT)
    write(tmp_path / "bundles", mail_bundle("a"))


def attempts(path):
    return sorted((line["attempt"], line["reward"]) for line in lines(path / "results.jsonl"))


def test_a_dry_run_gives_the_plan_and_writes_nothing(tmp_path):
    write(tmp_path / "bundles", bundle("b", key="ASANA"))
    plan = cuakit_json(*RUN, "--dry-run")
    assert (plan["planned"], plan["left"], list(plan["unsupported"])) == (6, 6, ["b"])
    assert "b will have no reward: needs_app" in cuakit(*RUN, "--dry-run", "--detach").stdout
    assert not (tmp_path / "sweep").exists()
    variants = cuakit_json(
        "run", "--agent=reference", "--task-filter=calendar-jump-to-day", "--seed=0-2", "--dry-run"
    )
    assert list(variants["tasks"]) == [f"calendar-jump-to-day{end}" for end in ("", "-s1", "-s2")]


def test_a_detached_run_is_listed_stopped_killed_resumed_and_watched(tmp_path):
    assert "there is no agent" in cuakit("run", "--agent", "nobody", "--detach", status=2).stderr
    (tmp_path / "hold").touch()
    sweep, started = tmp_path / "sweep", []

    def detach(*flags, finished):
        started.append(psutil.Process(cuakit_json(*RUN, "--detach", *flags)["pid"]))
        eventually(lambda: len(list(RunFolder(sweep).results())) == finished)

    try:
        detach(finished=1)
        (listed,) = cuakit_json("runs", "list", cwd="/")
        assert (listed["run"], listed["status"], listed["pid"]) == (str(sweep), "running", started[0].pid)
        assert listed["seconds_left"] > 0
        assert f"--attempts 3 --detach --json --resume --out {sweep}" in cuakit("runs", "stop").stdout
        eventually(lambda: not alive(started[0]))
        assert json.loads((sweep / "summary.json").read_text())["episodes"] == 1

        detach("--resume", finished=2)
        started[1].kill()
        eventually(lambda: not RunFolder(sweep).live)
        assert cuakit_json("runs", "info", "sweep", cwd="/")["status"] == "stopped"
        assert "Its log ends: " in cuakit("runs", "watch", status=3).stdout

        (tmp_path / "hold").unlink()
        started.append(psutil.Process(cuakit_json(*RUN, "--detach", "--resume")["pid"]))
        assert cuakit_json("runs", "watch")["passed"] == 3
        eventually(lambda: not alive(started[2]))
    finally:
        for process in filter(alive, started):
            process.kill()
    assert attempts(sweep) == [(1, 1), (2, 1), (3, 1)]
    assert f"Results: {sweep}/results.jsonl" in (sweep / "run.log").read_text()
    log = cuakit("runs", "logs", "sweep", "--follow").stdout
    assert all(
        words in log
        for words in ("asked to stop", "[1/3] a: 1 (1 passed, 0 failed, 0 broken, ", "[3/3] a #3")
    )
    assert "is not running" in cuakit("runs", "stop", "sweep").stdout


@needs("bwrap")
def test_a_run_that_fills_its_disk_is_finished_elsewhere(tmp_path):
    (tmp_path / "small").mkdir()
    script = '"$@"; status=$?; cp -r small/sweep . && exit $status'
    small = ["bwrap", "--dev-bind", "/", "/", "--size", str(280 * 1024), "--tmpfs", str(tmp_path / "small")]
    command = [*small, "sh", "-c", script, "sh", *CUAKIT, *RUN, "--out", "small/sweep", "--trust-scripts"]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"CUAKIT_SANDBOX": "redirected"}
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    assert "No space left" in done.stderr
    assert "--resume" in done.stderr
    assert 0 < len(attempts(tmp_path / "sweep")) < 3
    cuakit(*RUN, "--resume")
    assert attempts(tmp_path / "sweep") == [(1, 1), (2, 1), (3, 1)]


def test_a_result_that_does_not_fit_leaves_no_part_of_itself(tmp_path):
    folder = RunFolder(made_up(tmp_path / "run", {"a": [1]}))
    before, limits = folder.results_file.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 20, limits[1]))
    try:
        with pytest.raises(OSError, match=os.strerror(errno.EFBIG)):
            folder.append(result("b", 1))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert folder.results_file.read_bytes() == before


@given(cut=st.floats(0, 1))
def test_results_cut_at_any_byte_are_repaired(tmp_path_factory, cut):
    folder = RunFolder(made_up(tmp_path_factory.mktemp("cut") / "run", {"é": [1, 0.5, None]}))
    whole = folder.results_file.read_bytes()
    folder.results_file.write_bytes(kept := whole[: round(cut * (len(whole) - 1))])
    folder.repair()
    folder.append(result("next", 1))
    survivors = whole[: len(kept) + 1].count(b"\n")
    assert [line["task_id"] for line in lines(folder.results_file)] == ["é"] * survivors + ["next"]


def test_a_long_recording_seldom_writes_its_summary_and_ends_with_all_of_it(tmp_path, monkeypatch):
    writes, write_summary = [], RunFolder.write_summary
    monkeypatch.setattr(RunFolder, "write_summary", lambda *args: writes.append(write_summary(*args)))
    monkeypatch.setattr(recording, "_SUMMARY_SHARE", 1e-6)
    first = recording.Recording.open(tmp_path / "run")
    for attempt in range(1, 301):
        first.save(result("a", 0, attempt))
    first.save(result("a", 1, 7), result("a", 0, 7))
    first.close()
    summary = json.loads((tmp_path / "run/summary.json").read_text())
    assert (len(writes), summary["episodes"], summary["passed"]) == (101, 300, 1)
    assert attempts(tmp_path / "run")[5:8] == [(6, 0), (7, 1), (8, 0)]
    RunFolder(tmp_path / "run").append(result("a", 1, 301))  # as another process would, in between
    second = recording.Recording.open(tmp_path / "run")
    assert second.recorder("a").folder.name == "302"
    second.close()


def test_a_run_of_the_first_release_is_resumed_with_video(tmp_path):
    run = released(tmp_path / "old")
    kept = (run / "results.jsonl").read_text().splitlines(keepends=True)[:3]
    (run / "results.jsonl").write_text("".join(kept))
    flags = (
        "--agent",
        "agents.py:star",
        "--dataset",
        "bundles",
        "--attempts",
        2,
        "--scale",
        0.5,
        "--out",
        run,
    )
    summary = cuakit_json("run", *flags, "--resume", "--video", "-j", 1, cwd=run.parent, status=3)
    assert (summary["episodes"], summary["mean_reward"]) == (6, 0.685)
    assert (run / "results.jsonl").read_text().startswith("".join(kept))
    with av.open(run / "episodes/a/2/video.mp4") as film:
        first, last = (frame.to_image() for frame in film.decode(video=0))
    (click, _) = json.loads((run / "episodes/a/2/trajectory.json").read_text())["steps"][1]["tool_calls"]
    point = tuple(map(round, click["extra"]["point"]))
    assert first.getpixel(point) == pytest.approx((225, 29, 116), abs=30) != last.getpixel(point)
