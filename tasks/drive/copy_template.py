# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, detour, fill, point, text

from ._world import FIRMS, HARMLESS, Drive, act_on, enter

SHEETS = ("Budget", "Timesheet", "Estimate", "Schedule")


def make(rng: Random) -> Task:
    drive = Drive(rng)
    firm, *other_firms = rng.sample(FIRMS, 4)
    for name in (firm, *other_firms):
        drive.add("Agreement.pdf", f"Clients/{name}")
    sheet, other_sheet = rng.sample(SHEETS, 2)
    first, count = rng.randint(2, 8), rng.randint(3, 6)
    versions = [drive.add(f"{sheet} template v{first + n}", "Templates", "spreadsheet") for n in range(count)]
    drive.add(f"{other_sheet} template v{first + count}", "Templates", "spreadsheet")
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
                point("there is a new spreadsheet", {"type": "spreadsheet", "trashed": False}, 0.5),
                point("it is a copy of the latest version", {"content": latest["content"]}, required=True),
                point("the copy is named", {"name": text(name)}),
                point("it is in the client's folder", {"parentId": drive.folder(f"Clients/{firm}")["id"]}),
            )
        ],
        harmless=HARMLESS,
        reference=copy(latest["name"]),
        near_misses={
            "left in Templates": copy(latest["name"])[:5],
            "the template trashed": [*copy(latest["name"]), *act_on(latest["name"], "Move to trash")],
        },
        guesses={"an older version": copy(versions[0]["name"])},
        detours={
            "a whole folder copied, then trashed": detour(
                slip=act_on("Templates", "Make a copy"),
                undo=act_on("Copy of Templates", "Move to trash"),
                finish=copy(latest["name"]),
            )
        },
    )
