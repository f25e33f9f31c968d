"""Gridwell: a spreadsheet with formulas, formatting, sorting, filters and charts."""

from cuakit.apps.spreadsheets import filling, history, pages, sheets
from cuakit.apps.spreadsheets.state import site

__all__ = ["filling", "history", "pages", "sheets", "site"]
