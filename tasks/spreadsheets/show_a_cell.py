# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Task, click, condition, detour, only_if, press, value

from ._world import BROWSING, Workbook, open_sheet


def make(rng: Random) -> Task:
    book = Workbook(rng)
    sheet, other = rng.sample(["Budget 2026", "Budget 2025"], 2)
    place = rng.randrange(len(book.budget))
    (column, heading), (wrong_column, _) = rng.sample([("B", "planned"), ("C", "actual")], 2)
    target = f"{column}{place + 2}"
    select = click("cell", f"{target}:")
    reference = [book.open, open_sheet(sheet), select]
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=(
            f"Open the {book.title} spreadsheet, go to the {sheet} sheet and select just the cell that holds the "
            f"{heading} amount for {book.budget[place][0]}. Don't change anything."
        ),
        state=book.state(),
        shows=[book.title],
        checks=only_if(
            value("the sheet is open", "activeSheetId", book.ids[sheet]),
            *only_if(
                condition("no range is selected", "selectionRange", None),
                value("the cell is selected", "selectedCell", target, 2),
            ),
        ),
        harmless=BROWSING,
        reference=reference,
        near_misses={
            "the other year": [book.open, open_sheet(other), select],
            "the other column": [book.open, open_sheet(sheet), click("cell", f"{wrong_column}{place + 2}:")],
            "the amount cleared": [*reference, press("Delete")],
            "a range selected": [*reference, press("shift+ArrowDown")],
        },
        detours={
            "the amount cleared, and brought back": detour(
                slip=[*reference, press("Delete")], undo=[press("ctrl+z")], finish=[select]
            )
        },
    )
