"""From a source to a proven dataset; that the proof can fail; and what our rewards pay for."""

import hashlib
import json
import subprocess
import sys

import pytest

import cuakit
from cuakit.authoring import click
from cuakit.compile.sources import find_sources
from cuakit.core.text import dump, dump_lines
from cuakit.dataset import archive
from cuakit.dataset.datasets import builtin_root
from cuakit.formats.schema import schema_faults
from tests.support.bundles import bundle, mail_bundle, write
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines

pytestmark = pytest.mark.slow


def test_a_newcomers_way_to_a_dataset_of_their_own(tmp_path):
    mine = tmp_path / "mine"
    assert cuakit_json("new-task", "my-first", "--out", mine)["id"] == "mail-my-first"
    assert "already exists" in run("new-task", "my-first", "--out", mine, status=2).stderr
    assert cuakit_json("build", mine, "--prove")["proven"] == 1
    run("build", "--check", cwd=mine)
    run("verify", "--dataset", mine)
    assert (
        cuakit_json("run", "--dataset", mine, "--agent", "reference", "--out", tmp_path / "run")["passed"]
        == 1
    )

    again = tmp_path / "again"
    run("build", mine, "--out", again, env={"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "1"})
    assert (again / "provenance.json").read_bytes() == (mine / "provenance.json").read_bytes()

    source = mine / "tasks/mail/my_first.py"
    source.write_text(source.read_text().replace('instruction=f"', 'instruction=f"Please: '))
    stale = cuakit_json("build", mine, "--check", status=1)
    assert (stale["proven"], "artifacts/tasks.tar.zst" in stale["stale"]) == (0, True)
    source.write_text("def make(rng):\n    return rng.nothing")
    assert "my_first.py, line 2: AttributeError" in run("build", mine, status=2).stderr


def test_the_proof_can_fail(tmp_path, site):
    site.pages["/"] = "<div id=root></div>"
    site.pages["/covered"] = "<button>Add</button><div style='position:fixed;inset:0'>Quarterly</div>"
    star = [click("button", "Star")]
    paying = "print('REWARD:', 1.0 if 'emails' in current else 0)"
    cases = {
        "sound": (mail_bundle("sound"), star),
        "always": (mail_bundle("always", reward=paying), star),
        "blank": (bundle("blank"), star),
        "unreachable": (bundle("unreachable", route="/covered?sid={sid}"), [click("button", "Add")]),
        "no-data": (mail_bundle("no-data", route="/?sid={sid}#/spam"), [click("link", "Inbox"), *star]),
        "dated": (mail_bundle("dated", after=DATED), star),
    }
    misses = {"nothing": [], "twice": star * 2}
    references = {
        f"{name}/reference.json": dump(
            {"schema_version": 1, "shows": ["Quarterly"], "steps": steps, "near_misses": misses}
        )
        for name, (_, steps) in cases.items()
    }
    members = {
        f"{name}/{file}": data for name, (task, _) in cases.items() for file, data in task.files.items()
    }
    rows = [
        {"id": name, "instruction": "Do it.", "archive_path": "artifacts/t.tar.zst", "archive_member": name}
        for name in cases
    ]
    files = {
        "artifacts/t.tar.zst": archive.pack(members, ".zst"),
        "artifacts/references.tar.zst": archive.pack(references, ".zst"),
        "data/x.jsonl": dump_lines(rows),
    }
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    files["provenance.json"] = dump(
        {"format": "cuakit-provenance", "schema_version": 1, "files": hashes, "members": {}}
    )
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)

    run(
        "validate",
        "--dataset",
        tmp_path,
        "--out",
        tmp_path / "out",
        env={"CUA_GYM_NOTES_URL": site.origin},
        status=1,
    )
    receipts = {receipt["task_id"]: receipt for receipt in lines(tmp_path / "out/receipts.jsonl")}
    assert [name for name, receipt in receipts.items() if receipt["proven"]] == ["sound"]
    for name, problem in {
        "always": "doing nothing scored 1",
        "blank": "page_blank",
        "unreachable": "covered",
        "no-data": "does not show 'Quarterly'",
        "dated": "differs on another clock",
    }.items():
        assert problem in receipts[name]["problems"][0]
        assert f"`{name}`" in (tmp_path / "out/KNOWN_ISSUES.md").read_text()
        assert schema_faults("receipt", receipts[name], name) == []


DATED = """
import datetime
patch = {"action": "set_current", "merge": True, "state": {"year": datetime.date.today().year}}
requests.post(f"{BASE_URL}/post?sid={sid}", json=patch)
"""


def test_a_task_without_a_reference_is_audited_and_not_proven(tmp_path):
    write(tmp_path, mail_bundle("honest"), mail_bundle("generous", reward="print('REWARD: 0.2')"))
    run("validate", "--dataset", tmp_path, "--out", tmp_path / "out", status=1)
    found = [(r["proven"], r["renders"], r["idle_reward"]) for r in lines(tmp_path / "out/receipts.jsonl")]
    assert found == [(None, True, 0.2), (None, True, 0)]


def test_variants_make_a_training_set(tmp_path):
    run(
        "build",
        "--variants",
        2,
        "--out",
        tmp_path / "train",
        "--hold-out",
        "crm",
        "--hold-out",
        "mail-new-*",
        cwd=tmp_path,
    )
    run("verify", "--dataset", tmp_path / "train")
    published = {task.id: task for task in cuakit.tasks()}
    rows = [task.row for task in cuakit.tasks(tmp_path / "train")]
    kept = [name for name in published if not name.startswith(("crm-", "mail-new-"))]
    assert sorted(row["template_id"] for row in rows) == sorted(kept * 2)
    assert all(row["instruction"] != published[row["template_id"]].instruction for row in rows)
    assert "another folder" in run("build", "--variants", 2, cwd=builtin_root(), status=2).stderr


def test_our_scripts_import_the_standard_library_alone(tmp_path):
    files = find_sources(builtin_root() / "tasks/mail")[0].build().bundle.files
    for name in ("initial_setup.py", "reward.py"):
        (tmp_path / name).write_bytes(files[name])
        subprocess.run(
            [sys.executable, "-I", "-S", "-c", f"import runpy; runpy.run_path({name!r})"],
            cwd=tmp_path,
            check=True,
        )
    assert json.loads(files["task.json"])["evaluator"]["url"] == "./reward.py"
