from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, element, exactly, fill, value

from ._world import COLORS, COMPANIES, HARMLESS, PROJECTS, Json, Office


def make(rng: Random) -> Task:
    office = Office(rng)
    vendor, rival = rng.sample(COMPANIES, 2)
    project, other_project = rng.sample(PROJECTS, 2)
    category = f"{rng.choice(list(COLORS))} category"
    numbers = iter(rng.sample(range(1000, 9999), 5))

    def invoice(sender: str, project: str, days: float, folder: str = "inbox") -> Json:
        number = next(numbers)
        text = f"This covers our work on {project}. The total is ${rng.randint(300, 950)}, due in 30 days."
        file = {"id": f"att-{number}", "name": f"invoice-{number}.pdf", "contentType": "application/pdf"}
        files = [file | {"size": 48200, "isInline": False}]
        return office.add_mail(sender, f"Invoice {number}", text, days, folder, attachments=files)

    target = invoice(vendor, project, rng.uniform(9, 13), "archive")
    older = invoice(vendor, project, rng.uniform(16, 20))
    invoice(vendor, project, 44, "invoices")
    invoice(vendor, other_project, rng.uniform(2, 6))
    invoice(rival, project, rng.uniform(1, 8))
    tools, path = element("toolbar"), f"messages/{target['id']}"

    def file_away(message: Json) -> list[Step]:
        return [
            fill("Search mail", f"{vendor} {project}"),
            click("row", message["subject"]),
            click("button", "Flag", within=tools),
            click("button", "Categorize"),
            click("menuitemcheckbox", category),
            click("button", "Move to"),
            click("menuitem", "Invoices"),
        ]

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
            "the older invoice in the inbox": file_away(older),
            "the older invoice as well": file_away(target) + file_away(older)[1:],
        },
    )
