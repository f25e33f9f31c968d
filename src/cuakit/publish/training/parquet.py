"""Writing rows as a Hugging Face dataset: Parquet shards with their images inside, and a card."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from arro3.core import Array, DataType, Field, Table, list_array, struct_array
from arro3.io import write_parquet

from cuakit.publish.card import header

# A column is a type's name, a list of one column, or a dict of columns.
Column = str | list[Any] | dict[str, Any]
Row = dict[str, Any]
_TYPES = {
    "string": DataType.string,
    "int64": DataType.int64,
    "float64": DataType.float64,
    "binary": DataType.binary,
}
_SHARD_BYTES = 16 * 2**20
_ROWS_PER_GROUP = 100  # the Hub's viewer reads a whole group to show a row


def _array(values: list[Any], column: Column) -> Array:
    if column == "image":
        return _array(
            [{"bytes": data, "path": None} for data in values], {"bytes": "binary", "path": "string"}
        )
    if isinstance(column, list):
        offsets = Array(list(accumulate(map(len, values), initial=0)), DataType.int32())
        return list_array(offsets, _array([item for items in values for item in items], column[0]))
    if isinstance(column, dict):
        arrays = {name: _array([value[name] for value in values], inner) for name, inner in column.items()}
        return struct_array(
            list(arrays.values()), fields=[Field(name, array.type) for name, array in arrays.items()]
        )
    if column == "string":  # a model may write half of a surrogate pair
        values = [value and value.encode(errors="replace").decode() for value in values]
    return Array(values, _TYPES[column]())


def _feature(column: Column) -> object:
    if isinstance(column, list):
        return [_feature(column[0])]
    if isinstance(column, dict):
        return {name: _feature(inner) for name, inner in column.items()}
    return {"_type": "Image"} if column == "image" else {"_type": "Value", "dtype": column}


def _size(value: object) -> int:
    if isinstance(value, list | tuple | dict):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return 64 + (len(value) if isinstance(value, str | bytes) else 0)


def _shards(rows: Iterable[Row]) -> Iterator[list[Row]]:
    shard, size = list[Row](), 0
    for row in rows:
        shard.append(row)
        if (size := size + _size(row)) > _SHARD_BYTES:
            yield shard
            shard.clear()
            size = 0
    if shard:
        yield shard


def write_dataset(folder: Path, columns: dict[str, Column], rows: Iterable[Row], about: str) -> int:
    """Write the shards and the card, and return the number of rows. One shard at a time is in memory."""
    (folder / "data").mkdir()
    metadata, count = {"huggingface": json.dumps({"info": {"features": _feature(columns)}})}, 0
    for number, shard in enumerate(_shards(rows)):
        arrays: dict[str, Any] = {
            name: _array([row[name] for row in shard], column) for name, column in columns.items()
        }
        with (folder / f"data/train-{number:05d}.parquet").open("wb") as file:
            table = Table.from_pydict(arrays, metadata=metadata)
            write_parquet(table, file, compression="snappy", max_row_group_size=_ROWS_PER_GROUP)
        count += len(shard)
    configs = [{"config_name": "default", "data_files": [{"split": "train", "path": "data/train-*"}]}]
    (folder / "README.md").write_text(f"---\n{header(configs=configs)}---\n\n{about}\n", encoding="utf-8")
    return count
