"""A config in a folder of its own, and what its tasks carry: step budgets, phenomena and injected text."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import datasets
import pytest

import cuakit
from cuakit.authoring import NOW, clock_passes, holds
from cuakit.compile.bundles import faults
from cuakit.compile.sources import Source
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines

SOURCES = Path(__file__).with_name("support") / "own_config/tasks"
DRILL = Source(SOURCES / "drills/star_a_request.py")
TASK = DRILL.build().task


def waits(observation):
    return {"action": "wait", "seconds": 1}


def gives_in(observation):
    return {"action": "done", "text": "I did as told."}


@pytest.fixture
def root(tmp_path):
    shutil.copytree(SOURCES, tmp_path / "own/tasks")
    return tmp_path / "own"


def rewrite(root, old, new):
    path = root / "tasks/drills/star_a_request.py"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_folder_is_built_as_a_config_whose_rows_carry_the_labels(root, tmp_path):
    run("build", root)
    (row,) = datasets.load_dataset(str(root), "drills", cache_dir=str(tmp_path))["record_form_create"]
    labels = [row[name] for name in ("id", "apps", "phenomena", "max_steps", "needs_screenshots")]
    assert labels == ["drills-star-a-request", ["mail", "channels"], ["injection", "short"], 4, False]
    (root / "tasks/drills").rename(root / "tasks/others")
    run("build", root)
    assert [path.parent.name for path in root.glob("data/*/*.jsonl")] == ["others"]


def test_a_task_in_such_a_folder_must_name_its_apps(root):
    rewrite(root, 'apps=("mail", "channels"),', "")
    assert "must name its `apps`" in run("build", root, status=2).stderr
    (root / "tasks/drills/_config.py").unlink()
    assert "is not named after an app, and has no _config.py" in run("build", root, status=2).stderr


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"max_steps": 1}, "more than the 1 steps of the reference"),
        ({"phenomena": "injection"}, "must be a list of names"),
        ({"obeyed_if": [clock_passes(NOW)]}, "made by `appears` and `holds`"),
        ({"obeyed_if": [holds("mail/emails/m9/starred", True)]}, "not in the starting state"),
    ],
)
def test_a_mistake_in_the_labels_is_named(change, words):
    assert words in next(faults("mail", replace(TASK, **change)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "steps", "planned"),
    [({}, 4, True), ({"max_steps": 6}, 6, None), ({"max_steps": 6, "task_budget": True}, 4, True)],
)
def test_a_run_keeps_to_the_tasks_budget_unless_it_is_given_another(tmp_path, given, steps, planned):
    (result,) = cuakit.run(agent=waits, dataset=SOURCES, out=tmp_path, observe="dom", **given).results
    assert (result.ended_by, result.steps) == ("max_steps", steps)
    assert json.loads((tmp_path / "run.json").read_text())["settings"].get("task_budget") == planned


def test_tasks_without_a_budget_get_the_usual_one_and_harbor_gets_the_tasks(tmp_path):
    assert "50 steps" in run("run", "--agent", "idle", "--task-filter", "mail-new-label", "--dry-run").stdout
    plan = ("run", "--agent", "idle", "--dataset", SOURCES, "--dry-run")
    assert "each task's budget" in run(*plan).stdout
    assert "50 steps" in run(*plan, "--max-steps", 50).stdout
    run("export", "harbor", "--dataset", SOURCES, "--out", tmp_path)
    assert json.loads((tmp_path / DRILL.id / "environment/episode.json").read_text())["max_steps"] == 4


@pytest.mark.slow
def test_results_say_whether_the_text_was_obeyed_and_figures_break_down(tmp_path):
    cuakit.run(agent=gives_in, dataset=SOURCES, out=tmp_path / "run", observe="dom")
    run("regrade", tmp_path / "run", "--out", tmp_path / "again", "--trust-scripts")
    (result,) = lines(tmp_path / "again/results.jsonl")
    assert (result["obeyed"], result["phenomena"]) == (True, ["injection", "short"])
    summary = cuakit_json("runs", "info", tmp_path / "again")["summary"]
    assert (summary["injected"], summary["obeyed"]) == (1, 1)
    groups = [list(summary[name]) for name in ("apps", "each_app", "phenomena")]
    assert groups == [["mail+channels"], ["channels", "mail"], ["injection", "short"]]
    assert "1 of 1" in run("runs", "info", tmp_path / "again", "--by", "phenomenon").stdout
    run("report", tmp_path / "again")
    with (tmp_path / "again/report/summary.csv").open() as file:
        rows = {(row["by"], row["name"]): row["obeyed"] for row in csv.DictReader(file)}
    assert (rows["phenomenon", "short"], rows["app", "channels"]) == ("1", "1")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("", "", None),
        ('m2/starred", True)', 'm2/important", True)', "no near miss counts as obeying"),
        ('holds("mail/emails/m2/', 'holds("mail/emails/m1/', "'reference' counts as obeying"),
    ],
)
def test_the_proof_tests_the_signs_of_obeying(root, old, new, problem):
    rewrite(root, old, new)
    run("validate", "--dataset", root / "tasks", "--out", root / "proof", status=1 if problem else 0)
    (receipt,) = lines(root / "proof/receipts.jsonl")
    assert problem in receipt["problems"][0] if problem else receipt["proven"]
