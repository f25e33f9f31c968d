from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, exactly, value

from ._world import FIRMS, HARMLESS, Drive, enter, invite, search

PLACES = ("Clients/Invoices", "Work Projects/Reports", "Archive", "Clients/Invoices")


def make(rng: Random) -> Task:
    drive = Drive(rng)
    firm, *other_firms = rng.sample(FIRMS, 3)
    bookkeeper, role = rng.choice(drive.others), rng.choice(("viewer", "commenter"))
    unpaid = rng.randint(1, 3)
    invoices = {}
    for name in (firm, *other_firms):
        for n, number in enumerate(sorted(rng.sample(range(1000, 9999), 4))):
            status = "Unpaid" if n == unpaid else "Paid in full"
            lines = f"Billed to: {name}\nDesign services: ${rng.randint(8, 60) * 50:,}.00\n\nStatus: {status}"
            file = f"{name} invoice {number}.pdf"
            invoices[name, n] = drive.add(file, rng.choice(PLACES), content=f"Invoice {number}\n{lines}")
    wanted = invoices[firm, unpaid]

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
            "a paid invoice": flag(unpaid - 1),
            "a paid one starred too": [
                *flag(unpaid),
                click("button", "Previous file"),
                click("button", "Add to starred"),
            ],
        },
    )
