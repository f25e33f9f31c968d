"""Writing generated tasks as a dataset."""

from __future__ import annotations

from pathlib import Path

from cuakit.compile.bundles import Built
from cuakit.compile.generated import Curriculum
from cuakit.core.errors import InputError
from cuakit.core.protocol import GENERATED_PREFIX
from cuakit.generate.compose import SPLIT
from cuakit.publish.build import publish


def _check_target(out: Path) -> None:
    """Publishing replaces a dataset's files, so only an empty folder or an earlier output may be written to."""
    rows = out / "data" / f"{SPLIT}.jsonl"
    if out.is_file():
        raise InputError(f"{out}: is a file; give a folder as --out")
    is_ours = (
        rows.is_file()
        and f'"{GENERATED_PREFIX}'.encode() in rows.read_bytes()[:20]
        and not (out / "tasks").exists()
    )
    if out.is_dir() and any(out.iterdir()) and not is_ours:
        raise InputError(
            f"{out}: holds files that `cuakit generate` did not write; give a new folder as --out"
        )


def write_generated(curriculum: Curriculum, count: int, out: Path) -> list[Built]:
    _check_target(out)
    built = [curriculum.build(index) for index in range(count)]
    publish(out, built, {}).write()
    return built
