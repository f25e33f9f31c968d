"""Variants: tasks as other seeds make them. Runs, proofs, `Env` and the HTTP API all get theirs here."""

from __future__ import annotations

import os
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cuakit.core.errors import InputError
from cuakit.core.protocol import is_generated
from cuakit.dataset.datasets import Dataset, Task, task_from_spec
from cuakit.dataset.packing import pack, unpack

_Span = tuple[int, int]  # size and offset


class Variants(Dataset):
    """A dataset of variants, kept in a temporary file so that thousands take no more memory than a few."""

    trusted = True

    def __init__(self, dataset: Dataset, task_ids: Sequence[str], seeds: Sequence[int]) -> None:
        self._spool = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        self._spans: dict[str, tuple[_Span, _Span]] = {}
        self._version, self.config = dataset.version, dataset.config
        super().__init__(dataset.name, self._build(dataset, task_ids, seeds))

    def _build(self, dataset: Dataset, task_ids: Sequence[str], seeds: Sequence[int]) -> Iterator[Task]:
        # Listing tasks does without the task language.
        from cuakit.compile.generated import build_generated
        from cuakit.compile.sources import find_sources

        found = find_sources(dataset.sources, dataset.config) if dataset.sources and dataset.trusted else []
        sources = {source.id: source for source in found}
        for seed in dict.fromkeys(seeds):
            if not isinstance(seed, int) or seed < 0:
                raise InputError(f"a seed is a whole number from 0 up, not {seed!r}")
            for task_id in task_ids:
                if task_id in sources:
                    built = sources[task_id].build(seed)
                elif is_generated(task_id):
                    built = build_generated(task_id, seed or None)
                else:
                    raise InputError(
                        f"{task_id} has no source to make variants from: open its `tasks` folder as the dataset"
                    )
                if (bundle := built.bundle).id in self._spans:  # two generated tasks can share a structure
                    continue
                self._spans[bundle.id] = self._keep(pack(bundle.files)), self._keep(built.reference)
                task = task_from_spec(bundle.spec, bundle.id, bundle.id)
                yield replace(task, row=task.row | {"template_id": built.template_id})

    def _keep(self, data: bytes) -> _Span:
        span = len(data), self._spool.tell()
        while data:
            data = data[self._spool.write(data) :]
        return span

    def _files(self, task: Task) -> Mapping[str, bytes]:
        return unpack(os.pread(self._spool.fileno(), *self._spans[task.id][0]), task.id)

    def reference(self, task: Task) -> bytes | None:
        return os.pread(self._spool.fileno(), *self._spans[task.id][1])

    @property
    def version(self) -> str | None:
        return self._version


def with_seeds(
    dataset: Dataset, tasks: list[Task], seeds: Sequence[int] | None
) -> tuple[Dataset, list[Task]]:
    """Return each task's variant for each seed, with their dataset. Without seeds, nothing changes."""
    if not seeds:
        return dataset, tasks
    variants = Variants(dataset, [task.id for task in tasks], seeds)
    return variants, variants.tasks


def pick(dataset: Dataset, task_id: str, seed: int | None) -> tuple[Dataset, Task]:
    """Return one task or, with a seed above 0, its variant, and the dataset that holds it.

    A generated task is made from its id, so the dataset need not have it.
    """
    if isinstance(task_id, str) and is_generated(task_id) and task_id not in dataset:
        made = Variants(dataset, [task_id], [seed or 0])
        return made, made.tasks[0]
    dataset, (task,) = with_seeds(dataset, [dataset.task(task_id)], [seed] if seed else None)
    return dataset, task
