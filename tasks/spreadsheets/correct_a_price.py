# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, fill, press, type_text, value

from ._world import BROWSING, Workbook, dollars, go_to, open_sheet


def make(rng: Random) -> Task:
    book = Workbook(rng)
    place = rng.randrange(35, len(book.orders) - 1)
    order, row = book.orders[place], place + 2
    product = next(each for each in book.products if each[1] == order[4])
    sibling = next(each for each in book.products if each[1][:-1] == order[4][:-1] and each is not product)
    # The price rose after the earlier orders, so no other order gives it away.
    product[2] = price = max(product[2], sibling[2]) + rng.randint(3, 19)

    def enter(at: int, amount: float) -> list[Step]:
        return [open_sheet("Orders"), go_to(f"G{at}"), type_text(f"{amount:g}\n")]

    find = [click("button", "Find and replace"), fill("Find", f"{order[0]}\n"), click("button", "Close")]
    look_up = [
        book.open,
        *find,
        open_sheet("Products"),
        click("cell", f"C{book.products.index(product) + 2}:"),
    ]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Order {order[0]} in the {book.title} spreadsheet was entered at an old price. Set its unit price to "
            "what the Products sheet now lists for that product. Leave the other orders as they are."
        ),
        state=book.state(),
        shows=[book.title],
        checks=[
            value("the price is right", book.path("Orders", f"data/G{row}"), {"computed": dollars(price)})
        ],
        harmless=BROWSING,
        reference=[*look_up, *enter(row, price)],
        near_misses={
            "the next order": [book.open, *enter(row + 1, price)],
            "the next order as well": [book.open, *enter(row, price), type_text(f"{price:g}\n")],
        },
        guesses={
            "the price of another size": [book.open, *enter(row, sibling[2] + (sibling[2] == order[6]))],
            "a tenth more": [book.open, *enter(row, round(order[6] * 1.1, 2))],
        },
        detours={
            "the wrong order, undone": detour(
                slip=[*look_up, *enter(row - 1, price)], undo=[press("ctrl+z")], finish=enter(row, price)
            )
        },
    )
