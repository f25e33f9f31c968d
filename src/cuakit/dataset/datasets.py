"""A dataset's tasks, whether they are published rows and archives, bare bundles or held in memory."""

from __future__ import annotations

import difflib
import fnmatch
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cuakit.dataset.bundle import Bundle
from cuakit.dataset.schema import schema_faults
from cuakit.dataset.text import parse_lines, parse_object, read_file
from cuakit.errors import InputError

if TYPE_CHECKING:
    from cuakit.dataset.archive import Archive

SPLITS = ("navigation_view_settings", "search_workflows", "record_form_create")
REFERENCES = "artifacts/references.tar.zst"
REFERENCE_FILE = "reference.json"
DEFAULT_CONFIG = "default"
_PACKAGE = Path(__file__).parent.parent


def builtin_root() -> Path:
    """The wheel carries the dataset; in a checkout it is the repository itself."""
    return _PACKAGE / "_dataset" if (_PACKAGE / "_dataset").is_dir() else _PACKAGE.parent.parent


def in_config(path: str, config: str | None) -> str:
    """Where a config keeps its own `data/…`, `artifacts/…` or `validation/…` file: in a folder of its name."""
    folder, _, name = path.partition("/")
    return path if config in (None, DEFAULT_CONFIG) else f"{folder}/{config}/{name}"


@dataclass(frozen=True)
class Task:
    id: str
    instruction: str
    split: str
    app_type: str
    row: dict[str, Any] = field(repr=False, hash=False)
    where: str = field(repr=False, compare=False)

    @classmethod
    def from_row(cls, row: dict[str, Any], split: str, where: str) -> Task:
        task_id, instruction, app_type = row.get("id"), row.get("instruction"), row.get("app_type")
        if not isinstance(task_id, str) or not re.fullmatch(r"\w[\w.+@ -]{0,199}", task_id):
            raise InputError(
                f"{where}: `id` must be a name of letters, digits, dots and dashes, not {task_id!r:.80}"
            )
        if not isinstance(instruction, str) or not instruction.strip():
            raise InputError(f"{where}: the task {task_id} has no `instruction` text")
        return cls(task_id, instruction, split, app_type if isinstance(app_type, str) else "", row, where)

    def to_dict(self) -> dict[str, Any]:
        return self.row | {"split": self.split}


def _nearest(name: str, known: Sequence[str]) -> str:
    close = difflib.get_close_matches(name, known, 1, 0.4) or [other for other in known if name in other]
    return f"did you mean {close[0]}?" if close else "`cuakit list` shows them all"


class Dataset(ABC):
    trusted = False  # whether its scripts are ours, or the user's own sources
    config: str | None = None  # None is the default one
    sources: Path | None = None  # where its tasks' sources lie, for variants

    def __init__(self, name: str, tasks: Iterable[Task]) -> None:
        self.name = name
        self._tasks: dict[str, Task] = {}
        self._passed: set[str] = set()
        for task in tasks:
            if (first := self._tasks.setdefault(task.id, task)) is not task:
                raise InputError(
                    f"{task.where}: duplicate id {task.id}, first seen in {first.where}; rename one"
                )
        if not self._tasks:
            raise InputError(f"{name}: holds no tasks")

    @abstractmethod
    def _files(self, task: Task) -> Mapping[str, bytes]: ...

    def reference(self, task: Task) -> bytes | None:
        return None

    @property
    def version(self) -> str | None:
        return None

    @cached_property
    def hash_faults(self) -> list[str] | None:
        """None if there are no hashes to check."""
        return None

    @property
    def tasks(self) -> list[Task]:
        return list(self._tasks.values())

    def task(self, task_id: str) -> Task:
        if task_id not in self._tasks:
            raise InputError(
                f"{self.name} has no task {task_id!r}: {_nearest(str(task_id), list(self._tasks))}"
            )
        return self._tasks[task_id]

    def select(self, split: str | None = None, patterns: Sequence[str] = ()) -> list[Task]:
        splits = list(dict.fromkeys(task.split for task in self.tasks))
        if split and split not in splits:
            raise InputError(f"{self.name} has no split {split!r}: use one of {', '.join(splits)}")
        tasks = [task for task in self.tasks if split in (None, "", task.split)]
        for pattern in patterns:
            if not any(fnmatch.fnmatchcase(task.id, pattern) for task in tasks):
                raise InputError(
                    f"no task matches {pattern!r}: {_nearest(pattern, [task.id for task in tasks])}"
                )
        return [
            task for task in tasks if not patterns or any(fnmatch.fnmatchcase(task.id, p) for p in patterns)
        ]

    def unchecked_bundle(self, task: Task) -> Bundle:
        return Bundle(task.id, self._files(task))

    def task_faults(self, task: Task) -> list[str]:
        try:
            return self.unchecked_bundle(task).faults()
        except InputError as error:
            return [str(error)]

    def bundle(self, task: Task) -> Bundle:
        """The task's files, once the dataset's hashes and the bundle's form have been checked."""
        if task.id not in self._passed:
            if faults := self.hash_faults or self.task_faults(task):
                more = f" (`cuakit verify` names {len(faults) - 1} more)" if faults[1:] else ""
                raise InputError(faults[0] + more)
            self._passed.add(task.id)
        return self.unchecked_bundle(task)


