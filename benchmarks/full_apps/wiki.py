"""A wiki whose records are the rows of one database. A page of blocks and a list of subpages grow with it."""

from random import Random
from typing import Any

from cuakit.authoring import click, element, fill, press

_STATUSES = ["Not started", "In Progress", "Blocked", "Done"]
_KINDS = ("table", "board", "gallery", "list", "calendar")
_WORDS = (
    "billing search checkout mobile partner analytics audit migration pilot rollout review launch".split()
)

ROUTES = [
    *(f"/page/projects?view={kind}" for kind in _KINDS),
    "/page/notes",
    "/page/notes?dialog=search&q=audit",
    "/page/notes?dialog=search",
]
STEPS = [
    click("checkbox", "Approved", nth=0),
    click("button", "Note:", nth=1),
    fill("Note", "Waiting for review", within=element("menu")),
    fill("Note", "Reviewed", within=element("menu")),
    press("Escape"),
    click("checkbox", "Approved", nth=2),
    click("link", "Notes", within=element("region", "Pages")),
    click("checkbox", nth=0),
    click("button", "Search"),
    fill("Search pages", "audit"),
    press("Escape"),
    click("checkbox", nth=1),
    click("link", "Projects", within=element("region", "Pages")),
    click("checkbox", "Approved", nth=3),
]


def state(count: int) -> dict[str, Any]:
    rng = Random(count)

    def words(length: int) -> str:
        return " ".join(rng.sample(_WORDS, length)).capitalize()

    schema = [
        {"id": "status", "name": "Status", "type": "select", "options": _STATUSES},
        {"id": "due", "name": "Due", "type": "date"},
        {"id": "note", "name": "Note", "type": "text"},
        {"id": "approved", "name": "Approved", "type": "checkbox"},
    ]
    rows = [
        {
            "id": f"row-{n}",
            "title": f"{words(2)} {n}",
            "parentId": "projects",
            "createdDate": "2026-02-01T09:00:00.000Z",
            "properties": {
                "status": rng.choice(_STATUSES),
                "due": f"2026-03-{rng.randint(1, 31):02}",
                "note": words(3),
                "approved": False,
            },
        }
        for n in range(count)
    ]
    blocks = [
        {"id": f"block-{n}", "type": ("todo", "text")[n % 2], "content": words(8)}
        for n in range(max(50, count // 10))
    ]
    views = [{"id": kind, "name": kind.title(), "type": kind} for kind in _KINDS]
    pages: list[dict[str, Any]] = [
        {
            "id": "projects",
            "title": "Projects",
            "type": "database",
            "properties": schema,
            "views": views,
            "items": [row["id"] for row in rows],
        },
        {"id": "notes", "title": "Notes", "blockIds": [block["id"] for block in blocks]},
        *({"id": f"note-{n}", "title": words(3), "parentId": "notes"} for n in range(max(30, count // 10))),
        *rows,
    ]
    return {
        "pages": {page["id"]: page for page in pages},
        "blocks": {block["id"]: block for block in blocks},
        "pageOrder": ["projects", "notes"],
    }
