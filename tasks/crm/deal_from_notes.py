# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import datetime
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    fill,
    on_day,
    point,
    select,
    text,
)

from ._world import FORM, HARMLESS, STAGES, Crm, date_text, delete_a_form, short_name, weekday_ahead


def make(rng: Random) -> Task:
    crm = Crm(rng)
    person, (company, other_company) = crm.spare[0], crm.companies[:2]
    buyer, namesake = crm.contact(person, company), crm.contact(person, other_company)
    for employer in crm.companies[2 : rng.randint(3, 5)]:
        crm.contact(person, employer)
    budget, old_budget, other_budget = rng.sample(range(12_000, 96_000, 250), 3)
    closes, old_date = weekday_ahead(rng, 45, 90), weekday_ahead(rng, 15, 40)
    for about, days, opening, amount, day in (
        (buyer, 17, "Good first call about moving their data over to us.", old_budget, old_date),
        (buyer, 8, "Spoke again after their finance review, and the plan has changed.", budget, closes),
        (
            namesake,
            6,
            "Caught up about the timeline for moving their data over to us.",
            other_budget,
            old_date,
        ),
    ):
        crm.note(
            "contact",
            about,
            f"{opening} Budget is ${amount:,}, and they will sign on {date_text(day)}.",
            days,
        )
    name = f"{short_name(company)} data migration"
    stage, owner = rng.choice(list(STAGES)[1:4]), rng.choice(crm.team[1:])

    def create(amount: int, day: datetime = closes) -> list[Step]:
        return [
            click("link", "Contacts"),
            fill("Search contacts", person.name),
            click("button", person.name, within=element("row", (person.name, company["name"]))),
            click("button", "Add deal"),
            fill("Deal name", name),
            select("Stage", STAGES[stage][0], within=FORM),
            fill("Amount", str(amount)),
            fill("Close date", date_text(day)),
            fill("Owner", owner),
            select("Company", company["name"], within=FORM),
            click("button", "Create", within=FORM),
            click("button", "Close"),
        ]

    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"Create a deal called “{name}” in the {STAGES[stage][0]} stage, owned by {owner}. Link it to "
            f"{company['name']} and to {person.name}, who works there. Take the amount and the close date from "
            f"the budget and the signing date in the most recent note on {person.first}'s contact record."
        ),
        state=crm.state(),
        shows=[crm.me.name],
        checks=[
            created(
                "deals",
                point("the deal exists", {"name": text(name)}),
                point("its stage is right", {"stage": stage}),
                point("its owner is right", {"owner": text(owner)}),
                point("it is linked to the company", {"companyId": company["id"]}),
                point("it is linked to the buyer alone", {"contactIds": [buyer["id"]]}),
                point("its amount is the latest budget", {"amount": budget}, 2, required=True),
                point(
                    "it closes on the latest signing date", {"closeDate": on_day(closes)}, 2, required=True
                ),
            )
        ],
        harmless=HARMLESS,
        reference=create(budget),
        near_misses={"a form deleted as well": [*create(budget), *delete_a_form()]},
        guesses={
            "the superseded budget": create(old_budget),
            "the superseded date": create(budget, old_date),
            "a namesake's note": create(other_budget, old_date),
        },
        detours={
            "the superseded budget, deleted": detour(
                slip=create(old_budget),
                undo=[
                    fill("Search Pipewell", name),
                    click("option", name),
                    click("button", "Delete deal"),
                    click("button", "Delete", within=FORM),
                ],
                finish=create(budget),
            )
        },
    )
