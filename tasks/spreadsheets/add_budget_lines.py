# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, detour, press, text, type_text, value

from ._world import BROWSING, COSTS, Workbook, dollars, open_sheet


def make(rng: Random) -> Task:
    book = Workbook(rng)
    unused = [name for name in COSTS.split() if name not in [row[0] for row in book.budget]]
    lines = [(name, rng.randint(4, 19) * 50) for name in rng.sample(unused, 2)]
    first = len(book.budget) + 2

    def enter(sheet: str, rows: list[tuple[str, int]], at: int = first) -> list[Step]:
        typed = "".join(f"{name}\t{amount}\n" for name, amount in rows)
        return [open_sheet(sheet), click("cell", f"A{at}:"), type_text(typed)]

    checks = []
    for row, (name, amount) in enumerate(lines, first):
        checks += [
            value(f"{name} is listed", book.path("Budget 2026", f"data/A{row}"), {"value": text(name)}),
            value(
                f"{name} has its amount",
                book.path("Budget 2026", f"data/B{row}"),
                {"computed": dollars(amount)},
            ),
        ]
    reference = [book.open, *enter("Budget 2026", lines)]
    return Task(
        split=RECORDS,
        difficulty="easy",
        instruction=(
            f"In the {book.title} spreadsheet, add two costs directly under the last line of the 2026 budget: "
            f"first {lines[0][0]} with {lines[0][1]} planned, then {lines[1][0]} with {lines[1][1]} planned. "
            "Leave their actual amounts empty."
        ),
        state=book.state(),
        shows=[book.title],
        checks=checks,
        harmless=(
            *BROWSING,
            book.path("Budget 2026", "rowCount"),
            *(book.path("Budget 2026", f"data/C{row}/format") for row in (first, first + 1)),
        ),
        reference=reference,
        near_misses={
            "last year's budget": [book.open, *enter("Budget 2025", lines)],
            "the last line overwritten": [book.open, *enter("Budget 2026", lines, first - 1)],
            "an amount cleared as well": [*reference, click("cell", "C2:"), press("Delete")],
        },
        detours={
            "typed over a line, which is typed again": detour(
                slip=[book.open, *enter("Budget 2026", lines[:1], first - 1)],
                undo=enter("Budget 2026", [tuple(book.budget[-1][:2])], first - 1),
                finish=enter("Budget 2026", lines),
            ),
            "typed into last year's budget, and cleared": detour(
                slip=[book.open, *enter("Budget 2025", lines[:1])],
                undo=[press("ArrowUp"), press("shift+ArrowRight"), press("Delete")],
                finish=enter("Budget 2026", lines),
            ),
        },
    )
