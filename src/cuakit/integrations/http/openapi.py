"""The OpenAPI document of the controller's API."""

from __future__ import annotations

from typing import Any

from cuakit._version import __version__
from cuakit.core.actions import SIGNATURES
from cuakit.formats.schema import load_schema
from cuakit.llm.keys import PROVIDER_VARIABLES

Schema = dict[str, Any]
_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_SECONDS = {"type": "number", "exclusiveMinimum": 0}
_EPISODE = {"episode": {"type": ["string", "null"], "description": "May be left out while only one is live."}}
OPTIONS: dict[str, Schema] = {
    "observe": {"type": ["array", "string"], "items": {"enum": ["screenshot", "dom", "marks"]}},
    "max_steps": {"type": ["integer", "null"], "minimum": 1},
    "coordinate_space": {
        "type": ["array", "number", "string", "null"],
        "description": "[width, height] of a grid",
    },
    "viewport": {"type": ["array", "string"], "description": "[width, height]"},
    "scale": {"type": "number"},
    "now": _TEXT,
    "script_timeout": _SECONDS,
    "page_timeout": _SECONDS,
    "variables": {"type": "object", "additionalProperties": _TEXT, "description": "CUA_GYM_<APP>_URL values"},
    "judge_model": {"type": ["string", "null"], "description": "Answers rewards that call reward_judge."},
    "judge_base_url": {"type": ["string", "null"]},
}


def _object(properties: dict[str, Schema], *required: str, closed: bool = False) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": not closed,
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


_RESET: dict[str, Schema] = {
    "task_id": _TEXT,
    "seed": {"type": ["integer", "null"], "minimum": 0, "description": "Above 0, a variant of the task."},
    "episode": {"type": ["string", "null"], "description": "An episode to close first."},
    "mode": {"enum": ["steps", "url", "browser", "display"], "description": "Who drives; by default, /step."},
    "dataset": {"type": ["string", "null"], "description": "A folder on the server, or a Hub id."},
    "config": {"type": ["string", "null"], "description": "One of the dataset's configs."},
    "record": {"type": ["string", "null"], "description": "A run folder on the server."},
    "trust_scripts": _FLAG,
    "keys": _object({name: _TEXT | {"pattern": "^[ -~]*$"} for name in PROVIDER_VARIABLES}, closed=True)
    | {"description": "Variables for the judge's provider. A reset without them uses the last ones given."},
}
_CALL = {"description": "A call, or a list of them. The body may also be the call itself."}
_TAKEN: dict[str, Schema] = {
    "action": {"description": "The call that was made, or a list of them."},
    "format": _TEXT | {"description": "canonical, or a vendor's, as in /step."},
    "screenshot": _TEXT | {"description": "What the page then showed: a PNG file, in base64."},
    "url": _TEXT,
    "message": _TEXT | {"description": "What the agent said."},
}
REQUESTS = {
    "reset": _object(_RESET | OPTIONS, "task_id", closed=True),
    "step": _object(_EPISODE | {"action": _CALL}),
    "record": _object(_EPISODE | _TAKEN, "action", closed=True),
    "evaluate": _object(_EPISODE, closed=True),
    "abort": _object(_EPISODE | {"reason": _TEXT}, "reason", closed=True),
    "close": _object(_EPISODE, closed=True),
    "stop": _object({}, closed=True),
}
_MAYBE_TEXT = {"type": ["string", "null"]}
_BOX = _object(
    {side: {"type": "number"} for side in ("x", "y", "width", "height")}, "x", "y", "width", "height"
)
_ELEMENT = _object({"ref": _TEXT, "role": _TEXT, "name": _TEXT, "box": _BOX}, "ref", "role", "name", "box")
_OBSERVATION: dict[str, Schema] = {
    "instruction": _TEXT,
    "url": _TEXT,
    "screenshot": _MAYBE_TEXT | {"contentEncoding": "base64", "contentMediaType": "image/png"},
    "dom": _MAYBE_TEXT,
    "elements": {"type": "array", "items": _ELEMENT},
    "tabs": {"type": "array"},
    "dialog": {"type": ["object", "null"]},
    "terminated": _FLAG,
    "truncated": _FLAG,
    "error": _MAYBE_TEXT,
}
_ERRORS = {
    "400": "Bad input.",
    "401": "The token is missing or wrong.",
    "404": "No such episode.",
    "502": "The environment failed: the episode has no reward.",
    "503": "The server is full.",
}


def _content(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _operation(summary: str, answer: Schema, request: Schema | None = None) -> Schema:
    errors = {status: {"description": text, **_content(_ref("Error"))} for status, text in _ERRORS.items()}
    operation = {
        "summary": summary,
        "responses": {"200": {"description": "Done.", **_content(answer)}, **errors},
    }
    return {"post": operation | {"requestBody": _content(request)}} if request else {"get": operation}


def document() -> Schema:
    stepped = _object({"episode": _TEXT, "observation": _ref("Observation")}, "episode", "observation")
    started = stepped["properties"] | {
        "instruction": _TEXT,
        "url": _TEXT,
        "urls": {"type": "object"},
        "cdp_url": _TEXT,
    }
    scored = {"allOf": [_ref("Result"), _object({"episode": _TEXT, "score": {"type": ["number", "null"]}})]}
    health = _operation("Whether the server is up, and how full", {"type": "object"})
    health["get"]["security"] = []
    paths = {
        "/health": health,
        "/tasks": _operation(
            "The rows of the tasks being served", {"type": "array", "items": {"type": "object"}}
        ),
        "/reset": _operation("Start an episode", _object(started, "episode", "url"), REQUESTS["reset"]),
        "/step": _operation(f"Take canonical actions: {', '.join(SIGNATURES)}", stepped, REQUESTS["step"]),
        **{
            f"/step/{vendor}": _operation(f"Take actions in the {vendor} format", stepped, REQUESTS["step"])
            for vendor in ("anthropic", "openai", "google", "qwen")
        },
        "/record": _operation(
            "Record a step that was taken in your own browser",
            _object({"episode": _TEXT, "steps": {"type": "integer"}}),
            REQUESTS["record"],
        ),
        "/evaluate": _operation("Grade the episode; it changes nothing", scored, REQUESTS["evaluate"]),
        "/abort": _operation("Report that the harness broke", scored, REQUESTS["abort"]),
        "/close": _operation("End the episode", _object({"closed": _TEXT}), REQUESTS["close"]),
        "/stop": _operation("Stop the server", {"type": "object"}, REQUESTS["stop"]),
    }
    schemas = {
        "Observation": _object(_OBSERVATION, *_OBSERVATION),
        "Error": _object({"error": _TEXT}, "error"),
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "CUA-Bench Kit", "version": __version__},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas | {"Result": load_schema("result")},
        },
    }
