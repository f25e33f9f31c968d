"""The built parts of a dataset's pages. The text around their markers is the author's, and is kept."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cuakit.dataset.datasets import in_config
from cuakit.formats.dataset import OwnRow
from cuakit.formats.schema import Schema, json_schema

_DTYPES = {"string": "string", "integer": "int64", "number": "float64", "boolean": "bool"}
_CARD_MARKS = ("# Written by `cuakit build`:\n", "# End of what is written.\n")
_NEW_CARD = "# Browser tasks\n\nPlay them with `cuakit run --dataset <this folder> --agent reference`.\n"


def existing(path: Path, default: str) -> str:
    return path.read_bytes().decode() if path.exists() else default


def between(text: str, marks: tuple[str, str], content: str) -> str:
    before, _, rest = text.partition(marks[0])
    return before + marks[0] + content + marks[1] + rest.partition(marks[1])[2]


def header(**fields: Any) -> str:
    """Return fields of a dataset card's header, as YAML."""
    from huggingface_hub import DatasetCardData

    return f"{DatasetCardData(**fields).to_yaml()}\n"


def _feature(name: str, schema: Schema) -> dict[str, str]:
    kind = schema.get("items", schema)["type"]
    dtype = _DTYPES[kind if isinstance(kind, str) else kind[0]]
    return {"name": name, "list" if "items" in schema else "dtype": dtype}


def card(path: Path, configs: Mapping[str, Mapping[str, Sequence[OwnRow]]]) -> str:
    """Return the dataset card with its configs and features up to date. `configs` holds rows by config and split."""
    schemas, files, info = json_schema(OwnRow)["properties"], [], []
    for config, splits in configs.items():
        paths = [{"split": split, "path": in_config(f"data/{split}.jsonl", config)} for split in splits]
        files.append({"config_name": config, "data_files": paths})
        # Features are declared, because those inferred from a column of nulls or empty lists differ by split.
        columns = {name for rows in splits.values() for row in rows for name in row}
        features = [_feature(name, schemas[name]) for name in OwnRow.__annotations__ if name in columns]
        info.append({"config_name": config, "features": features})
    text = existing(path, _NEW_CARD)
    if _CARD_MARKS[0] not in text:
        rest = text.removeprefix("---\n") if text.startswith("---\n") else f"---\n\n{text}"
        text = f"---\n{''.join(_CARD_MARKS)}{rest}"
    return between(text, _CARD_MARKS, header(configs=files, dataset_info=info))
