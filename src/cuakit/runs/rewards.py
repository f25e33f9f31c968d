"""Which reward regrades an episode, and whether it may run here."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from functools import cached_property

from cuakit.compile.loading import open_dataset
from cuakit.compile.trust import check_trust
from cuakit.compile.variants import pick
from cuakit.core.errors import InputError
from cuakit.core.result import Result
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import Dataset, InMemory
from cuakit.sandbox.tiers import choose_tier
from cuakit.store.folder import RunFolder


def _find(dataset: Dataset, task_id: str) -> Bundle | None:
    """A task, or the variant that its id names."""
    ids = {task.id for task in dataset.tasks}
    variant = re.fullmatch(r"(.+)-s([0-9]{1,9})", task_id)
    if task_id in ids:
        return dataset.bundle(dataset.task(task_id))
    if variant and variant[1] in ids and dataset.sources and dataset.trusted:
        made, task = pick(dataset, variant[1], int(variant[2]))
        return made.bundle(task)
    return None


class Rewards:
    """Finds an episode's reward: in the given dataset, else in the run, else in the built-in dataset."""

    def __init__(self, run: RunFolder, dataset: Dataset | None, trust_scripts: bool) -> None:
        self._run, self._dataset, self._trust_scripts = run, dataset, trust_scripts
        if dataset:
            check_trust(dataset, trust_scripts)

    @cached_property
    def _builtin(self) -> list[Dataset]:
        first = open_dataset()
        root = getattr(first, "root", None)
        configs = sorted(folder.name for folder in root.glob("data/*/")) if root else []
        return [first, *(open_dataset(None, config) for config in configs)]

    def _ours(self, result: Result) -> Bundle | None:
        found = (_find(dataset, result.task_id) for dataset in self._builtin)
        return next((bundle for bundle in found if bundle and bundle.sha256 == result.bundle_sha256), None)

    def given(self, result: Result) -> Bundle | None:
        return _find(self._dataset, result.task_id) if self._dataset else None

    def bundle(self, result: Result) -> Bundle:
        if given := self.given(result):
            return given
        bundle = self._run.bundle(result) or self._ours(result)
        if bundle is None:
            raise InputError(
                f"{self._run.path}: does not hold the task {result.task_id}; pass --dataset with its reward"
            )
        if faults := bundle.faults():
            raise InputError(faults[0])
        if choose_tier() != "confined" and not self._trust_scripts and not self._ours(result):
            self._needs_trust(bundle)
        return bundle

    def check_files(self, bundle: Bundle, files: Mapping[str, bytes]) -> None:
        """Require trust if the run folder puts a file where the reward could import it."""
        paths = [path for path, data in files.items() if data]
        if any(posixpath.dirname(path) != "/tmp" or path.endswith((".py", ".pyc", ".so")) for path in paths):
            self._needs_trust(bundle)

    def _needs_trust(self, bundle: Bundle) -> None:
        outside = InMemory(str(self._run.path), [bundle], {})
        outside.trusted = False
        check_trust(outside, self._trust_scripts)


def same_task(played: Bundle, given: Bundle) -> bool:
    """Whether they differ in no more than their rewards."""
    rest = [{name: data for name, data in b.files.items() if name != b.reward_file} for b in (played, given)]
    return rest[0] == rest[1]
