"""What the built-in apps share. An app imports from here alone; `docs/apps.md` is the guide."""

from cuakit.apps.base.context import Ctx, Redirect, Screen
from cuakit.apps.base.damage import DamageRules, new_records
from cuakit.apps.base.errors import Invalid
from cuakit.apps.base.fields import Alias, Anything, Color, Extra, Id, Instant, Maybe, OneOf
from cuakit.apps.base.forms import Form
from cuakit.apps.base.markup import plain_text, sanitize, text_to_html
from cuakit.apps.base.pictures import can_load, picture, svg_uri, tint
from cuakit.apps.base.records import Items, ListOf, MapOf, Record, Table
from cuakit.apps.base.site import Site
from cuakit.apps.base.text import file_size, is_email, matches, plural, url, whole_number
from cuakit.apps.base.times import fmt, iso, midnight, month_grid, parse_instant
from cuakit.apps.store import TICK

__all__ = [
    "TICK",
    "Alias",
    "Anything",
    "Color",
    "Ctx",
    "DamageRules",
    "Extra",
    "Form",
    "Id",
    "Instant",
    "Invalid",
    "Items",
    "ListOf",
    "MapOf",
    "Maybe",
    "OneOf",
    "Record",
    "Redirect",
    "Screen",
    "Site",
    "Table",
    "can_load",
    "file_size",
    "fmt",
    "is_email",
    "iso",
    "matches",
    "midnight",
    "month_grid",
    "new_records",
    "parse_instant",
    "picture",
    "plain_text",
    "plural",
    "sanitize",
    "svg_uri",
    "text_to_html",
    "tint",
    "url",
    "whole_number",
]
