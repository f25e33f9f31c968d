# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, element, fill, value

from ._world import HARMLESS, VENDORS, Mailbox, pdf

NOTICES = (
    ("Our invoice address is changing", "From April we bill from our new office. A map is attached.", "Map"),
    ("Your next invoice will be late", "We are moving to a new billing system.", None),
    ("New prices from your next invoice", "Our price list for April is attached.", "Price list"),
    ("Thank you for your payment", "Your last invoice is settled, and your account is up to date.", None),
    ("A new contact for invoice queries", "The details of our accounts desk are attached.", "Contacts"),
    ("How to pay an invoice online", "Our guide to the new portal is attached.", "Portal guide"),
)


def make(rng: Random) -> Task:
    mailbox = Mailbox(rng)
    vendor, other_vendor = rng.sample(VENDORS, 2)
    *earlier, older, latest, unrelated = sorted(rng.sample(range(1100, 9900), 6))

    def invoice(sender: str, number: int, days: float) -> dict[str, object]:
        text = "Please find this month's invoice attached. Payment is due in 30 days."
        return mailbox.add(
            sender, f"Invoice {number}", text, days, folder="archive", attachments=pdf(f"{number}.pdf")
        )

    target = invoice(vendor, latest, rng.uniform(12, 16))
    invoice(vendor, older, 44)
    for months, number in enumerate(reversed(earlier)):
        invoice(vendor, number, 75 + 30 * months)
    invoice(other_vendor, unrelated, 9)
    # How many newer messages stand above the invoice in a search differs with the seed.
    for subject, text, file in rng.sample(NOTICES, rng.randint(1, len(NOTICES))):
        mailbox.add(vendor, subject, text, rng.uniform(2, 11), attachments=pdf(f"{file}.pdf") if file else [])

    def star(*numbers: int) -> list[Step]:
        stars = [click("button", "Star", within=element("row", f"Invoice {number}")) for number in numbers]
        return [fill("Search mail", f"{vendor}\n"), *stars]

    return Task(
        split=SEARCH,
        difficulty="easy",
        instruction=f"Find the most recent email from {vendor} that has an invoice attached, and star it.",
        state=mailbox.state(),
        shows=[mailbox.newest()["subject"]],
        checks=[value("the latest invoice is starred", f"emails/{target['id']}/starred", True)],
        harmless=HARMLESS,
        reference=star(latest),
        near_misses={"an older invoice": star(older), "the one before it too": star(latest, older)},
        guesses={"the oldest invoice": star(earlier[0]), "every invoice": star(latest, older, *earlier)},
        detours={
            "an older invoice starred, then unstarred": detour(
                slip=star(older),
                undo=[click("button", "Star", within=element("row", f"Invoice {older}"))],
                finish=star(latest),
            )
        },
    )
