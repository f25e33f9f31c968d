"""Writing an export's folder, whole or not at all."""

from __future__ import annotations

import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from cuakit._version import __version__
from cuakit.core.errors import InputError
from cuakit.core.protocol import CANARY
from cuakit.publish.training.episodes import EpisodeFilter
from cuakit.publish.training.parquet import Column, Row, write_dataset


def export_rows(
    out: Path, title: str, selection: EpisodeFilter, columns: dict[str, Column], rows: Iterator[Row]
) -> int:
    """Write rows that were made from the selected episodes as a dataset, and return their number."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out}: is not an empty folder; give --out a new one")
    about = (
        f"# {title}\n\nExported by cua-bench-kit {__version__} from episodes with a reward from "
        f"{selection.min_reward:g} to {selection.max_reward:g}. Each row names its task and the agent that played it."
    )
    draft = out.with_name(f".{out.name}.{secrets.token_hex(4)}.new")
    draft.mkdir(parents=True)
    try:
        if not (count := write_dataset(draft, columns, rows, about)):
            raise InputError(
                f"there is nothing to export ({selection.reasons or 'no step qualifies'}); see --min-reward"
            )
        with (draft / "README.md").open("a", encoding="utf-8") as card:
            notes = [*selection.warnings, *[CANARY] * bool(selection.test_episodes)]
            card.writelines(f"\n{note}\n" for note in notes)
        out.mkdir(exist_ok=True)
        for path in list(draft.iterdir()):
            shutil.move(path, out)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return count
