"""A sheet of orders, with nine cells and one formula in each row."""

from random import Random
from typing import Any

from cuakit.authoring import click, fill, press, type_text
from tasks.spreadsheets._world import Workbook

ROUTES = ["/spreadsheet"]
STEPS = [
    click("cell", "F3:"),
    type_text("7\n"),
    click("button", "Bold"),
    press("ctrl+ArrowDown"),
    fill("Name box", "F3\n"),
    type_text("8\n"),
    press("ctrl+z"),
    press("ctrl+z"),
    click("button", "Data"),
    press("Escape"),
    press("ctrl+z"),
    press("ctrl+Home"),
]


def state(count: int) -> dict[str, Any]:
    return Workbook(Random(0), orders=count).state("Orders")
