"""Outside datasets: the real Hub client against a stand-in, Parquet rows, and hashes in unknown layouts."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuakit import Env
from cuakit.authoring import click
from cuakit.dataset import foreign_hashes
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import builtin_root
from cuakit.publish.hub import contents
from tests.support import hub as layouts
from tests.support.bundles import INBOX, bundle, mail_bundle
from tests.support.commands import cuakit, cuakit_json, lines
from tests.support.driver import AppDriver
from tests.support.hub import Hub, sha256

pytestmark = pytest.mark.slow

ARCHIVE = "artifacts/original_tasks.tar.zst"
TASKS = mail_bundle("first"), mail_bundle("second", reward='print("REWARD: 0.25")')
DESKTOP = Bundle(
    "sheet",
    {
        "task.json": json.dumps({"instruction": "Sum it.", "app_type": "libreoffice_calc", "config": [{"type": "open", "parameters": {"files": 3}}], "evaluator": []}).encode(),
        "initial_setup.py": b"print 'old'",
        "reward.py": b"import openpyxl",
    },
)  # fmt: skip


@pytest.fixture
def hub(tmp_path, monkeypatch):
    hub = Hub()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_ENDPOINT", hub.origin)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    save(tmp_path, {"xet/sitecustomize.py": layouts.XET_TRANSFER.encode()})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "xet"))
    for name in ("HF_TOKEN", "HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_HUB_DISABLE_XET"):
        monkeypatch.delenv(name, raising=False)
    yield hub
    hub.close()


def save(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def test_a_hub_dataset_runs_pinned_and_then_offline(hub, tmp_path):
    files = layouts.selection(*TASKS)
    old = hub.push("someone/bench", files | {"artifacts/sites.tar.gz": b"large", "README.md": b"# Bench"})
    cuakit("run", "--dataset", "someone/bench", "--agent", "idle", "--out", "run")
    results = sorted(lines(tmp_path / "run/results.jsonl"), key=lambda result: result["task_id"])
    assert [(r["reward"], r["dataset_revision"]) for r in results] == [(0, old), (0.25, old)]
    assert sorted(hub.downloads) == sorted(files)
    assert (tmp_path / "hf/hub/blobs" / sha256(b"xet" + files[ARCHIVE])[:2]).is_dir()

    hub.push("someone/bench", layouts.selection(TASKS[0]))
    assert len(cuakit_json("list", "--dataset", f"someone/bench@{old}")) == 2
    refusal = cuakit(
        "run", "--dataset", "someone/bench", "--agent", "idle", "--out", "run", "--resume", status=2
    )
    assert f"dataset_version was {old}" in refusal.stderr

    hub.close()
    assert (
        cuakit_json("run", "--dataset", "someone/bench", "--agent", "idle", "--out", "offline")["graded"] == 1
    )
    assert "the Hub cannot be reached" in cuakit("list", "--dataset", "someone/other", status=2).stderr


def test_what_the_hub_refuses_is_explained(hub):
    hub.push("someone/gated", layouts.selection(*TASKS))
    hub.push("someone/prose", {"README.md": b"Nothing here."})
    hub.gated.add("someone/gated")
    for name, advice in {
        "someone/gated": "accept its terms",
        "someone/missing": "is not a folder, nor a dataset on the Hub",
        "someone/gated@v9": "has no revision 'v9'",
        "someone/prose": "has no JSONL or Parquet rows",
    }.items():
        assert advice in cuakit("list", "--dataset", name, status=2).stderr
    assert len(cuakit_json("list", "--dataset", "someone/gated", env={"HF_TOKEN": "hf_test"})) == 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-20], "could not be downloaded"),
        (lambda data: data[::-1], "was damaged on its way"),
    ],
)
def test_a_broken_download_is_not_kept(hub, spoil, message):
    hub.push("someone/bench", layouts.selection(*TASKS))
    hub.spoil[ARCHIVE] = spoil
    assert message in cuakit("extract", "--dataset", "someone/bench", "--out", "out", status=2).stderr
    hub.spoil.clear()
    assert cuakit_json("extract", "--dataset", "someone/bench", "--out", "out")["tasks"] == [
        "first",
        "second",
    ]


def test_bare_bundles_on_the_hub(hub, tmp_path):
    hub.push("someone/generated", layouts.members(TASKS))
    cuakit("extract", "--dataset", "someone/generated", "--task-filter", "second", "--out", "out")
    assert (tmp_path / "out/second/reward.py").read_bytes() == TASKS[1].files["reward.py"]
    assert "first/reward.py" not in hub.downloads


def download(hub, repo):
    code = f"import huggingface_hub as h; print(h.snapshot_download({repo!r}, repo_type='dataset'))"
    return Path(subprocess.check_output([sys.executable, "-c", code, "cuakit"], text=True).strip())


def test_a_downloaded_snapshot_of_bundles_opens_as_a_folder(hub):
    hub.push("someone/generated", layouts.members(TASKS))
    cuakit("verify", "--dataset", download(hub, "someone/generated"))


def test_the_kit_runs_from_a_plain_snapshot_of_itself(hub, tmp_path):
    hub.push("someone/kit", {name: path.read_bytes() for name, path in contents(builtin_root()).items()})
    script = download(hub, "someone/kit") / "scripts/runtime.py"
    assert script.is_symlink()

    def kit(*args):
        done = subprocess.run([sys.executable, script, *args, "--json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr + done.stdout
        return json.loads(done.stdout)

    assert kit("verify")["ok"]
    assert (
        kit("run", "--agent", "reference", "--task-filter", "mail-new-label", "--seed", "0-1", "--report")[
            "passed"
        ]
        == 2
    )
    assert "Traceback" not in (next(tmp_path.glob("runs/*")) / "run.log").read_text()


CALENDAR_SETUP = """
import subprocess, uuid, requests
sid = str(uuid.uuid4())
open("/tmp/task_web_sid", "w").write(sid)
def base(mock_name):
    return f"__CUA_GYM_MOCK_APP_URL_TEMPLATE__"
