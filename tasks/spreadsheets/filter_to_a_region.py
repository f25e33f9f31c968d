# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, any_of, click, detour, exactly, only_if, press, value

from ._world import BROWSING, REGIONS, STATUSES, Workbook, open_sheet


def make(rng: Random) -> Task:
    book = Workbook(rng)
    place = rng.randrange(len(book.staff))
    name, region, _ = book.staff[place]
    other_region = rng.choice([each for each in REGIONS if each != region])
    status, other_status = rng.sample(STATUSES, 2)

    def only(heading: str, *texts: str) -> list[Step]:
        ticks = [click("checkbox", text) for text in texts]
        return [click("button", f"Filter {heading}"), click("button", "Clear"), *ticks, click("button", "OK")]

    def showing(wanted: str, values: tuple[str, ...]) -> dict[str, object]:
        others = [each for each in values if each != wanted]
        spellings = (wanted, wanted.lower(), wanted.upper())
        by_condition = any_of(*(form.format(text) for form in ("={}", "*{}*") for text in spellings))
        return any_of({"hiddenValues": exactly(*others)}, {"condition": by_condition, "hiddenValues": []})

    start = [book.open, open_sheet("Staff"), click("cell", f"B{place + 2}:"), open_sheet("Orders")]
    start.append(click("button", "Create a filter"))
    reference = [*start, *only("Region", region), *only("Status", status)]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"In the {book.title} spreadsheet, filter the Orders sheet by its Region and Status columns so that it "
            f"shows only the orders marked “{status}” in the region that {name} looks after. Don't sort or delete rows."
        ),
        state=book.state("Products"),
        shows=[book.title],
        checks=only_if(
            value(
                "only the region is shown", book.path("Orders", "filterCriteria/3"), showing(region, REGIONS)
            ),
            value(
                "only the status is shown", book.path("Orders", "filterCriteria/8"), showing(status, STATUSES)
            ),
        ),
        harmless=BROWSING,
        reference=reference,
        near_misses={
            "another status": [*start, *only("Region", region), *only("Status", other_status)],
            "sorted as well": [
                *reference,
                click("button", "Filter Customer"),
                click("button", "Sort A to Z"),
            ],
        },
        guesses={
            "another region": [*start, *only("Region", other_region), *only("Status", status)],
            "two regions": [*start, *only("Region", region, other_region), *only("Status", status)],
        },
        detours={
            "sorted by mistake, and undone": detour(
                slip=[*start, click("button", "Filter Customer"), click("button", "Sort A to Z")],
                undo=[press("ctrl+z")],
                finish=reference[len(start) :],
            )
        },
    )
