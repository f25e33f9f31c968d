"""`verify`: every fault of a dataset, and whether the apps being served are the ones it was proven on."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from cuakit.apps import registry
from cuakit.apps.support import unsupported
from cuakit.core.errors import InputError
from cuakit.core.text import parse_lines, read_file, sha256
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import Dataset, Published, Task, in_config
from cuakit.dataset.foreign_hashes import Coverage
from cuakit.formats.dataset import LOCK, LockedApp
from cuakit.formats.receipt import RECEIPT
from cuakit.formats.schema import schema_faults
from cuakit.publish.build import APPS, LOCK_FILE, RECEIPTS


@dataclass(frozen=True)
class Verdict:
    tasks: int
    hashes_checked: bool
    faults: list[str]
    unsupported: dict[str, str]
    coverage: Coverage | None = None  # of hashes in someone else's layout
    notes: list[str] = field(default_factory=list)  # worth knowing, and no fault


def _locked_apps(dataset: Published) -> dict[str, LockedApp]:
    lock = LOCK.load(dataset.root / LOCK_FILE)
    return lock["apps"] | lock.get("programs", {})


def _app_notes(dataset: Published) -> Iterator[str]:
    locked = _locked_apps(dataset).items()
    if other := [
        name for name, entry in locked if (app := registry.find(name)) and entry["sha256"] != app.sha256
    ]:
        yield (
            f"It was built and proven on other code of {', '.join(other)} than this kit serves. Its tasks still run; "
            "`cuakit validate` proves them on this code."
        )


def _app_faults(dataset: Published) -> Iterator[str]:
    """Check the apps' code. Only the built-in dataset must match it, as the two are released together."""
    lock_path = dataset.root / LOCK_FILE
    advice = "install the kit that the dataset was built with, or run `cuakit build`"
    published = dataset.archive(APPS).hashes()
    for name, entry in _locked_apps(dataset).items():
        if not (app := registry.find(name)):
            yield f"{lock_path}: this kit has no app {name}; {advice}"
        if not app or not dataset.trusted:
            continue
        files = app.code_files()
        changed = [
            member for member, path in files.items() if published.get(member) != sha256(path.read_bytes())
        ]
        for member in changed:
            yield f"{files[member]}: the app code being served differs from {APPS}; {advice}"
        if not changed and entry["sha256"] != app.sha256:
            yield f"{lock_path}: the code of {name} being served does not match its hash; {advice}"


def _receipt_faults(dataset: Published) -> Iterator[str]:
    path = dataset.root / in_config(RECEIPTS, dataset.config)
    for where, receipt in parse_lines(read_file(path), str(path)) if path.exists() else ():
        try:
            yield from schema_faults("receipt", RECEIPT.read(receipt, where), where)
        except InputError as error:
            yield str(error)


def verify(dataset: Dataset, tasks: Sequence[Task], deployments: Mapping[str, str]) -> Verdict:
    faults, reasons, notes = list(dataset.hash_faults or ()), {}, list[str]()
    if (
        isinstance(dataset, Published)
        and dataset.hash_faults == []
        and not dataset.coverage
        and (dataset.root / APPS).exists()
    ):
        faults += [*_app_faults(dataset), *_receipt_faults(dataset)]
        notes += [] if dataset.trusted else _app_notes(dataset)
    for task in tasks:
        if found := dataset.task_faults(task):
            faults += found
            continue
        bundle = dataset.unchecked_bundle(task)
        if not bundle.needs_desktop:
            faults += [*row_faults(task, bundle), *syntax_faults(bundle)]
        try:
            if fault := unsupported(bundle, deployments):
                reasons[task.id] = fault.message
        except InputError as error:
            faults.append(str(error))
    hashes_checked = bool(dataset.coverage.verified) if dataset.coverage else dataset.hash_faults is not None
    return Verdict(len(tasks), hashes_checked, list(dict.fromkeys(faults)), reasons, dataset.coverage, notes)


def syntax_faults(bundle: Bundle) -> Iterator[str]:
    for name, data in bundle.files.items():
        if name.endswith(".py"):
            try:
                with warnings.catch_warnings(action="ignore"):
                    compile(data, name, "exec", dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                yield f"{bundle.id}/{name}: has a syntax error: {error}"


def row_faults(task: Task, bundle: Bundle) -> Iterator[str]:
    if str(bundle.spec.get("instruction")).strip() != task.instruction.strip():
        spec = f"{task.id}/{bundle.spec_file}"
        yield f"{task.where}: its instruction differs from that in {spec}; build the dataset again"
