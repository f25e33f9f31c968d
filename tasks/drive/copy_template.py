from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, fill, point, text

from ._world import FIRMS, HARMLESS, Drive, act_on, enter

SHEETS = ("Budget", "Timesheet", "Estimate", "Schedule")


def make(rng: Random) -> Task:
    drive = Drive(rng)
    firm, *other_firms = rng.sample(FIRMS, 4)
    for name in (firm, *other_firms):
        drive.add("Agreement.pdf", f"Clients/{name}")
    sheet, other_sheet = rng.sample(SHEETS, 2)
    first = rng.randint(1, 6)
    versions = [drive.add(f"{sheet} template v{first + n}", "Templates", "spreadsheet") for n in range(3)]
    drive.add(f"{other_sheet} template v{first + 3}", "Templates", "spreadsheet")
    name = f"{firm} {sheet.lower()} {rng.choice(['April', 'May', 'June'])}"

    def copy(template: str) -> list[Step]:
        return [
            enter("Templates"),
            *act_on(template, "Make a copy"),
            *act_on("Copy of", "Rename"),
            fill("New name", f"{name}\n"),
            *act_on(name, "Move"),
            click("radio", f"Clients / {firm}"),
            click("button", "Move"),
        ]

    latest = versions[-1]
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Make a copy of the highest-numbered version of the {sheet.lower()} template in my Templates folder. "
            f"Name the copy “{name}” and put it in Clients > {firm}. The templates must stay as they are."
        ),
        state=drive.state(),
        shows=["Work Projects", "Templates"],
        checks=[
            created(
                "items",
                point("the latest version is copied", {"content": latest["content"], "trashed": False}),
                point("the copy is named", {"name": text(name)}),
                point("it is in the client's folder", {"parentId": drive.folder(f"Clients/{firm}")["id"]}),
            )
        ],
        harmless=HARMLESS,
        reference=copy(latest["name"]),
        near_misses={
            "an older version": copy(versions[0]["name"]),
            "the template trashed": [*copy(latest["name"]), *act_on(latest["name"], "Move to trash")],
        },
    )
