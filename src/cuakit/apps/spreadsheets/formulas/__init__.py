"""The formula engine. It bounds the time and memory of every formula, because episodes share one server."""

from cuakit.apps.spreadsheets.formulas import dates, lookups, numeric, operators, textual

__all__ = ["dates", "lookups", "numeric", "operators", "textual"]
