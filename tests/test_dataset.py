"""The published dataset, and what the commands say when it is damaged."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
from collections import Counter

import datasets
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

import cuakit
from cuakit.apps import registry
from cuakit.core.text import parse_lines
from cuakit.dataset import archive, endpoints
from cuakit.dataset.datasets import SPLITS, builtin_root
from tests.support.bundles import bundle, mail_bundle, write
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, needs

ROOT = builtin_root()
TASKS = "artifacts/tasks.tar.zst"
FIRST = cuakit.tasks()[0].id


@pytest.fixture
def copy(tmp_path):
    for name in ("data", "artifacts", "environment", "validation"):
        shutil.copytree(ROOT / name, tmp_path / "copy" / name)
    shutil.copy(ROOT / "provenance.json", tmp_path / "copy")
    return tmp_path / "copy"


def repack(root, change):
    members = archive.Archive(root / TASKS).folder(".")
    change(members)
    (root / TASKS).write_bytes(zstandard.compress(zstandard.decompress(archive.pack(members, ".zst"))))


def edit(path, change):
    path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize("streaming", [False, True])
def test_load_dataset(tmp_path, streaming):
    code = f"""
import datasets, json
loaded = datasets.load_dataset({str(ROOT)!r}, streaming={streaming}, cache_dir={str(tmp_path)!r})
print(json.dumps({{name: [str(split.features), list(split)] for name, split in loaded.items()}}))"""
    environment = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    loaded = json.loads(
        subprocess.run(
            [sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, check=True
        ).stdout
    )
    assert list(loaded) == list(SPLITS)
    assert len({features for features, _ in loaded.values()}) == 1
    for split, (_, rows) in loaded.items():
        assert rows == [task.row for task in cuakit.tasks(split=split)]


def test_the_shape_of_the_dataset():
    rows = [task.to_dict() for task in cuakit.tasks()]
    assert Counter(row["split"] for row in rows) == dict.fromkeys(SPLITS, 25)
    per_app = Counter(row["app"] for row in rows)
    assert per_app.keys() == {app.name for app in registry.all_apps() if not app.config}
    assert min(per_app.values()) >= 4
    assert max(Counter((row["app"], row["split"]) for row in rows).values()) <= 5
    lengths = [row["reference_length"] for row in rows]
    assert min(lengths) <= 2
    assert max(lengths) >= 15
    assert sum(length >= 8 for length in lengths) >= 25
    assert min(Counter(row["difficulty"] for row in rows).values()) >= 15
    for row in rows:
        assert (row["proven"], row["clock_independent"], row["pixel_reward"]) == (True, True, 1), row["id"]
        assert row["initial_url_template"].startswith(f"__{row['url_variable']}__/")
        assert "sid={sid}" in row["initial_url_template"]


def test_the_workplace_config_has_five_proven_tasks_on_each_of_its_apps(tmp_path):
    rows = [task.row for task in cuakit.tasks(config="workplace")]
    apps = [app.name for app in registry.all_apps() if app.config == "workplace"]
    assert (len(apps), Counter(row["app"] for row in rows)) == (8, dict.fromkeys(apps, 5))
    assert {(row["proven"], row["clock_independent"], row["pixel_reward"]) for row in rows} == {
        (True, True, 1)
    }
    loaded = datasets.load_dataset(str(ROOT), "workplace", cache_dir=str(tmp_path))
    assert [row for split in loaded.values() for row in split] == rows


@needs("git")
def test_a_checkout_that_converts_line_endings_keeps_every_byte(copy, tmp_path):
    shutil.copy(ROOT / ".gitattributes", copy)
    git = ["git", "-c", "core.autocrlf=true", "-c", "user.name=t", "-c", "user.email=t@example.com"]
    for command in (["init"], ["add", "."], ["commit", "-m", "."], ["clone", ".", str(tmp_path / "windows")]):
        subprocess.run([*git, *command], cwd=copy, check=True, capture_output=True)
    for name, digest in json.loads((copy / "provenance.json").read_text())["files"].items():
        assert hashlib.sha256((tmp_path / "windows" / name).read_bytes()).hexdigest() == digest


def test_list_and_its_filters():
    assert [row["id"] for row in cuakit_json("list")] == [task.id for task in cuakit.tasks()]
    rows = cuakit_json("list", "--split", "search_workflows", "--task-filter", "mail-*")
    assert {(row["split"], row["app"]) for row in rows} == {("search_workflows", "mail")}
    assert "search_workflows" in run("list", "--split", "search", status=2).stderr
    assert "did you mean mail-new-label" in run("setup", "mail-new-lable", status=2).stderr
    assert "is not a folder" in run("list", "--dataset", "nowhere", status=2).stderr


def test_extract_keeps_bytes_and_materialize_changes_only_endpoints(tmp_path):
    run("extract", "--out", tmp_path / "plain")
    for member, digest in json.loads((ROOT / "provenance.json").read_text())["members"][TASKS].items():
        assert hashlib.sha256((tmp_path / "plain" / member).read_bytes()).hexdigest() == digest
    own = {"CUA_GYM_GMAIL_URL": "http://127.0.0.1:7/"}
    run("extract", "--materialize", "--out", tmp_path / "ready", env=own)
    for path in (tmp_path / "plain").glob("mail-*/*"):
        ready = (tmp_path / "ready" / path.parent.name / path.name).read_bytes()
        assert ready == path.read_bytes().replace(b"__CUA_GYM_GMAIL_URL__", b"http://127.0.0.1:7")
    assert not any(b"__CUA_GYM" in path.read_bytes() for path in (tmp_path / "ready").glob("*/*"))
    assert "already exists" in run("extract", "--out", tmp_path / "ready", status=2).stderr
    assert cuakit_json("verify", "--dataset", tmp_path / "plain")["hashes_checked"] is False


ROWS = "data/search_workflows.jsonl"
DAMAGE = {
    "a changed byte": (lambda root: repack(root, lambda m: m.update({f"{FIRST}/reward.py": m[f"{FIRST}/reward.py"] + b" "})), f"{FIRST}/reward.py does not match"),
    "a missing member": (lambda root: repack(root, lambda m: m.pop(f"{FIRST}/task.json")), f"{FIRST}/task.json is missing"),
    "an escaping member": (lambda root: repack(root, lambda m: m.update({"../evil": b""})), "'../evil' would escape"),
    "a truncated archive": (lambda root: edit(root / TASKS, lambda data: data[:-9]), "tasks.tar.zst: is truncated"),
    "a damaged archive": (lambda root: edit(root / TASKS, lambda data: b"junk" + data), "tasks.tar.zst: is damaged"),
    "a missing archive": (lambda root: (root / TASKS).unlink(), "tasks.tar.zst: cannot be read"),
    "a changed row": (lambda root: edit(root / ROWS, lambda data: data.replace(b"easy", b"hard")), "search_workflows.jsonl: does not match"),
    "a changed lock": (lambda root: edit(root / "environment/lock.json", lambda data: data.replace(b"url", b"uri")), "lock.json: does not match"),
    "no provenance": (lambda root: (root / "provenance.json").unlink(), "provenance.json: is missing"),
    "a duplicate id": (lambda root: edit(root / ROWS, lambda data: data + data), "duplicate id"),
    "a malformed row": (lambda root: edit(root / ROWS, lambda data: b'{"id": \n' + data), "search_workflows.jsonl, line 1: is not valid JSON"),
}  # fmt: skip


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_named_and_nothing_runs(copy, tmp_path, name):
    damage, message = DAMAGE[name]
    damage(copy)
    assert message in run("verify", "--dataset", copy, status=1).stderr
    for command in (["run", "--agent", "idle"], ["extract"]):
        refusal = run(*command, "--dataset", copy, "--out", tmp_path / "out", status=2).stderr
        assert message in refusal
        assert len(refusal.splitlines()) == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy"]


def test_verify_compares_the_apps_being_served(tmp_path):
    for name in ("src", "scripts", "data", "artifacts", "environment", "validation"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "provenance.json", tmp_path)
    command = [sys.executable, tmp_path / "scripts/runtime.py", "verify"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    edit(tmp_path / "src/cuakit/apps/mail/static/mail.css", lambda data: data + b" ")
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "mail.css: the app code being served differs" in done.stderr) == (1, True)


def test_verify_names_every_fault_of_bare_bundles(tmp_path):
    write(
        tmp_path,
        mail_bundle("good"),
        mail_bundle("syntax", reward="print("),
        mail_bundle("placeholder", after="OTHER = '__CUA_GYM_NONSENSE_URL__'"),
        mail_bundle("schema", config="python3 x.py"),
        mail_bundle("lost", evaluator={"url": "./grade.py"}),
        mail_bundle("time", now="yesterday"),
        bundle("lacking", key="ASANA"),
    )
    verdict = cuakit_json("verify", "--dataset", tmp_path, status=1)
    assert [fault.split(":")[0] for fault in verdict["faults"]] == [
        "lost/task.json",
        "placeholder/initial_setup.py",
        "schema/task.json",
        "syntax/reward.py",
        "time/task.json",
    ]
    assert list(verdict["unsupported"]) == ["lacking"]
    refusal = run(
        "run", "--agent", "idle", "--dataset", tmp_path, "--task-filter", "[gp]*", cwd=tmp_path, status=2
    ).stderr
    assert "__CUA_GYM_NONSENSE_URL__ is unresolved: set CUA_GYM_NONSENSE_URL" in refusal
    assert not (tmp_path / "runs").exists()


def test_files_saved_on_windows_read_like_clean_ones(copy, tmp_path):
    def windows(data):
        return b"\xef\xbb\xbf\r\n" + data.replace(b"\n", b"\r\n\r\n")

    edit(copy / ROWS, windows)
    edit(write(tmp_path / "bare", mail_bundle("t")) / "t/task.json", windows)
    assert cuakit.tasks(copy) == cuakit.tasks()
    for folder in (copy, tmp_path / "bare"):
        run("verify", "--dataset", folder)


def test_archives_past_a_limit_or_with_links_are_refused(tmp_path, monkeypatch):
    plain = io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w") as tar:
        link = tarfile.TarInfo("t/reward.py")
        link.type, link.linkname = tarfile.SYMTYPE, "../../canary"
        tar.addfile(link)
    (tmp_path / "link.tar.zst").write_bytes(zstandard.compress(plain.getvalue()))
    with pytest.raises(cuakit.InputError, match="is a link"):
        archive.Archive(tmp_path / "link.tar.zst")
    monkeypatch.setattr(archive, "MAX_UNPACKED", 2**20)
    (tmp_path / "bomb.tar.zst").write_bytes(zstandard.compress(bytes(2**22)))
    with pytest.raises(cuakit.InputError, match="more than the limit"):
        archive.Archive(tmp_path / "bomb.tar.zst")


@given(
    st.lists(st.dictionaries(st.text(), st.text())),
    st.sampled_from(["\n", "\r\n", "\n \n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_rows_survive_any_way_of_saving_them(rows, ending, encoding):
    data = ending.join(json.dumps(row, ensure_ascii=False) for row in rows).encode(encoding)
    assert [row for _, row in parse_lines(data, "rows")] == rows


@given(st.lists(st.binary().filter(lambda part: b"\0" not in part), min_size=2, max_size=4))
def test_materializing_changes_no_other_byte(parts):
    done = endpoints.materialize("t", "f", b" __CUA_GYM_GMAIL_URL__".join(parts), {"GMAIL": "http://h:1"})
    assert done == b" http://h:1".join(parts)
