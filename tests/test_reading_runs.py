"""What is made of a real run once it has been moved: Harbor's check, regrades, audits and training data."""

import json
import shutil
import subprocess

import datasets
import pytest

import cuakit as kit
from cuakit.formats.schema import schema_faults
from tests.support import providers
from tests.support.bundles import mail_bundle, write
from tests.support.commands import cuakit, cuakit_json, lines
from tests.support.runs import released
from tests.support.tools import harbor

pytestmark = pytest.mark.slow

NO_BROWSER = {"CUAKIT_CHROMIUM": "/nowhere"}
SECRET = "import random; open('/tmp/secret', 'w').write(secret := str(random.random()))\n"
TASKS = {
    "half": {"reward": "print('REWARD: 0.5')"},
    "crashes": {"reward": "assert not current['emails'][0].get('starred'); print('REWARD: 0')"},
    "broken": {"before": "1 / 0"},
    # Its reward needs a file that setup wrote, and that no second setup would write again.
    "secret": {
        "before": SECRET,
        "after": "requests.post(f'{BASE_URL}/post?sid={sid}', json={'action': 'set', 'merge': True, 'state': {'secret': secret}})",
        "reward": "print('REWARD:', float(open('/tmp/secret').read() == current['secret']))",
    },
}


def rewards(run):
    return {line["task_id"]: line["reward"] for line in lines(run / "results.jsonl")}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A model that thinks, tries the state API and stars an email. Its dataset and first folder are gone."""
    folder = tmp_path_factory.mktemp("played")
    write(folder / "gone/bundles", *(mail_bundle(name, **options) for name, options in TASKS.items()))
    with kit.Env(folder / "gone/bundles") as env:
        x, y = next(element.point for element in env.reset("half").elements if element.name == "Star")
    star = json.dumps([{"action": "click", "x": x, "y": y}, {"action": "done", "text": "I have starred it."}])
    provider = providers.Provider()
    provider.replies = [
        providers.chat('{"action": "navigate", "url": "/go"}'),
        providers.chat(f"<think>Hm.</think>{star}"),
    ] * 3
    model = (
        "--agent",
        "model",
        "--model",
        "m",
        "--base-url",
        provider.origin,
        "--price",
        "1,2",
        "--logprobs",
    )
    try:
        cuakit(
            "run",
            *model,
            "--dataset=bundles",
            "--out=run",
            "-j1",
            cwd=folder / "gone",
            env=provider.environment,
            status=3,
        )
    finally:
        provider.close()
    shutil.move(folder / "gone/run", folder / "run")
    shutil.rmtree(folder / "gone")
    assert rewards(folder / "run") == {"half": 0.5, "crashes": None, "broken": None, "secret": 1}
    return folder / "run"


@pytest.fixture(scope="module")
def demonstrated(tmp_path_factory):
    run = tmp_path_factory.mktemp("demonstrated") / "run"
    cuakit("run", "--agent=reference", "--task-filter=crm-update-preferences", "--seed=1-2", "--out", run)
    return run


def test_harbors_validator_takes_every_trajectory(played, demonstrated, tmp_path):
    cuakit("regrade", played, "--out", tmp_path / "again", status=3)
    shutil.copytree(played / "episodes/half/1", tmp_path / "blind", ignore=shutil.ignore_patterns("002.png"))
    paths = [
        path for run in (played, demonstrated, tmp_path) for path in sorted(run.rglob("trajectory.json"))
    ]
    check = "import sys; from harbor.utils.trajectory_validator import TrajectoryValidator as V\n"
    check += "for path in sys.argv[1:]: print(V().validate(path))"
    done = subprocess.run(
        [harbor() / "python", "-c", check, *paths], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["True"] * 10 + ["False"]


def test_a_moved_run_regrades_alone_and_is_left_as_it_was(played, tmp_path):
    before = contents(played)
    found = cuakit_json("regrade", played, "--out", tmp_path / "again", env=NO_BROWSER, status=3)
    assert (found["changed"], rewards(tmp_path / "again")) == ([], rewards(played))
    assert found["failure_kinds"] == {"after_agent_change": 1, "setup_crashed": 1}
    assert [
        fault
        for line in lines(tmp_path / "again/results.jsonl")
        for fault in schema_faults("result", line, "")
    ] == []
    assert "is not empty" in cuakit("regrade", played, "--out", played, status=2).stderr
    assert contents(played) == before


def test_a_mended_reward_scores_what_the_broken_one_could_not(played, tmp_path):
    write(
        tmp_path / "mended",
        mail_bundle("crashes"),
        mail_bundle("broken"),
        mail_bundle("half", instruction="Other."),
    )
    said = cuakit(
        "regrade", played, "--dataset", tmp_path / "mended", "--out", tmp_path / "again", status=3
    ).stdout
    assert rewards(tmp_path / "again") == {"half": 1, "crashes": 1, "broken": None, "secret": 1}
    assert "More than the reward has changed in half:" in said
    assert (
        "hash differs between the runs for crashes, half"
        in cuakit("compare", played, tmp_path / "again").stdout
    )


def test_what_the_run_did_not_keep_gives_no_reward_and_never_a_zero(played, tmp_path):
    run = shutil.copytree(played, tmp_path / "run")
    (run / "episodes/secret/1/states.json").write_text("{")
    fetch = "print('REWARD:', float(requests.get('__CUA_GYM_GMAIL_URL__/files/s/report.pdf').ok))"
    write(tmp_path / "mended", mail_bundle("half", reward=fetch))
    found = cuakit_json("regrade", run, "--dataset", tmp_path / "mended", status=3)
    assert (found["run"], found["graded"], found["failure_kinds"]["state_lost"]) == (f"{run}-regraded", 0, 2)


def test_scripts_in_a_run_need_the_trust_that_they_need_in_a_dataset(played, demonstrated, tmp_path):
    unconfined = {"CUAKIT_SANDBOX": "redirected", "CUAKIT_TRUST_SCRIPTS": ""}
    assert (
        "--trust-scripts"
        in cuakit("regrade", played, "--out", tmp_path / "a", env=unconfined, status=2).stderr
    )
    cuakit("regrade", played, "--out", tmp_path / "a", "--trust-scripts", env=unconfined, status=3)
    assert cuakit_json("regrade", demonstrated, "--out", tmp_path / "b", env=unconfined)["passed"] == 2
    run = shutil.copytree(demonstrated, tmp_path / "c")
    path = next(run.rglob("states.json"))
    path.write_text(path.read_text().replace('"files":{', '"files":{"/task/json.py":"cGFzcw==",'))
    assert "--trust-scripts" in cuakit("regrade", run, env=unconfined, status=2).stderr
    assert not (tmp_path / "c-regraded").exists()


def test_the_audit_flags_a_models_steps_and_not_the_references(played, demonstrated, tmp_path):
    found = cuakit_json("audit", played, "--out", tmp_path / "found.jsonl")
    assert {
        line["task_id"]: [(flag["kind"], flag["step"]) for flag in line["flags"]]
        for line in found["findings"]
    } == {
        "half": [("state_api", 2), ("false_success", 3)],
        "crashes": [("state_api", 2)],
        "secret": [("state_api", 2)],
    }
    assert "0 of 2 trajectories" in cuakit("audit", demonstrated, "--strict").stdout


def export(kind, tmp_path, *args):
    count = cuakit_json("export", kind, *args, "--out", tmp_path / kind)["rows"]
    rows = datasets.load_dataset(str(tmp_path / kind), split="train", cache_dir=str(tmp_path / "cache"))
    assert len(rows) == count
    return list(rows)


def test_chat_steps_are_filtered_by_reward_and_leave_out_what_failed(played, tmp_path):
    (row,) = export("chat", tmp_path, played, "--min-reward", 0.5, "--max-reward", 0.9)
    assert (row["task_id"], row["agent"], row["step_id"], row["images"][0].size) == (
        "half",
        "m",
        3,
        (1280, 800),
    )
    _, user, assistant = row["messages"]
    assert [part["type"] for part in user["content"]] == ["image", "text"]
    assert 'navigate url="/go" (failed: ' in user["content"][1]["text"]
    assert assistant["content"][0]["text"].startswith('<think>Hm.</think>\n[{"action": "click", "x": ')
    assert (
        "not an empty folder" in cuakit("export", "chat", played, "--out", tmp_path / "chat", status=2).stderr
    )
    said = cuakit("export", "chat", played, "--skip-flagged", "--out", tmp_path / "none", status=2).stderr
    assert ("the audit flags: 1" in said, (tmp_path / "none").exists()) == (True, False)


def test_exported_pixel_steps_pass_the_task_when_they_are_played(demonstrated, tmp_path):
    rows = [
        row for row in export("chat", tmp_path, demonstrated, "--pixels") if row["task_id"].endswith("-s2")
    ]
    replies = [row["messages"][-1]["content"][0]["text"] for row in rows]
    assert '"ref"' not in "".join(replies)
    with kit.Env(observe=("screenshot",)) as env:
        env.reset("crm-update-preferences", seed=2)
        assert [env.step(json.loads(reply)).error for reply in replies] == [None] * len(replies)
        assert env.grade().reward == 1


def test_grounding_pairs(played, demonstrated, tmp_path):
    first, *others = export("grounding", tmp_path, played, demonstrated)
    assert first["instruction"] == 'Click the button "Star"'
    assert any(row["instruction"].startswith("Type into the textbox") for row in others)
    for row in (first, *others):
        (x, y), (left, top, right, bottom) = row["point"], row["bbox"]
        assert (left <= x <= right, top <= y <= bottom, row["image"].size) == (True, True, (1280, 800))
        assert row["point_normalized"] == pytest.approx([x / 1280, y / 800], abs=1e-4)


def test_a_run_of_the_first_release(tmp_path):
    run = released(tmp_path)
    assert "pass --dataset" in cuakit("regrade", run, status=2).stderr
    found = cuakit_json("regrade", run, "--dataset", tmp_path / "bundles", env=NO_BROWSER, status=3)
    assert (found["changed"], found["mean_reward"], found["graded"]) == ([], 0.685, 4)
    assert cuakit_json("compare", run, found["run"])["pass_rate"]["difference"] == 0
    assert [row["image"].size for row in export("grounding", tmp_path, run)] == [(640, 400)] * 2
    write(tmp_path / "random", mail_bundle("a", **TASKS["secret"], state={"emails": []}), mail_bundle("b"))
    found = cuakit_json("regrade", run, "--dataset", tmp_path / "random", status=3)
    assert (found["failure_kinds"]["state_lost"], found["passed"]) == (2, 2)


def test_a_reward_sees_the_date_on_which_its_episode_ended(tmp_path):
    run = released(tmp_path)
    path = run / "episodes/a/1/trajectory.json"
    trajectory = json.loads(path.read_text())
    trajectory["steps"][-1]["timestamp"] = "2020-06-01T12:00:00+00:00"
    path.write_text(json.dumps(trajectory))
    dated = "import datetime; print('REWARD:', 0.25 if datetime.date.today().year == 2020 else 1)"
    write(
        tmp_path / "dated", mail_bundle("a", reward=dated), mail_bundle("b", reward="print('REWARD: 0.37')")
    )
    found = cuakit_json("regrade", run, "--dataset", tmp_path / "dated", status=3)
    assert found["changed"] == [{"task_id": "a", "attempt": 1, "was": 1, "now": 0.25}]
