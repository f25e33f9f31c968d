# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, element, exactly, fill, value

from ._world import COLORS, COMPANIES, HARMLESS, PROJECTS, Json, Office

NOTICES = (
    ("Plans for {}", "We start the next stage in April, and will invoice once it is done."),
    ("A new contact for {}", "Please send invoice queries to our accounts desk."),
    ("Thanks for your payment on {}", "Your January invoice is settled."),
    ("Quote for more work on {}", "Our quote is attached. It is not an invoice, so there is nothing to pay."),
    ("Timesheets for {}", "Here are the hours behind our last invoice."),
)


def make(rng: Random) -> Task:
    office = Office(rng)
    vendor, rival = rng.sample(COMPANIES, 2)
    project, other_project = rng.sample(PROJECTS, 2)
    category = f"{rng.choice(list(COLORS))} category"
    numbers = iter(rng.sample(range(1000, 9999), 7))

    def invoice(sender: str, project: str, days: float, folder: str = "inbox") -> Json:
        number = next(numbers)
        text = f"This covers our work on {project}. The total is ${rng.randint(300, 950)}, due in 30 days."
        file = {"id": f"att-{number}", "name": f"invoice-{number}.pdf", "contentType": "application/pdf"}
        files = [
            file | {"size": 48200, "isInline": False, "content": f"Invoice {number}\n{sender}\n\n{text}"}
        ]
        return office.add_mail(sender, f"Invoice {number}", text, days, folder, attachments=files)

    target = invoice(vendor, project, rng.uniform(9, 13), "archive")
    older = invoice(vendor, project, rng.uniform(16, 20))
    for days in (44, 75, 105):
        invoice(vendor, project, days, "invoices")
    # How many newer messages stand above the invoice in a search differs with the seed.
    for subject, text in rng.sample(NOTICES, rng.randint(1, len(NOTICES))):
        file = {"id": f"att-{subject.split()[0]}", "name": f"{subject.split()[0]}.pdf", "size": 31400}
        attached = {"attachments": [file]} if subject.startswith(("Quote", "Timesheets")) else {}
        office.add_mail(vendor, subject.format(project), text, rng.uniform(1, 8), **attached)
    invoice(vendor, other_project, rng.uniform(2, 6))
    invoice(rival, project, rng.uniform(1, 8))
    tools, path = element("toolbar"), f"messages/{target['id']}"

    def mark(flag: str, folder: str) -> list[Step]:
        return [
            click("button", flag, within=tools),
            click("button", "Categorize"),
            click("menuitemcheckbox", category),
            click("button", "Move to"),
            click("menuitem", folder),
        ]

    search = fill("Search mail", f"{vendor} {project}")

    def file_away(message: Json) -> list[Step]:
        return [search, click("row", message["subject"]), *mark("Flag", "Invoices")]

    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Find the most recent invoice that {vendor} sent for their work on {project}; it may not be in "
            f"my inbox. Flag it, give it the {category}, and move it to the Invoices folder."
        ),
        state=office.state(),
        shows=[office.newest()],
        checks=[
            value("the invoice is flagged", f"{path}/flag/flagStatus", "flagged"),
            value(f"it has the {category}", f"{path}/categories", exactly(category)),
            value("it is in Invoices", f"{path}/parentFolderId", "folder-invoices"),
        ],
        harmless=HARMLESS,
        reference=file_away(target),
        near_misses={
            "left in the archive": file_away(target)[:-2],
            "the older invoice as well": file_away(target) + file_away(older)[1:],
        },
        guesses={
            "the older invoice in the inbox": file_away(older),
            "every search result": [search, click("checkbox", "Select all"), *mark("Flag", "Invoices")],
        },
        detours={
            "the older invoice filed, then put back": detour(
                slip=file_away(older), undo=mark("Unflag", "Inbox"), finish=file_away(target)
            )
        },
    )
