"""The framework that web apps are written on, the built-in ones included. `docs/writing-apps.md` is the guide.

The names here are public, and so are the modules `svg` and `shopping`. The other modules are not.
"""

from cuakit.apps.store import TICK, File
from cuakit.apps.web import shopping, svg
from cuakit.apps.web.charts import chart
from cuakit.apps.web.context import Ctx, Redirect, Screen
from cuakit.apps.web.damage import DamageRules, new_records
from cuakit.apps.web.emoji import EMOJI, emoji_name, emoji_of
from cuakit.apps.web.errors import Invalid
from cuakit.apps.web.fields import Alias, Anything, Color, Extra, Id, Instant, Maybe, OneOf
from cuakit.apps.web.forms import Form
from cuakit.apps.web.markup import markdown, plain_text, sanitize, text_to_html
from cuakit.apps.web.paging import Page, paginate
from cuakit.apps.web.pictures import can_load, picture, svg_uri, tint
from cuakit.apps.web.records import Items, ListOf, MapOf, Record, Table
from cuakit.apps.web.site import Site
from cuakit.apps.web.tables import Cell, Column, DataTable, data_table
from cuakit.apps.web.text import file_size, is_email, matches, plural, url, whole_number
from cuakit.apps.web.times import fmt, iso, midnight, month_grid, parse_instant
from cuakit.apps.web.unsent import UnsentText

__all__ = [  # noqa: RUF022
    # An app, its pages and its actions
    "Site",
    "Screen",
    "Redirect",
    "Ctx",
    "Form",
    "File",
    "Invalid",
    "UnsentText",
    # Long lists
    "Cell",
    "Column",
    "DataTable",
    "Page",
    "data_table",
    "paginate",
    # The shape of its state
    "Alias",
    "Anything",
    "Color",
    "Extra",
    "Id",
    "Instant",
    "ListOf",
    "MapOf",
    "Maybe",
    "OneOf",
    # Views of its state
    "Items",
    "Record",
    "Table",
    # What counts as damage
    "DamageRules",
    "new_records",
    # Text and HTML
    "file_size",
    "is_email",
    "markdown",
    "matches",
    "plain_text",
    "plural",
    "sanitize",
    "text_to_html",
    "url",
    "whole_number",
    # Time
    "TICK",
    "fmt",
    "iso",
    "midnight",
    "month_grid",
    "parse_instant",
    # Pictures
    "EMOJI",
    "emoji_name",
    "emoji_of",
    "chart",
    "can_load",
    "picture",
    "svg",
    "svg_uri",
    "tint",
    # Shops
    "shopping",
]
