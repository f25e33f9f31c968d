"""Runs shared among worker processes, and on a real Ray cluster of two nodes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import providers
from tests.support.bundles import mail_bundle, write
from tests.support.commands import (
    CUAKIT,
    alive,
    cuakit,
    cuakit_json,
    eventually,
    kill,
    lines,
    needs,
    own_processes,
)

pytestmark = pytest.mark.slow

WORKER = "cuakit.runs.worker"
AGENT = """
import os, helper

def act(seen):
    print("thinking")
    return helper.DONE if seen.instruction else os._exit(1)
"""


def scores(folder):
    return sorted(
        (r["task_id"], r["attempt"], r["reward"], r["steps"]) for r in lines(folder / "results.jsonl")
    )


def write_agent(folder, source=AGENT):
    folder.mkdir(exist_ok=True)
    (folder / "agent.py").write_text(source)
    (folder / "helper.py").write_text("DONE = {'action': 'done'}")


def test_workers_give_the_run_that_one_process_does_and_survive_a_loss(tmp_path):
    options = "run", "--agent", "reference", "--task-filter", "mail-new-label", "--attempts", "6", "-j", "2"
    cuakit(*options, "--out", tmp_path / "alone")
    run = subprocess.Popen([*CUAKIT, *options, "--workers", "2", "--out", tmp_path / "shared"])
    eventually(lambda: list(tmp_path.glob("shared/episodes/*/*/trajectory.json")), 180)
    workers = own_processes(WORKER, parent=run.pid)
    started = workers[0].children(recursive=True)
    kill(workers[:1])
    assert run.wait() == 0
    assert scores(tmp_path / "shared") == scores(tmp_path / "alone")
    assert [f["kind"] for r in lines(tmp_path / "shared/results.jsonl") for f in r["retries"]] == [
        "place_failed"
    ]
    listings = [
        sorted(p.relative_to(run) for p in run.glob("[be]*/**/*"))
        for run in (tmp_path / "alone", tmp_path / "shared")
    ]
    assert listings[0] == listings[1]
    eventually(lambda: not any(map(alive, [*workers, *started])))


def test_workers_end_with_their_run(tmp_path):
    run = subprocess.Popen(
        [*CUAKIT, "run", "--agent", "idle", "--workers", "2", "-j", "2", "--out", tmp_path]
    )
    eventually(lambda: list(tmp_path.glob("episodes/*/*/trajectory.json")), 180)
    started = own_processes(parent=run.pid)
    run.kill()
    run.wait()
    eventually(lambda: not any(map(alive, started)))


def test_workers_play_the_users_agent_and_send_evidence_back(tmp_path):
    write(tmp_path / "bundles", mail_bundle("sound"), mail_bundle("broken", reward="1 / 0"))
    write_agent(tmp_path)
    options = "--dataset", "bundles", "--agent", "agent.py:act", "--workers", 2, "-j", 2, "--retries", 1
    assert cuakit_json("run", *options, "--out", "run", cwd=tmp_path, status=3)["graded"] == 1
    [broken] = [result for result in lines(tmp_path / "run/results.jsonl") if result["failure"]]
    for failure in (*broken["retries"], broken["failure"]):
        assert Path(failure["evidence"]).is_relative_to(tmp_path / "run")
        assert "ZeroDivisionError" in Path(failure["evidence"], "stderr.txt").read_text()


def test_an_agent_that_ends_its_worker_gets_no_reward(tmp_path):
    write(tmp_path / "bundles", mail_bundle("t"))
    write_agent(tmp_path, AGENT.replace("seen.instruction", "'MENDED' in os.environ"))
    cuakit(
        "run",
        "--dataset",
        "bundles",
        "--agent",
        "agent.py:act",
        "--workers",
        2,
        "--out",
        "run",
        cwd=tmp_path,
        status=3,
    )
    [result] = lines(tmp_path / "run/results.jsonl")
    assert (result["reward"], result["failure"]["kind"], len(result["retries"])) == (None, "place_failed", 2)
    options = "--dataset", "bundles", "--agent", "agent.py:act", "--out", "run", "--resume"
    cuakit("run", *options, cwd=tmp_path, env={"MENDED": "1"})
    assert scores(tmp_path / "run") == [("t", 1, 0, 1)]


def test_workers_share_one_budget_and_pass_on_a_refusal(tmp_path):
    provider = providers.Provider()
    provider.replies = [providers.chat('{"action": "wait"}')]
    model = (
        "--agent",
        "model",
        "--model",
        "m",
        "--base-url",
        provider.origin,
        "--observe",
        "dom",
        "--workers",
        2,
        "-j",
        2,
    )
    try:
        cuakit("run", *model, "--price", "1000,0", "--max-cost-usd", 4, "--out", tmp_path / "run", status=3)
        assert (
            4
            <= json.loads((tmp_path / "run/spent.json").read_text())["cost_usd"]
            == len(provider.requests)
            <= 6
        )
        provider.replies = [providers.error(401, "No.")]
        assert "refused the key" in cuakit("run", *model, "--out", tmp_path / "refused", status=2).stderr
    finally:
        provider.close()


@needs("unshare", "ip")
@pytest.mark.timeout(900)
def test_a_ray_cluster_that_loses_a_node(tmp_path):
    write_agent(tmp_path / "user")
    write(tmp_path / "user/bundles", mail_bundle("t"))
    reference = ["--agent", "reference", "--task-filter", "crm-*"]
    runs = {
        "losing": reference,
        "losing-resumed": [*reference, "--resume", "--report"],
        "own": ["--agent", "agent.py:act", "--dataset", "bundles"],
    }
    (tmp_path / "runs.json").write_text(json.dumps(runs))
    alone = ["unshare", "--net", *(["--map-root-user"] if os.getuid() else [])]
    subprocess.run(
        [*alone, sys.executable, "-m", "tests.support.cluster", tmp_path],
        cwd=Path(__file__).parents[1],
        check=True,
    )

    assert json.loads((tmp_path / "statuses.json").read_text()) == dict.fromkeys(runs, 0)
    results = lines(tmp_path / "losing/results.jsonl")
    listed = cuakit_json("list", *reference[2:])
    assert scores(tmp_path / "losing") == sorted(
        (row["id"], 1, 1, row["reference_length"] + 1) for row in listed
    )
    assert "place_failed" in [failure["kind"] for result in results for failure in result["retries"]]
    assert all(
        (tmp_path / "losing" / result["trajectory"]).with_name("images").joinpath("001.png").exists()
        for result in results
    )
    assert list((tmp_path / "losing").rglob("*.html"))
    assert scores(tmp_path / "own") == [("t", 1, 0, 1)]
