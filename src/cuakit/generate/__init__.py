"""The task generator, and what an app's catalog is written with. `docs/catalogs.md` is the guide."""

from cuakit.generate.catalog import Account, Catalog, Change, Kind, Start
from cuakit.generate.fields import Choice, Day, Flag, Link, Note, Number, Someone, Text
from cuakit.generate.places import ELSEWHERE, Place
from cuakit.generate.world import Record, User, World

__all__ = [
    "ELSEWHERE",
    "Account",
    "Catalog",
    "Change",
    "Choice",
    "Day",
    "Flag",
    "Kind",
    "Link",
    "Note",
    "Number",
    "Place",
    "Record",
    "Someone",
    "Start",
    "Text",
    "User",
    "World",
]
