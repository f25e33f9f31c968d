# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, exactly, value

from ._world import FIRMS, HARMLESS, Drive, act_on, enter, invite, search

PLACES = ("Clients/Invoices", "Work Projects/Reports", "Archive", "Clients/Invoices")
COUNT = 6


def make(rng: Random) -> Task:
    drive = Drive(rng)
    firm, *other_firms = rng.sample(FIRMS, 3)
    bookkeeper, role = rng.choice(drive.others), rng.choice(("viewer", "commenter"))
    unpaid = rng.randrange(COUNT)
    invoices = {}
    for name in (firm, *other_firms):
        for n, number in enumerate(sorted(rng.sample(range(1000, 9999), COUNT))):
            status = "Unpaid" if n == unpaid else "Paid in full"
            lines = f"Billed to: {name}\nDesign services: ${rng.randint(8, 60) * 50:,}.00\n\nStatus: {status}"
            file = f"{name} invoice {number}.pdf"
            invoices[name, n] = drive.add(file, rng.choice(PLACES), content=f"Invoice {number}\n{lines}")
    wanted, paid = invoices[firm, unpaid], (unpaid + 1) % COUNT

    def flag(position: int) -> list[Step]:
        return [
            search(f"{firm} invoice"),
            enter(invoices[firm, 0]["name"]),
            *[click("button", "Next file")] * position,
            click("button", "Add to starred"),
            click("button", "Share"),
            *invite(bookkeeper, role),
            click("button", "Done"),
        ]

    def act_on_paid(choice: str) -> list[Step]:
        return [search(f"{firm} invoice"), *act_on(invoices[firm, paid]["name"], choice)]

    share = {"userId": drive.id_of(bookkeeper), "role": role}
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"One of my {firm} invoices is still unpaid; the status is written on each invoice. Star that one, "
            f"and share it with {bookkeeper.name} as a {role}."
        ),
        state=drive.state(),
        shows=["Work Projects", "Clients"],
        checks=[
            value("the unpaid invoice is starred", f"items/{wanted['id']}/starred", True),
            value(f"{bookkeeper.first} is its {role}", f"items/{wanted['id']}/sharedWith", exactly(share)),
        ],
        harmless=HARMLESS,
        reference=flag(unpaid),
        near_misses={
            "shared with no star": [
                step for step in flag(unpaid) if step != click("button", "Add to starred")
            ],
            "a paid one starred too": [*act_on_paid("Add to starred"), *flag(unpaid)],
        },
        guesses={
            "a paid invoice": flag(paid),
            "every invoice": [
                search(f"{firm} invoice"),
                click("button", "Select all"),
                click("button", "Share"),
                *invite(bookkeeper, role),
                click("button", "Done"),
                click("button", "Add to starred"),
            ],
        },
        detours={
            "a paid one starred and shared, then neither": detour(
                slip=flag(paid),
                undo=[
                    click("button", "Remove from starred"),
                    click("button", "Share"),
                    click("button", f"Remove {bookkeeper.name}"),
                    click("button", "Done"),
                    click("button", "Close preview"),
                ],
                finish=flag(unpaid),
            )
        },
    )
