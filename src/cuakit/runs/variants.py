"""Tasks as other seeds make them, kept on disk so that thousands of them take no more memory than a few."""

from __future__ import annotations

import os
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence

from cuakit.dataset.datasets import Dataset, Task, task_from_spec
from cuakit.loading import build_variant
from cuakit.runs.packing import pack, unpack

_Span = tuple[int, int]  # size and offset


class Variants(Dataset):
    trusted = True

    def __init__(self, dataset: Dataset, tasks: Sequence[Task], seeds: Sequence[int]) -> None:
        self._spool = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        self._spans: dict[str, tuple[_Span, _Span]] = {}
        self._version, self.config = dataset.version, dataset.config
        super().__init__(dataset.name, self._build(dataset, tasks, seeds))

    def _build(self, dataset: Dataset, tasks: Sequence[Task], seeds: Sequence[int]) -> Iterator[Task]:
        for seed in dict.fromkeys(seeds):
            for task in tasks:
                built = build_variant(dataset, task, seed)
                bundle = built.bundle
                self._spans[bundle.id] = self._keep(pack(bundle.files)), self._keep(built.reference)
                yield task_from_spec(bundle.spec, bundle.id, bundle.id)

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
