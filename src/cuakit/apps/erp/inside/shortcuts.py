"""Tryton leaves it to its client to keep read-only fields so, such as a document's state. Here the server does."""
# mypy: disable-error-code="import-not-found"

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from trytond.pool import Pool
from trytond.transaction import Transaction


def refusal(database: str, body: bytes) -> bytes | None:
    """The answer to a call that sets what only a button may set, as an error that the client shows."""
    call = json.loads(body)
    try:
        if not (field := next(_forced(database, call["method"], call["params"]), None)):
            return None
        message = f'"{field}" is read-only.'
    except (AttributeError, LookupError, TypeError, ValueError):
        message = "That request is not one that the client makes."
    return json.dumps({"id": call.get("id"), "error": ["UserError", [message, "", None]]}).encode()


def _forced(database: str, method: str, params: list[Any]) -> Iterator[str]:
    *arguments, context = params
    # An address can give a tab any context, and a new record takes its defaults from there.
    yield from (
        key for key in context if key.startswith("default_") and key.endswith(("state", "reconciliation"))
    )
    name, _, verb = method.removeprefix("model.").rpartition(".")
    if method.startswith("model.") and verb in ("create", "write", "copy", "import_data"):
        with Transaction().start(database, 0, readonly=True):
            forced = list(_in_command(Pool().get(name), verb, arguments))
        yield from forced


def _in_command(model: Any, verb: str, arguments: list[Any]) -> Iterator[str]:
    if verb == "import_data":
        for path in arguments[0]:
            owner = model
            *parents, last = path.partition(":")[0].split("/")
            for parent in parents:
                owner = owner._fields[parent].get_target()
            yield from _in_values(owner, {last: ()})
    elif verb in ("create", "write", "copy"):
        for values in arguments[0] if verb == "create" else arguments[1::2]:
            yield from _in_values(model, values or {})


def _in_values(model: Any, values: dict[str, Any]) -> Iterator[str]:
    for path, value in values.items():
        name, _, below = path.partition(".")
        field = model._fields[name]
        if field.readonly and field._type != "one2many" and name != "id":
            yield field.string
        elif below:
            yield from _in_values(field.get_target(), {below: value})
        elif field._type in ("one2many", "many2many"):
            for verb, *arguments in value or ():
                yield from _in_command(field.get_target(), verb, arguments)
