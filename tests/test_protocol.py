"""The protocol for training and testing: the canary, seen and unseen apps, and warnings on exports."""

import pytest

import cuakit
from cuakit.compile.sources import all_sources
from cuakit.core.protocol import CANARY
from cuakit.dataset.datasets import builtin_root
from cuakit.store.stats import RunStats
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines
from tests.support.runs import result


@pytest.mark.parametrize("config", ["default", "workplace", "hard", "erp"])
def test_every_published_row_has_the_canary(config):
    assert {task.row["canary"] for task in cuakit.tasks(config=config)} == {CANARY}


def test_every_published_source_and_the_dataset_card_have_the_canary():
    paths = [builtin_root() / "README.md", *(source.path for source in all_sources(builtin_root() / "tasks"))]
    assert [path.name for path in paths if CANARY not in path.read_text()] == []


def test_a_users_own_task_has_no_canary(tmp_path):
    run("new-task", "mine", "--out", tmp_path)
    run("build", tmp_path)
    assert CANARY not in (tmp_path / "tasks/mail/mine.py").read_text()
    assert all("canary" not in row for path in tmp_path.glob("data/*.jsonl") for row in lines(path))


def test_scores_on_seen_and_unseen_apps_are_given_apart():
    def on(task_id, reward, *apps):
        return result(task_id, reward, apps=[{"name": app, "served_by": "builtin"} for app in apps])

    results = [on("a", 1, "mail"), on("b", 0, "grocery"), on("c", 1, "mail", "payments"), on("d", 1, "erp")]
    groups = RunStats(results).overall()["exposure"]
    assert {name: (group["passed"], group["graded"]) for name, group in groups.items()} == {
        "seen apps": (1, 1),
        "unseen apps": (1, 2),
    }


@pytest.mark.slow
def test_exports_warn_of_test_episodes_and_held_out_apps(tmp_path):
    run(
        "run",
        "--agent",
        "reference",
        "--task-filter",
        "mail-new-label",
        "--seed",
        "0-1",
        "--out",
        tmp_path / "a",
    )
    run("generate", "--app", "pinboard", "--level", 1, "--count", 1, "--out", tmp_path / "data")
    run("run", "--agent", "reference", "--dataset", tmp_path / "data", "--out", tmp_path / "b")
    said = run("export", "chat", tmp_path / "a", tmp_path / "b", "--out", tmp_path / "steps").stderr
    assert "2 of 3 episodes are of published tasks" in said
    assert "1 of 3 episodes are on apps that are held out" in said
    assert CANARY in (tmp_path / "steps/README.md").read_text()
    assert (
        cuakit_json("export", "grounding", tmp_path / "a", "--out", tmp_path / "points")["test_episodes"] == 2
    )
    assert "unseen apps" in run("runs", "info", tmp_path / "b").stdout
