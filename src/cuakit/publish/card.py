"""The built parts of a dataset's pages. The text around their markers is the author's, and is kept."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from cuakit.dataset.datasets import in_config
from cuakit.formats.schema import load_schema

_DTYPES = {"string": "string", "integer": "int64", "number": "float64", "boolean": "bool"}
_LEVEL = {"level": {"type": "integer"}}
_CARD_MARKS = ("# Written by `cuakit build`:\n", "# End of what is written.\n")
_NEW_CARD = "# Browser tasks\n\nPlay them with `cuakit run --dataset <this folder> --agent reference`.\n"


def existing(path: Path, default: str) -> str:
    return path.read_bytes().decode() if path.exists() else default


def between(text: str, marks: tuple[str, str], content: str) -> str:
    before, _, rest = text.partition(marks[0])
    return before + marks[0] + content + marks[1] + rest.partition(marks[1])[2]


def _dtype(schema: dict[str, object]) -> str:
    kinds = schema["type"]
    return str(kinds[0] if isinstance(kinds, list) else kinds)


def _features(config: str, columns: Collection[str]) -> Iterator[str]:
    """Features are declared, because those inferred from a column of nulls or empty lists differ by split."""
    yield from (f"- config_name: {config}", "  features:")
    for name, schema in (load_schema("row")["properties"] | _LEVEL).items():
        if name in columns:
            kind = "list" if _dtype(schema) == "array" else "dtype"
            yield from (f"  - name: {name}", f"    {kind}: {_DTYPES[_dtype(schema.get('items', schema))]}")


def card(path: Path, configs: Mapping[str, Mapping[str, Sequence[Mapping[str, object]]]]) -> str:
    """`configs` holds the rows, by config and split."""
    lines, features = ["configs:"], ["dataset_info:"]
    for config, splits in configs.items():
        lines += [f"- config_name: {config}", "  data_files:"]
        for split in splits:
            lines += [f"  - split: {split}", f"    path: {in_config(f'data/{split}.jsonl', config)}"]
        features += _features(config, {name for rows in splits.values() for row in rows for name in row})
    lines += features
    text = existing(path, _NEW_CARD)
    if _CARD_MARKS[0] not in text:
        rest = text.removeprefix("---\n") if text.startswith("---\n") else f"---\n\n{text}"
        text = f"---\n{''.join(_CARD_MARKS)}{rest}"
    return between(text, _CARD_MARKS, "\n".join(lines) + "\n")
