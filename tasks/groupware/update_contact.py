# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Person,
    Step,
    Task,
    click,
    condition,
    detour,
    fill,
    only_if,
    text,
    value,
)

from ._world import HARMLESS, JOBS, Office, spellings

CHAT = (
    ("Lunch next month?", "I am in town on the first Thursday, if you are free."),
    ("That article", "Here is the piece about supplier audits that I mentioned."),
    ("Thanks for the introduction", "We had a good call, and will meet again soon."),
    ("Conference tickets", "The early rate ends this week."),
    ("Photos from the open day", "They are in the shared folder."),
)


def make(rng: Random) -> Task:
    office = Office(rng)
    person = office.people[0]
    namesake = Person(person.first, office.people[1].last)
    old_job, job = rng.sample(JOBS, 2)
    old, mistyped, number, unrelated = (f"971-555-01{n:02}" for n in rng.sample(range(100), 4))
    contact = office.add_contact(person, jobTitle=old_job, mobilePhone=old)
    office.add_contact(namesake, jobTitle=old_job)
    opening = (
        "A little news from my side, which I have been meaning to pass on ever since we last spoke in person."
    )
    news = f"{opening} My job title is now {job}, and my new mobile number is {mistyped}."
    office.add_mail(person, "My new details", news, rng.uniform(14, 19), "archive")
    apology = (
        "Sorry to write twice. I was typing on the train last time, and did not check before I pressed send."
    )
    office.add_mail(person, "A correction", f"{apology} My mobile number is {number}.", rng.uniform(10, 13))
    office.add_mail(namesake, "New mobile number", f"Please use {unrelated} from now on.", rng.uniform(2, 8))
    # How many newer messages stand above the two in a search differs with the seed.
    for subject, words in rng.sample(CHAT, rng.randint(0, len(CHAT))):
        office.add_mail(person, subject, words, rng.uniform(1, 12))
    path = f"contacts/{contact['id']}"

    def update(number: str, *also: Step, title: str = job) -> list[Step]:
        return [
            fill("Search mail", person.name),
            click("row", "My new details"),
            click("row", "A correction"),
            click("button", "People"),
            fill("Search people", person.first),
            click("row", person.name),
            click("button", "Edit"),
            fill("Job title", title),
            fill("Mobile phone", number),
            *also,
            click("button", "Save"),
            click("button", "Add to favorites"),
        ]

    favor_namesake = [
        click("button", "People"),
        fill("Search people", person.first),
        click("row", namesake.name),
    ]
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"{person.name} emailed me about a new job title and a new mobile number. Bring both up to date "
            "on their contact card, going by the latest they told me, and add them to my favorite contacts."
        ),
        state=office.state(),
        shows=[office.newest()],
        checks=only_if(
            condition(
                "the card has the latest news",
                path,
                {"jobTitle": text(job), "mobilePhone": spellings(number)},
            ),
            value("the job title is the new one", f"{path}/jobTitle", text(job)),
            value("the mobile number is the corrected one", f"{path}/mobilePhone", spellings(number), 2),
            value("the contact is a favorite", f"{path}/isFavorite", True),
        ),
        harmless=HARMLESS,
        reference=update(number),
        near_misses={
            "not made a favorite": update(number)[:-1],
            "the business phone is overwritten too": update(number, fill("Business phone", number)),
        },
        guesses={
            "the number that was later corrected": update(mistyped),
            "both numbers": update(f"{mistyped} or {number}"),
            "a guessed job title": update(
                number, title=next(each for each in JOBS if each not in (job, old_job))
            ),
        },
        detours={
            "a namesake made a favorite, then not": detour(
                slip=[*favor_namesake, click("button", "Add to favorites")],
                undo=[click("button", "Remove from favorites"), click("button", "Mail")],
                finish=update(number),
            )
        },
    )