class Published(Dataset):
    """Rows in `data/`, and bundles in the archives that they name."""

    def __init__(self, root: Path, config: str | None = None) -> None:
        self.root, self.config = root, None if config == DEFAULT_CONFIG else config
        self.trusted = root.resolve() == builtin_root().resolve()
        self.sources = root / "tasks" if (root / "tasks").is_dir() else None
        self._archives: dict[str, Archive] = {}
        files = sorted(
            root.glob(in_config("data/*.jsonl", config)),
            key=lambda p: ((*SPLITS, p.stem).index(p.stem), p.name),
        )
        rows = ((path.stem, *row) for path in files for row in parse_lines(read_file(path), str(path)))
        name = "the built-in dataset" if self.trusted else str(root)
        super().__init__(name, (Task.from_row(row, split, where) for split, where, row in rows))

    def archive(self, name: str) -> Archive:
        from cuakit.dataset.archive import Archive, safe_name

        if name not in self._archives:
            self._archives[name] = Archive(self.root / safe_name(name, self.name))
        return self._archives[name]

    def _files(self, task: Task) -> Mapping[str, bytes]:
        row = task.row
        archive = self.archive(row["archive_path"])
        for member in (
            row.get("task_json_member"),
            row.get("reward_member"),
            *(row.get("setup_file_members") or ()),
        ):
            if member and member.removeprefix("./") not in archive:
                raise InputError(
                    f"{archive.path}: the member {member} is missing, though {task.where} names it"
                )
        return archive.folder(row["archive_member"].removeprefix("./").rstrip("/"))

    def task_faults(self, task: Task) -> list[str]:
        return schema_faults("row", task.row, task.where) or super().task_faults(task)

    def reference(self, task: Task) -> bytes | None:
        references = in_config(REFERENCES, self.config)
        if not (self.root / references).exists():
            return None
        return self.archive(references).folder(task.id).get(REFERENCE_FILE)

    @property
    def version(self) -> str | None:
        from cuakit.dataset.provenance import read_provenance

        provenance = read_provenance(self.root)
        return provenance.version if provenance else None

    @cached_property
    def hash_faults(self) -> list[str] | None:
        from cuakit.dataset.provenance import hash_faults, read_provenance

        provenance = read_provenance(self.root)
        if provenance is None and (self.trusted or (self.root / REFERENCES).exists()):
            return [
                f"{self.root / 'provenance.json'}: is missing or not ours; restore it, or run `cuakit build`"
            ]
        return hash_faults(self.root, provenance, self.archive) if provenance else None


def task_from_spec(spec: Mapping[str, Any], fallback_id: str, where: str) -> Task:
    row = {"id": spec.get("id") or fallback_id}
    row |= {key: spec.get(key) for key in ("instruction", "app_type", "difficulty")}
    split = spec.get("split")
    return Task.from_row(row, split if isinstance(split, str) else "default", where)


class BareBundles(Dataset):
    """A folder of `<id>/task.json`, or one such folder."""

    def __init__(self, root: Path) -> None:
        specs = [root / "task.json"] if (root / "task.json").exists() else sorted(root.glob("*/task.json"))
        tasks = (
            task_from_spec(parse_object(read_file(p), str(p)), p.resolve().parent.name, str(p)) for p in specs
        )
        super().__init__(str(root), tasks)

    def _files(self, task: Task) -> Mapping[str, bytes]:
        from cuakit.dataset.archive import MAX_MEMBER, is_clutter

        folder, files = Path(task.where).parent, {}
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if not path.resolve().is_relative_to(folder.resolve().parent):
                raise InputError(
                    f"{path}: is a link that would escape the dataset's folder; replace it with a copy"
                )
            if path.is_file() and not is_clutter(name):
                if path.stat().st_size > MAX_MEMBER:
                    raise InputError(f"{path}: is larger than the limit of {MAX_MEMBER // 2**20} MiB")
                files[name] = read_file(path)
        return files


class InMemory(Dataset):
    trusted = True

    def __init__(self, name: str, bundles: Sequence[Bundle], references: Mapping[str, bytes]) -> None:
        self._bundles, self._references = {bundle.id: bundle for bundle in bundles}, references
        super().__init__(name, (task_from_spec(bundle.spec, bundle.id, bundle.id) for bundle in bundles))

    def _files(self, task: Task) -> Mapping[str, bytes]:
        return self._bundles[task.id].files

    def reference(self, task: Task) -> bytes | None:
        return self._references.get(task.id)
