# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    any_of,
    click,
    containing,
    created,
    detour,
    fill,
    point,
    press,
    select,
    text,
    type_text,
    value,
)

from ._world import BROWSING, REGIONS, Workbook, go_to, open_sheet, table


def make(rng: Random) -> Task:
    book = Workbook(rng)
    regions, status = rng.sample(REGIONS, len(REGIONS)), rng.choice(("Paid", "Shipped"))
    kind, title = rng.choice(("pie", "bar")), f"{status} sales by region"
    for order, region in zip(rng.sample(book.orders, len(REGIONS)), REGIONS, strict=True):
        order[3], order[7] = region, status
    state = book.state()
    summary = {
        "id": "sheet_6",
        "name": "Summary",
        "data": table([["Region", "Sales"], *([r] for r in regions)]),
    }
    state["sheets"].append(summary)
    totals = [sum(o[5] * o[6] for o in book.orders if (o[3], o[7]) == (region, status)) for region in regions]
    formula = f'=SUMIFS(Orders!H:H,Orders!D:D,A2,Orders!I:I,"{status}")'

    def fill_in(first: str) -> list[Step]:
        return [
            open_sheet("Summary"),
            click("cell", "B2:"),
            type_text(f"{first}\n"),
            go_to("B2:B5"),
            press("ctrl+d"),
        ]

    def chart(chosen: str) -> list[Step]:
        fields = [fill("Chart title", title), select("Chart type", f"{chosen.title()} chart")]
        return [go_to("A1:B5"), click("button", "Insert chart"), *fields, click("button", "Insert")]

    start = [book.open, open_sheet("Orders")]
    reference = [*start, *fill_in(formula), *chart(kind)]
    typed_totals = [open_sheet("Summary"), click("cell", "B2:"), type_text("".join(f"{t}\n" for t in totals))]
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"On the Summary sheet of the {book.title} spreadsheet, fill in each region's Sales with a formula that "
            f"adds up the Total of its orders on the Orders sheet, counting only those marked “{status}”. Then add "
            f"a {kind} chart of that table to the Summary sheet, titled “{title}”."
        ),
        state=state,
        shows=[book.title],
        checks=[
            *(
                value(
                    f"{region} has a formula with the right total",
                    f"sheets/sheet_6/data/B{row}",
                    all_of({"computed": total}, {"formula": containing("Orders")}),
                )
                for row, (region, total) in enumerate(zip(regions, totals, strict=True), 2)
            ),
            created(
                "charts",
                point(
                    "a chart shows the table",
                    {
                        "sheetId": "sheet_6",
                        "dataRange": any_of("A1:B5", "A2:B5", "A:B", "A1:B", "A2:B", "A1:B100"),
                    },
                ),
                point("it is of the right type", {"type": kind}),
                point("it has the title", {"title": text(title)}),
            ),
        ],
        harmless=BROWSING,
        reference=reference,
        near_misses={
            "every status counted": [*start, *fill_in("=SUMIF(Orders!D:D,A2,Orders!H:H)"), *chart(kind)],
            "numbers typed in": [*start, *typed_totals, *chart(kind)],
            "a line chart": [*start, *fill_in(formula), *chart("line")],
            "a second chart": [*reference, *chart("line")],
        },
        detours={
            "a line chart, deleted": detour(
                slip=[*start, *fill_in(formula), *chart("line")],
                undo=[click("button", "Delete chart")],
                finish=chart(kind),
            )
        },
    )
