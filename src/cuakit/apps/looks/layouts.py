"""What a look needs to know of each built-in app's markup."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    columns: str = ""  # selects the elements whose children are a side panel and what is beside it
    light: str = ""  # selects what a dark look leaves as it is, such as a document's page
    has_theme: bool = False  # light or dark is one of its settings, and so a part of the state


LAYOUTS = {
    "calendar": Layout(".calendar"),
    "channels": Layout(".app", has_theme=True),
    "code_host": Layout(".split"),
    "crm": Layout(".crm"),
    "documents": Layout(".body", light=".paper, .thumb"),
    "drive": Layout(".drive"),
    "food_delivery": Layout(".app, .split"),
    "grocery": Layout(".split"),
    "groupware": Layout(".app", has_theme=True),
    "issue_tracker": Layout(".app, .issue-body"),
    "kanban": Layout(".home, .board, .card-body"),
    "mail": Layout(".mail"),
    "messenger": Layout(".chirrup", light=".rail"),
    "payments": Layout(".app, .record"),
    "photo_feed": Layout(".glint"),
    "pinboard": Layout(".close-up"),
    "sales": Layout(".columns", has_theme=True),
    "spreadsheets": Layout(light=".sheet, .preview"),
    "team_chat": Layout(".crew", has_theme=True),
    "wiki": Layout(".app", has_theme=True),
    "work_boards": Layout(".shell"),
}
