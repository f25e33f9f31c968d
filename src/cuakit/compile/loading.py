"""Opening whatever `--dataset` names."""

from __future__ import annotations

import os
from pathlib import Path

from cuakit.core.errors import InputError
from cuakit.dataset.bundle import SPEC_FILES
from cuakit.dataset.datasets import (
    DEFAULT_CONFIG,
    BareBundles,
    Dataset,
    Published,
    Task,
    builtin_root,
    specs_under,
)
from cuakit.dataset.hub import HubRevision, is_hub_id
from cuakit.dataset.rows import row_files

DatasetName = str | os.PathLike[str] | Dataset | None


class BadFile(InputError):
    """The folder is a dataset, and one of its files is wrong."""


def _has_rows(root: Path) -> bool:
    return any(map(row_files, (root / "data", *root.glob("data/*/"))))


def holds_sources(root: Path) -> bool:
    """Return whether opening a folder would run it as task sources. They run unconfined, so it must be named so."""
    return (
        root.is_dir() and "tasks" in root.resolve().parts[-2:] and not (_has_rows(root) or specs_under(root))
    )


def open_dataset(name: DatasetName = None, config: str | None = None) -> Dataset:
    if isinstance(name, Dataset):
        return name
    hub = HubRevision.open(str(name)) if is_hub_id(name) else None
    root = hub.root if hub else builtin_root() if name is None else Path(name).expanduser()
    if not root.is_dir() and not hub:
        raise InputError(
            f"{root}: is not a folder; give a dataset folder, a folder of <id>/task.json bundles, or a Hub id"
        )
    published = _has_rows(root)
    if hub and not published:
        hub.fetch_matching([f"*{name}" for name in SPEC_FILES])
    try:
        if published:
            return Published(root, config, hub)
        if specs_under(root):
            if config not in (None, DEFAULT_CONFIG):
                raise InputError(f"{name} is a folder of bundles, and has no configs: leave out --config")
            return BareBundles(root, hub)
    except InputError as error:
        raise BadFile(str(error)) from None
    if not hub and holds_sources(root) and any(root.rglob("*.py")):
        from cuakit.compile.sources import as_dataset, find_sources

        return as_dataset(str(root), [source.build() for source in find_sources(root, config)], root)
    raise InputError(
        f"{hub.repo if hub else root}: has no JSONL or Parquet rows in data/, and no <id>/task.json or "
        "<id>/config.json bundles; is it the right folder?"
    )


def tasks(
    dataset: DatasetName = None,
    *,
    config: str | None = None,
    split: str | None = None,
    task_filter: str | None = None,
) -> list[Task]:
    """The tasks of a dataset: by default, all of the built-in one's."""
    return open_dataset(dataset, config).select(split, [task_filter] if task_filter else [])
