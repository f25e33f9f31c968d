# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from datetime import timedelta
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    exactly,
    fill,
    on_day,
    point,
    text,
)

from ._world import COLORS, COMPANIES, HARMLESS, JOBS, PROJECTS, TODAY, Office, phone, said, spellings


def make(rng: Random) -> Task:
    office = Office(rng)
    person, company, job, number = office.people[0], rng.choice(COMPANIES), rng.choice(JOBS), phone(rng)
    category = f"{rng.choice(list(COLORS))} category"
    title = f"Ask {person.first} for the {rng.choice(PROJECTS)} quote"
    due = TODAY + timedelta(days=rng.randint(2, 20))

    def record(phone_field: str) -> list[Step]:
        return [
            click("button", "People"),
            click("button", "New contact"),
            fill("First name", person.first),
            fill("Last name", person.last),
            fill("Email", person.email),
            fill(phone_field, number),
            fill("Job title", job),
            fill("Company", company),
            click("checkbox", category),
            click("button", "Save"),
            click("button", "Tasks"),
            fill("Due date", said(due)),
            fill("New task", title),
            click("button", "Add task"),
            click("button", "High importance", within=element("row", title)),
        ]

    numbers = exactly(spellings(number))
    done = click("checkbox", "Completed", within=element("row", office.tasks[0]["title"]))
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Add {person.name} to my contacts with the {category}: {job} at {company}, email {person.email}, "
            f"business phone {number}. Then add a task of high importance called “{title}”, due {said(due)}."
        ),
        state=office.state(),
        shows=[office.newest()],
        checks=[
            created(
                "contacts",
                point("the contact exists", {"displayName": text(person.name)}),
                point("it has the email", {"emailAddresses": exactly({"address": text(person.email)})}),
                point("it has the business phone", {"businessPhones": numbers}),
                point("it has the job and company", {"jobTitle": text(job), "companyName": text(company)}),
                point(f"it has the {category}", {"categories": exactly(category)}),
            ),
            created(
                "tasks",
                point("the task exists, and is open", {"title": text(title), "completed": False}),
                point("it is due on the day", {"dueDate": on_day(due)}),
                point("it is of high importance", {"importance": "high"}),
            ),
        ],
        harmless=HARMLESS,
        reference=record("Business phone"),
        near_misses={
            "the number is saved as a mobile": record("Mobile phone"),
            "another task is deleted": [
                *record("Business phone"),
                click("button", "Delete task", within=element("row", office.tasks[0]["title"])),
            ],
        },
        detours={
            "another task ticked, then unticked": detour(
                slip=[click("button", "Tasks"), done], undo=[done], finish=record("Business phone")
            )
        },
    )
