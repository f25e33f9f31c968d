"""What the built-in apps share. An app imports from here alone; `docs/apps.md` is the guide."""

from cuakit.apps.store import TICK
from cuakit.apps.web.context import Ctx, Redirect, Screen
from cuakit.apps.web.damage import DamageRules, new_records
from cuakit.apps.web.errors import Invalid
from cuakit.apps.web.fields import Alias, Anything, Color, Extra, Id, Instant, Maybe, OneOf
from cuakit.apps.web.forms import Form
from cuakit.apps.web.markup import plain_text, sanitize, text_to_html
from cuakit.apps.web.pictures import can_load, picture, svg_uri, tint
from cuakit.apps.web.records import Items, ListOf, MapOf, Record, Table
from cuakit.apps.web.site import Site
from cuakit.apps.web.text import file_size, is_email, matches, plural, url, whole_number
from cuakit.apps.web.times import fmt, iso, midnight, month_grid, parse_instant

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
