"""A snapshot for the Hub: a dataset with all of its configs, and the kit that runs it."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from cuakit.compile.loading import BadFile, open_dataset
from cuakit.core.errors import InputError
from cuakit.dataset import rows
from cuakit.dataset.datasets import builtin_root
from cuakit.publish.verify import verify
from cuakit.remote.image import files_under, package_files

_DATASET: tuple[str, ...] = (
    "README.md",
    "KNOWN_ISSUES.md",
    "provenance.json",
    "data",
    "artifacts",
    "environment/lock.json",
)
_IF_ANY = ("tasks", "validation")
_KIT: tuple[str, ...] = (
    "CONTRIBUTING.md",
    "biome.json",
    *("EXECUTION.md", "LICENSE", "pyproject.toml", ".dockerignore", ".gitattributes", ".gitignore"),
    *(
        "environment/Dockerfile",
        "environment/requirements.txt",
        "benchmarks",
        "docs",
        "examples",
        "scripts",
        "tests",
        "upstream",
    ),
)


def configs(root: Path) -> list[str]:
    named = sorted(folder.name for folder in root.glob("data/*/") if rows.row_files(folder))
    return (["default"] if rows.row_files(root / "data") else []) + named


def faults(root: Path) -> list[str]:
    found = []
    for config in configs(root):
        try:
            dataset = open_dataset(root, config)
            found += verify(dataset, dataset.tasks, {}).faults
        except BadFile as error:
            found.append(str(error))
    return list(dict.fromkeys(found))


def contents(root: Path) -> dict[str, Path]:
    """List a snapshot's files. Only named parts are taken, so that no key or run in a checkout is published."""
    kit, files = builtin_root(), package_files()
    for source, parts, advice in (
        (kit, _KIT, "export from a checkout of the kit"),
        (root, _DATASET, "give a folder that `cuakit build` wrote"),
    ):
        if missing := next((part for part in parts if not (source / part).exists()), None):
            raise InputError(f"{source}: has no {missing}; {advice}")
    own = (*_DATASET, *_IF_ANY, *(path.relative_to(root).as_posix() for path in root.glob("environment/*/")))
    for source, parts in ((kit, (*_KIT, ".ci")), (root, own)):
        files |= {p.relative_to(source).as_posix(): p for part in parts for p in files_under(source / part)}
    return files


def write(files: dict[str, Path], out: Path) -> None:
    """Write a snapshot, whole or not at all."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out}: already holds files; use an empty or a new folder as --out")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".") as scratch:
        draft = Path(scratch, "snapshot")
        for name, source in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, draft / name)
            # The Hub keeps no modes, so a snapshot of a snapshot goes by what a file is.
            with source.open("rb") as file:
                (draft / name).chmod(0o755 if file.read(2) == b"#!" else 0o644)
        for part in (part for part in _IF_ANY if not (draft / part).exists()):  # the wheel is built from them
            (draft / part).mkdir()
            (draft / part / "README.md").write_text(
                f"This dataset was published without its {part} folder.\n"
            )
        out.mkdir(exist_ok=True)
        for top in draft.iterdir():
            shutil.move(top, out)
