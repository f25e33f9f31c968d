from random import Random

from cuakit.authoring import SEARCH, Person, Step, Task, any_of, click, fill, text, value

from ._world import HARMLESS, JOBS, Office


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
    path = f"contacts/{contact['id']}"

    def update(number: str, *also: Step) -> list[Step]:
        return [
            fill("Search mail", person.name),
            click("row", "My new details"),
            click("row", "A correction"),
            click("button", "People"),
            fill("Search people", person.first),
            click("row", person.name),
            click("button", "Edit"),
            fill("Job title", job),
            fill("Mobile phone", number),
            *also,
            click("button", "Save"),
            click("button", "Add to favorites"),
        ]

    spellings = (number, number.replace("-", ""), number.replace("-", " "), f"({number[:3]}) {number[4:]}")
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"{person.name} emailed me about a new job title and a new mobile number. Bring both up to date "
            "on their contact card, going by the latest they told me, and add them to my favorite contacts."
        ),
        state=office.state(),
        shows=[office.newest()],
        checks=[
            value("the job title is the new one", f"{path}/jobTitle", text(job)),
            value("the mobile number is the corrected one", f"{path}/mobilePhone", any_of(*spellings), 2),
            value("the contact is a favorite", f"{path}/isFavorite", True),
        ],
        harmless=HARMLESS,
        reference=update(number),
        near_misses={
            "the number that was later corrected": update(mistyped),
            "the business phone is overwritten too": update(number, fill("Business phone", number)),
        },
    )
