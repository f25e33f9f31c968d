"""Creating records from CSV. Each row goes through the same checks as the create form."""

from __future__ import annotations

import csv
import io
import re

from cuakit.apps.crm.editing import counted, create
from cuakit.apps.crm.kind import Kind
from cuakit.apps.crm.kinds import KINDS
from cuakit.apps.crm.state import site
from cuakit.apps.web import Ctx, Form, Invalid

_MAX_ROWS = 500
_MAX_LENGTH = 200_000


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def _rows(text: str) -> list[dict[str, str]]:
    try:
        table = [row for row in csv.reader(io.StringIO(text, newline="")) if any(map(str.strip, row))]
    except csv.Error:
        raise Invalid("That could not be read as CSV.", "csv") from None
    if not 1 < len(table) <= _MAX_ROWS + 1:
        raise Invalid(f"Give a row of headings, then from 1 to {_MAX_ROWS} records.", "csv")
    return [dict(zip(map(_letters, table[0]), map(str.strip, row), strict=False)) for row in table[1:]]


def _as_form(ctx: Ctx, kind: Kind, row: dict[str, str]) -> Form:
    entries = {}
    for known in kind.fields:
        cell, start = row.get(_letters(known.name)) or row.get(_letters(known.label)), known.start(ctx.state)
        entries[known.name] = known.from_cell(ctx.state, cell) if cell else [str(start)] if start else []
    return Form(entries, ctx.now)


def _import(ctx: Ctx, kind: Kind, texts: list[str]) -> None:
    if sum(map(len, texts)) > _MAX_LENGTH:
        raise Invalid("That is too large to import at once.", "csv")
    rows = [numbered for text in texts for numbered in enumerate(_rows(text), 2)]
    if len(rows) > _MAX_ROWS:
        raise Invalid(f"Import up to {_MAX_ROWS} records at once.", "csv")
    for number, row in rows:
        try:
            create(ctx, kind, _as_form(ctx, kind, row))
        except Invalid as refusal:
            column = kind.properties[refusal.field or kind.fields[0].name].label
            raise Invalid(f"Row {number}, {column}: {refusal.message}", "csv") from None
    ctx.view.dialog = None
    ctx.toast(f"{counted(kind, len(rows))} imported.")


@site.action
def import_pasted(ctx: Ctx, key: str) -> None:
    _import(ctx, KINDS[key], [ctx.form.text("csv")])


@site.action
def import_files(ctx: Ctx, key: str) -> None:
    if ctx.files:
        _import(ctx, KINDS[key], [file.data.decode("utf-8-sig", errors="replace") for file in ctx.files])