event = {"id": "e1", "title": "Dock check", "start": "2026-02-03T09:00:00Z", "end": "2026-02-03T11:00:00Z", "calendarId": "c1"}
states = {"gmail": INBOX, "google_calendar": {"events": [event], "calendars": [{"id": "c1", "name": "Work", "visible": True}]}}
for name, state in states.items():
    requests.post(f"{base(name)}/post?sid={sid}", json={"action": "set", "state": state}).raise_for_status()
subprocess.Popen(["google-chrome", f"{base('gmail')}/?sid={sid}"])
"""
CALENDAR_REWARD = """
import requests
TODAY = "2026-02-03"
def read(mock_name):
    return requests.get(f"__CUA_GYM_MOCK_APP_URL_TEMPLATE__/go?sid=" + open("/tmp/task_web_sid").read()).json()["current_state"]
left = [event for event in read("google_calendar")["events"] if event["start"].startswith(TODAY)]
print("REWARD:", 0.5 * bool(read("gmail")["emails"][0].get("starred")) + 0.5 * (not left))
"""


@pytest.mark.parametrize("layout", ["archive", "folder"])
def test_a_two_app_task_from_upstreams_pipeline_is_played_by_screenshots_alone(hub, tmp_path, layout):
    spec = {
        "id": "both",
        "instruction": "Star the mail, and cancel today's dock check.",
        "app_type": "mock_websites",
    }
    spec |= {
        "config": [{"type": "execute", "command": ["python3", "initial_setup.py"]}],
        "evaluator": {"url": "reward.py"},
    }
    texts = {
        "config.json": json.dumps(spec),
        "initial_setup.py": f"INBOX = {INBOX}{CALENDAR_SETUP}",
        "reward.py": CALENDAR_REWARD,
    }
    task = Bundle("both", {name: text.encode() for name, text in texts.items()})
    folder = save(tmp_path / "output", layouts.members([task]))
    hub.push("someone/gym", layouts.full(task, change=lambda rows: rows[0].update(task_json_member=None)))

    # Where to click is learnt in an episode of its own. The agent below has screenshots and nothing else.
    with Env(folder) as env:
        page, actions = AppDriver(env, "both"), []
        for step in (click("button", "Star"), None, click("button", "Dock check"), click("button", "Delete")):
            x, y = page.find(step["target"]).point if step else (360, 784)
            actions.append({"action": "click", "x": x, "y": y})
            page.act(**actions[-1])
    (tmp_path / "agent.py").write_text(
        f"ACTIONS = iter({[*actions, {'action': 'done'}]})\n"
        "def act(seen):\n    assert seen.screenshot and not seen.dom and not seen.elements\n    return next(ACTIONS)\n"
    )
    dataset = "someone/gym" if layout == "archive" else folder
    assert (
        cuakit_json("run", "--dataset", dataset, "--agent", "agent.py:act", "--observe", "screenshot")[
            "passed"
        ]
        == 1
    )


def test_parquet_rows_with_nulls_and_tasks_that_cannot_run(hub, tmp_path):
    def add_nulls(rows):
        rows[0] |= dict.fromkeys(
            ("instruction", "app_type", "archive_path", "archive_member", "setup_file_members")
        )
        rows[1] |= dict.fromkeys(("id", "reward_member"))

    others = {
        "asana": bundle("asana", key="ASANA"),
        "judged": mail_bundle("judged", reward="import reward_judge"),
        "report": mail_bundle("report", reward="open('/home/user/Desktop/Q3 report.xlsx')"),
        "mixed": mail_bundle("mixed", app_type="gmail_mock,libreoffice_calc"),
        "zoom": mail_bundle("zoom", app_type="mock_websites", after="ZOOM = 'https://cua-gym-zoom.xlang.ai'"),
        "sheet": DESKTOP,
    }
    hub.push("xlangai/CUA-Gym", layouts.full(*TASKS, *others.values(), change=add_nulls))
    listed = {row["id"]: row for row in cuakit_json("list", "--dataset", "xlangai/CUA-Gym")}
    assert listed["first"]["instruction"] == "Do what the page asks."
    assert [name for name, row in listed.items() if "unsupported" in row] == list(others)
    assert "2 of 8 tasks can run here" in cuakit("list", "--dataset", "xlangai/CUA-Gym").stdout
    assert "No hashes were checked" in cuakit("verify", "--dataset", "xlangai/CUA-Gym").stdout

    cuakit("run", "--dataset", "xlangai/CUA-Gym", "--agent", "idle", "--out", "run", status=3)
    results = {
        r["task_id"]: r["failure"]["kind"] if r["failure"] else r["reward"]
        for r in lines(tmp_path / "run/results.jsonl")
    }
    assert results == {
        "first": 0,
        "second": 0.25,
        "asana": "needs_app",
        "zoom": "needs_app",
        "judged": "needs_judge",
    } | dict.fromkeys(("report", "mixed", "sheet"), "needs_desktop")


def test_the_pinned_revision_is_checked_against_its_known_hash(hub):
    repo, commit = next(iter(foreign_hashes.PINNED))
    hub.push(repo, layouts.full(*TASKS), commit)
    assert "cua_gym_tasks_v1.tar.zst: does not match" in cuakit("verify", "--dataset", repo, status=1).stderr


def test_a_damaged_parquet_file_is_named(tmp_path):
    files = layouts.full(*TASKS)
    save(tmp_path, files | {"data/tasks.parquet": files["data/tasks.parquet"][:-30]})
    assert (
        "tasks.parquet: is not a readable Parquet file"
        in cuakit("list", "--dataset", tmp_path, status=2).stderr
    )


HASH_LAYOUTS = {
    "by path": lambda hashes: {"files": hashes},
    "records": lambda hashes: [{"path": f"tasks/{name}", "sha256": f"sha256:{digest}", "bytes": 1} for name, digest in hashes.items()],
    "objects": lambda hashes: {f"./{name}": {"SHA256": digest.upper()} for name, digest in hashes.items()},
    "by task": lambda hashes: {"tasks": [{"id": name.split("/")[0], "files": {name.split("/")[1]: digest}} for name, digest in hashes.items()]},
}  # fmt: skip


@pytest.mark.parametrize("layout", HASH_LAYOUTS)
def test_hashes_in_an_unknown_layout_are_used_as_far_as_they_match(tmp_path, layout):
    hashes = {
        name: sha256(data) for name, data in layouts.members(TASKS).items() if name != "second/task.json"
    }
    lock = {"archive": ARCHIVE, "source_archive_sha256": "0" * 64}
    described = {
        "provenance.json": json.dumps(HASH_LAYOUTS[layout](hashes)).encode(),
        "environment/lock.json": json.dumps(lock).encode(),
    }
    save(tmp_path, layouts.selection(*TASKS) | described)
    assert cuakit_json("verify", "--dataset", tmp_path)["coverage"] == {
        "verified": [f"{ARCHIVE}:{name}" for name in sorted(hashes)],
        "unverified": ["data/search_workflows.jsonl", ARCHIVE, f"{ARCHIVE}:second/task.json"],
        "wrong": [],
        "unmatched_hashes": 1,
    }
    # Another task's reward has a hash that is listed, though not for this file.
    save(
        tmp_path,
        layouts.selection(
            Bundle("first", TASKS[0].files | {"reward.py": TASKS[1].files["reward.py"]}), TASKS[1]
        ),
    )
    refusal = cuakit("run", "--dataset", tmp_path, "--agent", "idle", "--out", tmp_path / "run", status=2)
    assert "first/reward.py: does not match" in refusal.stderr


WORDS = st.sampled_from(["a/reward.py", "reward.py", "a", "id", "path", "sha256", "1" * 64, "", "/"])


@given(st.recursive(WORDS | st.none(), lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner)))
def test_no_document_verifies_a_file_whose_hash_it_lacks(document):
    coverage = foreign_hashes.match([document], {}, {"t.zst": {"a/reward.py": "2" * 64}})
    assert (coverage.verified, coverage.unverified + coverage.wrong) == ([], ["t.zst:a/reward.py"])
