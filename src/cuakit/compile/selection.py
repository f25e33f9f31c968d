"""Choosing the tasks that a command works on."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cuakit.apps.support import deployment_for
from cuakit.compile.loading import open_dataset
from cuakit.core.errors import InputError
from cuakit.core.options import option
from cuakit.dataset import endpoints
from cuakit.dataset.datasets import Dataset, Task
from cuakit.formats.receipt import RECEIPT, Receipt


@dataclass(frozen=True, kw_only=True)
class Selection:
    """The options that choose tasks."""

    dataset: Annotated[
        str | None,
        option(
            "a dataset folder, a folder of bundles, a `tasks` folder, or a Hub id[@revision] (default: built in)"
        ),
    ] = None
    config: Annotated[str | None, option("one of the dataset's configs, such as erp", "NAME")] = None
    split: Annotated[str | None, option("only this split")] = None
    task_filter: Annotated[Sequence[str], option("only ids that match; may be repeated", "GLOB")] = ()
    skip_broken: Annotated[
        Path | None, option("leave out the tasks that `validate` found broken", "RECEIPTS")
    ] = None
    env_file: Annotated[
        Path | None, option("read variables, such as CUA_GYM_<APP>_URL, from this file", "FILE")
    ] = None

    def open(self, notify: Callable[[str], None] = lambda line: None) -> tuple[Dataset, list[Task]]:
        """Return the dataset and the chosen tasks. The caller has already applied `env_file`."""
        dataset = open_dataset(self.dataset, self.config)
        tasks = dataset.select(self.split, self.task_filter)
        if self.skip_broken:
            broken = broken_tasks(self.skip_broken, dataset, tasks, endpoints.deployments(os.environ))
            notify(f"Skipping {len(broken)} of {len(tasks)} tasks that {self.skip_broken} marks as broken.")
            if not (tasks := [task for task in tasks if task.id not in broken]):
                raise InputError("every task is marked as broken: choose others, or leave out --skip-broken")
        return dataset, tasks


def broken_tasks(
    path: Path, dataset: Dataset, tasks: Sequence[Task], deployments: Mapping[str, str]
) -> set[str]:
    """Return the tasks with a problem in a receipt for the same bundle on the same kind of app."""
    path = path / "receipts.jsonl" if path.is_dir() else path
    troubled = {receipt["task_id"]: receipt for receipt in RECEIPT.load_lines(path) if receipt["problems"]}

    def holds(receipt: Receipt, task: Task) -> bool:
        bundle = dataset.bundle(task)
        deployed = any(deployment_for(key, deployments) for key in bundle.app_keys)
        was_deployed = any(app.get("served_by") == "deployment" for app in receipt["apps"])
        return (receipt["bundle_sha256"], was_deployed) == (bundle.sha256, deployed)

    return {task.id for task in tasks if task.id in troubled and holds(troubled[task.id], task)}
