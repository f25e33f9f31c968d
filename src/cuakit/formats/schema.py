"""JSON Schemas, made from the models. `scripts/schemas` writes them to `cuakit/schemas` for other programs."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from cuakit.formats.dataset import LOCK, PROVENANCE, Row
from cuakit.formats.receipt import RECEIPT
from cuakit.formats.reference import SOLUTION
from cuakit.formats.run import PLAN, PROCESS, RESULT, SPENT
from cuakit.formats.states import STATES
from cuakit.formats.task import TaskFile
from cuakit.formats.versions import Format

Schema = dict[str, Any]
# Rows and `task.json` are CUA-Gym's formats, which have no versions.
MODELS: dict[str, Format[Any] | type] = {
    "lock": LOCK,
    "process": PROCESS,
    "provenance": PROVENANCE,
    "receipt": RECEIPT,
    "reference": SOLUTION,
    "result": RESULT,
    "row": Row,
    "run": PLAN,
    "spent": SPENT,
    "states": STATES,
    "task": TaskFile,
}


def _union(branches: list[Schema]) -> Schema:
    """Write alternatives as one schema with several types, which gives plainer messages than `anyOf` does."""
    if any("enum" in branch for branch in branches):
        return {"enum": [value for branch in branches for value in branch.get("enum", [None])]}
    types = [branch["type"] for branch in branches]
    types = [name for name in types if name != "integer" or "number" not in types]
    merged = {key: value for branch in branches for key, value in branch.items()}
    return merged | {"type": types if types[1:] else types[0]}


def json_schema(model: Any, nested: Mapping[str, Schema] | None = None) -> Schema:
    """Return a model's schema in one piece. `nested` replaces, by class name, models that occur inside it."""
    (top,), definitions = msgspec.json.schema_components([model], ref_template="{name}")

    def inline(schema: Schema, replaced: Mapping[str, Schema]) -> Schema:
        own = {
            key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "title", "default")
        }
        for key in own.keys() & {"items", "additionalProperties"}:
            own[key] = own[key] and inline(own[key], nested or {})
        if "properties" in own:
            own["properties"] = {name: inline(part, nested or {}) for name, part in own["properties"].items()}
            own.setdefault("additionalProperties", True)
        if name := schema.get("$ref"):
            return (replaced.get(name) or inline(definitions[name], replaced)) | own
        if "anyOf" in schema:
            return _union([inline(branch, replaced) for branch in schema["anyOf"]]) | own
        return own

    return inline(top, {})


@cache
def load_schema(name: str) -> Schema:
    """Return the schema of one of `MODELS`."""
    entry = MODELS[name]
    model = entry.model if isinstance(entry, Format) else entry
    schema: Schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": model.__name__}
    schema |= json_schema(model)
    if isinstance(entry, Format):
        schema["properties"]["schema_version"] = {"const": entry.version}
        schema["required"] = sorted({"schema_version", *schema["required"]})
        schema |= entry.rules
    return schema


def faults_against(schema: Schema, document: object, where: str) -> list[str]:
    """Return a message for each way in which a document breaks a schema."""
    import jsonschema  # slow to import, and listing tasks does without it

    errors = sorted(jsonschema.Draft202012Validator(schema).iter_errors(document), key=lambda e: e.json_path)
    return [": ".join(filter(None, (where, error.json_path[2:], error.message[:200]))) for error in errors]


def schema_faults(name: str, document: object, where: str) -> list[str]:
    return faults_against(load_schema(name), document, where)
