"""The files of a dataset, made one way: bundles, then receipts, then rows, then provenance."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cuakit._version import __version__
from cuakit.apps import catalog
from cuakit.authoring import pages
from cuakit.authoring.bundles import Built, start_template
from cuakit.authoring.known_issues import known_issues
from cuakit.authoring.receipts import Receipt, summarize
from cuakit.dataset import endpoints, provenance
from cuakit.dataset.archive import Archive, pack
from cuakit.dataset.datasets import REFERENCE_FILE, REFERENCES, SPLITS
from cuakit.dataset.text import dump, dump_lines, parse_lines, read_file, sha256
from cuakit.errors import InputError

TASKS = "artifacts/tasks.tar.zst"
APPS = "artifacts/apps.tar.gz"
LOCK = "environment/lock.json"
RECEIPTS = "validation/receipts.jsonl"
LOCK_VERSION = 1
_PROOF_COLUMNS = ("proven", "renders", "idle_reward", "reference_reward", "pixel_reward", "clock_independent")


def current_receipts(root: Path, built: Sequence[Built]) -> dict[str, Receipt]:
    """The stored receipts that still speak of these bundles, references and apps."""
    path = root / RECEIPTS
    stored = (
        {r.get("task_id"): r for _, r in parse_lines(read_file(path), str(path))} if path.exists() else {}
    )

    def holds(receipt: Receipt, task: Built) -> bool:
        proved = (
            receipt["bundle_sha256"],
            receipt["reference_sha256"],
            [app.get("sha256") for app in receipt["apps"]],
        )
        return proved == (task.bundle.sha256, sha256(task.reference), [catalog.code_hash(task.app)])

    return {
        t.bundle.id: stored[t.bundle.id]
        for t in built
        if t.bundle.id in stored and holds(stored[t.bundle.id], t)
    }


def _row(built: Built, receipt: Receipt) -> dict[str, Any]:
    name, key = built.bundle.id, catalog.site_key(built.app)
    return {
        "id": name,
        "instruction": built.task.instruction,
        "app_type": catalog.UPSTREAM[built.app],
        "archive_path": TASKS,
        "archive_member": name,
        "task_json_member": f"{name}/task.json",
        "reward_member": f"{name}/reward.py",
        "setup_file_members": [f"{name}/initial_setup.py"],
        "initial_url_template": endpoints.placeholder(key) + start_template(built.task.start),
        "url_variable": endpoints.variable(key),
        "app": built.app,
        "template_id": built.template_id,
        "seed": built.seed,
        "difficulty": built.task.difficulty,
        "reference_length": len(built.task.reference),
        **{column: receipt.get(column) for column in _PROOF_COLUMNS},
        "near_miss_rewards": receipt.get("near_miss_rewards", []),
    }


def _lock(apps: Sequence[str]) -> dict[str, Any]:
    variables = {name: endpoints.variable(catalog.site_key(name)) for name in apps}
    return {
        "schema_version": LOCK_VERSION,
        "kit_version": __version__,
        "apps": {name: {"sha256": catalog.code_hash(name), "url_variable": variables[name]} for name in apps},
        "app_mapping": {catalog.UPSTREAM[name]: name for name in apps},
        "url_variables": {
            f"__{variable}__": {
                "env": variable,
                "kind": "url",
                "default": f"http://127.0.0.1:{catalog.default_port(name)}",
            }
            for name, variable in variables.items()
        },
    }


@dataclass(frozen=True)
class Publication:
    root: Path
    files: dict[str, bytes]

    def stale(self) -> list[str]:
        paths = {name: self.root / name for name in self.files}
        changed = [
            name for name, path in paths.items() if not path.exists() or path.read_bytes() != self.files[name]
        ]
        return changed + self._leftovers()

    def _leftovers(self) -> list[str]:
        paths = (
            *self.root.glob("data/*.jsonl"),
            *self.root.glob(RECEIPTS),
            *self.root.glob("validation/summary.json"),
        )
        return [name for path in paths if (name := path.relative_to(self.root).as_posix()) not in self.files]

    def write(self) -> list[str]:
        stale = self.stale()
        for name in stale:
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(self.files[name]) if name in self.files else path.unlink()
        return stale


def _archive(path: Path, members: Mapping[str, bytes], hashes: Mapping[str, str]) -> bytes:
    """Compressors differ between machines, so an archive that has the right members is kept as it is."""
    with contextlib.suppress(InputError):
        if Archive(path).hashes() == hashes:
            return path.read_bytes()
    return pack(members, path.suffix)


def publish(root: Path, built: Sequence[Built], receipts: Mapping[str, Receipt]) -> Publication:
    if any(root.glob("data/*.jsonl")) and not (root / LOCK).exists() and not (root / "tasks").is_dir():
        raise InputError(f"{root}: holds rows that `cuakit build` did not write; use another --out")
    apps = sorted({task.app for task in built})
    archives = {
        TASKS: {f"{t.bundle.id}/{name}": data for t in built for name, data in t.bundle.files.items()},
        REFERENCES: {f"{t.bundle.id}/{REFERENCE_FILE}": t.reference for t in built},
        APPS: {member: path.read_bytes() for app in apps for member, path in catalog.code_files(app).items()},
    }
    hashes = {name: {m: sha256(members[m]) for m in sorted(members)} for name, members in archives.items()}
    files = {name: _archive(root / name, members, hashes[name]) for name, members in archives.items()}
    files[LOCK] = dump(_lock(apps))

    proofs = [receipts[task.bundle.id] for task in built if task.bundle.id in receipts]
    if proofs:
        files |= {RECEIPTS: dump_lines(proofs), "validation/summary.json": dump(summarize(proofs))}
    splits = sorted(
        {task.task.split for task in built}, key=lambda split: ((*SPLITS, split).index(split), split)
    )
    for split in splits:
        rows = (_row(task, receipts.get(task.bundle.id, {})) for task in built if task.task.split == split)
        files[f"data/{split}.jsonl"] = dump_lines(rows)

    document = {
        "format": provenance.FORMAT,
        "schema_version": provenance.VERSION,
        "version": __version__,
        "origin": "Generated by `cuakit build` from task sources, which its dataset card credits.",
        "tasks": len(built),
        "files": {name: sha256(files[name]) for name in sorted(files)},
        "members": hashes,
    }
    files["provenance.json"] = dump(document)
    files[".gitattributes"] = pages.existing(root / ".gitattributes", "* -text\n").encode()
    files["README.md"] = pages.card(root / "README.md", splits).encode()
    files["KNOWN_ISSUES.md"] = known_issues(root / "KNOWN_ISSUES.md", proofs, len(built)).encode()
    return Publication(root, files)
