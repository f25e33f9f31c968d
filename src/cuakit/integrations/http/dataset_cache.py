"""The datasets that resets have named, kept open so that a large archive is read once."""

from __future__ import annotations

import threading
from pathlib import Path

from cuakit.compile.loading import open_dataset
from cuakit.dataset.datasets import Dataset, Published

_KEPT = 4


def _stamp(dataset: Dataset) -> object:
    if dataset.revision or dataset.root is None:
        return dataset.revision
    root: Path = dataset.root
    paths = (
        *root.glob("*.json"),
        *root.glob("data/**/*"),
        *root.glob("artifacts/**/*"),
        *root.glob("*.tar*"),
    )
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.exists()}


class DatasetCache:
    def __init__(self) -> None:
        self._open: dict[tuple[str, str | None], tuple[Dataset, object]] = {}
        self._lock = threading.Lock()

    def open(self, name: str, config: str | None) -> Dataset:
        """Return a dataset. Bundles and sources are read afresh, as their authors edit them between episodes."""
        with self._lock:
            dataset, stamp = self._open.pop((name, config), (None, None))
            if dataset is None or stamp != _stamp(dataset):
                dataset = open_dataset(name, config)
            if isinstance(dataset, Published):
                self._open[name, config] = dataset, _stamp(dataset)
                self._open = dict(list(self._open.items())[-_KEPT:])
            return dataset
