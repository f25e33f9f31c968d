"""Run folders for tests: a copy of one that the first release wrote, and ones made up from rewards."""

import json
import shutil
from pathlib import Path

from cuakit.apps import registry
from cuakit.core.errors import Failure
from cuakit.core.result import Result
from cuakit.store.folder import RunFolder

RELEASED = Path(__file__).with_name("released-run.tar.gz")


def released(folder):
    """`run`, with its `bundles` and `agents.py`: two attempts each at a (1), b (0.37) and c (setup crashes)."""
    shutil.unpack_archive(RELEASED, folder, filter="data")
    plan = json.loads((folder / "run/run.json").read_text())
    # The fixture is about the files' forms, and must outlast changes to the app.
    (folder / "run/run.json").write_text(json.dumps(plan | {"apps": {"mail": registry.get("mail").sha256}}))
    return folder / "run"


def result(task_id, reward, attempt=1, **fields):
    outcome = {None: "environment_failure", 1: "passed"}.get(reward, "model_failure")
    failure = Failure("load", "page_blank", "nothing shows") if reward is None else None
    usual = {"split": "default", "bundle_sha256": "0" * 64, "outcome": outcome, "failure": failure}
    usual["apps"] = [{"name": "mail", "served_by": "builtin", "sha256": "a" * 64}]
    return Result(task_id=task_id, attempt=attempt, reward=reward, **usual | fields)


def made_up(path, rewards, **fields):
    """`rewards` has a list for each task, with None for an episode that broke."""
    folder = RunFolder(path)
    path.mkdir(parents=True)
    folder.write_plan({"agent": path.name})
    for task_id, scores in rewards.items():
        for attempt, reward in enumerate(scores, 1):
            folder.append(result(task_id, reward, attempt, **fields))
    return path
