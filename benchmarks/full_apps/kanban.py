"""One board that holds every card, in four lists."""

from cuakit.authoring import click, drag, element, fill

BOARD = "/board/board-1"
ROUTES = [
    *(BOARD, "/", "/?search=card", f"{BOARD}?openCard=card-0", f"{BOARD}?panel=filter&due.overdue=1"),
    *(f"{BOARD}?panel=activity", f"{BOARD}?panel=archive"),
]
FIRST, SECOND = element("article", "Card 0 of"), element("article", "Card 4 of")
STEPS = [
    drag(FIRST, SECOND),
    drag(SECOND, FIRST),
    click("link", "Card 1 of"),
    click("checkbox", "Complete"),
    click("checkbox", "Review"),
    fill("Write a comment", "Looks right"),
    click("button", "Comment"),
    click("button", "Close card"),
]


def _card(number: int) -> dict:
    comment = {"id": f"comment-{number}", "type": "comment", "userId": "u2", "text": "On it."}
    return {
        "id": f"card-{number}",
        "title": f"Card {number} of the spring release",
        "description": "Agree on the scope, then build it.",
        "listId": f"list-{number % 4}",
        "boardId": "board-1",
        "labelIds": [f"lbl-{number % 3}"],
        "memberIds": [f"u{1 + number % 4}"],
        "dueDate": f"2026-03-{1 + number % 28:02}T00:00:00.000Z",
        "checklists": [{"id": f"steps-{number}", "items": [{"id": f"item-{number}", "text": "Review"}]}],
        "comments": [comment | {"createdAt": "2026-03-01T09:00:00.000Z"}],
    }


def state(count: int) -> dict:
    lists = {
        f"list-{index}": {"id": f"list-{index}", "title": title, "boardId": "board-1"}
        | {"cardIds": [f"card-{number}" for number in range(index, count, 4)]}
        for index, title in enumerate(("Backlog", "Up next", "In progress", "Done"))
    }
    labels = [
        {"id": f"lbl-{n}", "name": name, "color": "#61bd4f"} for n, name in enumerate(("Dev", "Bug", "Docs"))
    ]
    return {
        "boards": {
            "board-1": {"id": "board-1", "title": "Spring release", "listIds": list(lists), "labels": labels}
        },
        "lists": lists,
        "cards": {f"card-{number}": _card(number) for number in range(count)},
        "lastReadNotificationAt": "2026-03-10T09:00:00.000Z",
    }
