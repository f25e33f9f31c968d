"""Reading a published dataset's rows, from JSONL or Parquet."""

from __future__ import annotations

import json
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cuakit.core.errors import InputError
from cuakit.core.text import parse_lines, read_file

Row = dict[str, Any]


def row_files(folder: Path) -> list[Path]:
    """Return a folder's JSONL files, or else its Parquet files. A dataset with both has the same rows in
    each.
    """
    for pattern in ("*.jsonl", "*.parquet"):
        if paths := sorted(path for path in folder.glob(pattern) if not path.name.startswith(".")):
            return paths
    return []


def split_of(path: Path) -> str:
    return re.sub(r"-[0-9]{5}-of-[0-9]{5}.*", "", path.stem)


def read_rows(path: Path) -> Iterator[tuple[str, Row]]:
    """Yield each row, with its file and number for messages."""
    data = read_file(path)
    if path.suffix == ".jsonl":
        return parse_lines(data, str(path))
    return ((f"{path}, row {number}", row) for number, row in enumerate(_parquet(data, path), 1))


def _parquet(data: bytes, path: Path) -> list[Row]:
    from arro3.io import read_parquet

    advice = f"{path}: is not a readable Parquet file; download or write it again"
    if not data.startswith(b"PAR1") or not data.endswith(b"PAR1"):
        raise InputError(advice)
    try:
        table = read_parquet(data).read_all()
        columns = [table[name].to_pylist() for name in table.column_names]
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # the reader reports some damage as a panic, which is no Exception
        raise InputError(f"{advice} ({error})") from None
    # Through JSON, so that a row holds the same types whichever format it came in.
    columns = json.loads(json.dumps(columns, default=str), parse_constant=lambda _: None)
    return [dict(zip(table.column_names, values, strict=True)) for values in zip(*columns, strict=True)]


def fill_nulls(rows: list[Row]) -> None:
    """Fill in the fields that locate a bundle, where another publisher's rows leave them null."""
    archives = Counter(row["archive_path"] for row in rows if isinstance(row.get("archive_path"), str))
    for row in rows:
        named = (row.get(key) for key in ("task_json_member", "reward_member"))
        folder = next((posixpath.dirname(name) for name in named if isinstance(name, str)), None)
        row["archive_member"] = member = row.get("archive_member") or folder or row.get("id")
        if isinstance(member, str):
            row["id"] = row.get("id") or posixpath.basename(member.rstrip("/"))
        if len(archives) == 1:
            row["archive_path"] = row.get("archive_path") or next(iter(archives))
