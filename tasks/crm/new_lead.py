# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    created,
    detour,
    fill,
    new_id,
    on_day,
    point,
    select,
    text,
)

from ._content import JOBS
from ._world import FORM, HARMLESS, Crm, address, date_text, delete_a_form, weekday_ahead


def make(rng: Random) -> Task:
    crm = Crm(rng)
    person, (company, other_company) = crm.spare[0], crm.companies[:2]
    email, job, due = address(person, company), rng.choice(JOBS), weekday_ahead(rng, 2, 30)
    stage, stage_label = rng.choice([("mql", "Marketing Qualified Lead"), ("sql", "Sales Qualified Lead")])
    title = rng.choice(["Intro call", "Qualify the lead", "Talk through pricing"])

    def add(employer: str) -> list[Step]:
        return [
            click("link", "Contacts"),
            click("button", "Create contact"),
            fill("First name", person.first),
            fill("Last name", person.last),
            fill("Email", email),
            fill("Job title", job),
            select("Company", employer, within=FORM),
            select("Lifecycle stage", stage_label, within=FORM),
            click("button", "Create", within=FORM),
            click("link", "Tasks"),
            click("button", "Create task"),
            fill("Title", title),
            select("Type", "Call", within=FORM),
            fill("Due date", date_text(due)),
            select("Contact", person.name, within=FORM),
            click("button", "Create", within=FORM),
        ]

    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"I just met {person.name} ({email}), whose job title at {company['name']} is {job}. Add a contact "
            f"with those details as a {stage_label}. Then create a task of type Call titled “{title}”, linked to "
            f"the new contact and due on {date_text(due)}."
        ),
        state=crm.state(),
        shows=[crm.me.name],
        checks=[
            created(
                "contacts",
                point("the contact exists", {"email": text(email)}),
                point("its name is right", {"firstName": text(person.first), "lastName": text(person.last)}),
                point("its job and company are right", {"jobTitle": text(job), "companyId": company["id"]}),
                point("its lifecycle stage is right", {"lifecycleStage": stage}),
            ),
            created(
                "tasks",
                point("the task exists", {"title": text(title)}),
                point("it is a call", {"type": "call"}),
                point("it is due on the day", {"dueDate": on_day(due)}),
                point("it is linked to the new contact", {"contactId": new_id("contacts")}),
            ),
        ],
        harmless=HARMLESS,
        reference=add(company["name"]),
        near_misses={
            "another company": add(other_company["name"]),
            "a form deleted as well": [*add(company["name"]), *delete_a_form()],
        },
        detours={
            "another company, corrected": detour(
                slip=add(other_company["name"]),
                undo=[
                    fill("Search Pipewell", email),
                    click("option", person.name),
                    click("button", "Edit contact"),
                    select("Company", company["name"], within=FORM),
                    click("button", "Save"),
                ],
                finish=[],
            )
        },
    )
