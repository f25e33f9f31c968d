# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, detour, fill, new_id, point, text, value

from ._world import SHOWS, Team, confirm, name_of, open_record


def make(rng: Random) -> Task:
    team = Team(rng)
    lead = team.lead(status="Working")
    namesake = team.lead(status="Working", firstName=lead["firstName"], lastName=lead["lastName"])
    name = name_of(lead)
    go, astray = (open_record("Leads", each["company"], name) for each in (lead, namesake))
    start, untick = click("button", "Convert"), click("checkbox", "Create an opportunity")
    solution = [*go, start, untick, confirm("Convert")]

    def mark(status: str) -> list[Step]:
        return [click("button", status), click("button", "Mark as current status")]

    return Task(
        split=RECORDS,
        difficulty="easy",
        instruction=(
            f"Convert the lead {name} of {lead['company']} into an account and a contact. There is no deal to "
            "speak of yet, so do not create an opportunity."
        ),
        state=team.state(),
        shows=SHOWS,
        checks=[
            created("accounts", point("the company is an account", {"name": text(lead["company"])})),
            created(
                "contacts",
                point("the lead is a contact", {"email": lead["email"]}),
                point("in that account", {"accountId": new_id("accounts")}),
            ),
            value("the lead is qualified", f"leads/{lead['leadId']}/status", "Qualified"),
        ],
        reference=solution,
        near_misses={
            "with an opportunity": [*go, start, confirm("Convert")],
            "the namesake": [*astray, start, untick, confirm("Convert")],
            "only marked as qualified": [*go, *mark("Qualified")],
            "another account name": [*go, start, untick, fill("Account name", name), confirm("Convert")],
        },
        detours={
            "the namesake qualified, and put back": detour(
                slip=[*astray, *mark("Qualified")], undo=mark("Working"), finish=solution
            )
        },
    )
