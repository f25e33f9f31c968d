"""Checking documents against the JSON Schemas in `cuakit/schemas`."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any

SCHEMAS = Path(__file__).parent.parent / "schemas"


@cache
def load_schema(name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((SCHEMAS / f"{name}.json").read_bytes())
    return schema


def faults_against(schema: dict[str, Any], document: object, where: str) -> list[str]:
    import jsonschema  # slow to import, and listing tasks does without it

    errors = sorted(jsonschema.Draft202012Validator(schema).iter_errors(document), key=lambda e: e.json_path)
    return [": ".join(filter(None, (where, error.json_path[2:], error.message[:200]))) for error in errors]


def schema_faults(name: str, document: object, where: str) -> list[str]:
    return faults_against(load_schema(name), document, where)
