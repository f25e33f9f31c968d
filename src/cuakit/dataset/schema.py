"""Checking documents against the JSON Schemas in `cuakit/schemas`."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any

SCHEMAS = Path(__file__).parent.parent / "schemas"


def load_schema(name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((SCHEMAS / f"{name}.json").read_bytes())
    return schema


@cache
def _validator(name: str) -> Any:
    import jsonschema  # slow to import, and listing tasks does without it

    return jsonschema.Draft202012Validator(load_schema(name))


def schema_faults(name: str, document: object, where: str) -> list[str]:
    errors = sorted(_validator(name).iter_errors(document), key=lambda error: error.json_path)
    return [f"{where}: {error.json_path[2:] or name}: {error.message[:200]}" for error in errors]
