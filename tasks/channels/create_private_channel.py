# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, detour, exactly, fill, point, text

from ._world import CUSTOMERS, HARMLESS, ME, Company


def make(rng: Random) -> Task:
    company = Company(rng)
    customer = rng.choice(CUSTOMERS)
    name = f"deal-{customer.split()[0].lower()}"
    topic = f"Contract with {customer}, due in {rng.choice(('April', 'May', 'June'))}"
    first, second, bystander = rng.sample(company.colleagues, 3)
    names = {user: person.name for user, person in company.people.items()}
    menu = click("button", "Conversation actions")

    def create(*, private: bool = True) -> list[Step]:
        switch = [click("switch", "Make private")] if private else []
        return [click("button", "Create a channel"), fill("Name", name), *switch, click("button", "Create")]

    def set_up(*members: str) -> list[Step]:
        steps = [menu, click("menuitem", "Edit topic"), fill("Topic", f"{topic}\n")]
        steps += [menu, click("menuitem", "Add people")]
        for member in members:
            steps += [fill("Find a person", names[member]), click("button", f"{names[member]}, ")]
        return [*steps, click("button", "Done")]

    reference = [*create(), *set_up(first, second)]
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Create a private channel called {name} for just me, {names[first]} and {names[second]}, and set "
            f"its topic to “{topic}”."
        ),
        state=company.state(),
        shows=(company.name, "engineering"),
        checks=[
            created(
                "channels",
                point("the channel exists", {"name": text(name)}),
                point("it is private", {"isPrivate": True}),
                point("it has the topic", {"topic": text(topic)}),
                point("it has those three members", {"members": exactly(ME, first, second)}),
            )
        ],
        harmless=HARMLESS,
        reference=reference,
        near_misses={
            "a public channel": [*create(private=False), *set_up(first, second)],
            "one member too many": [*create(), *set_up(first, second, bystander)],
            "#general starred on the way": [click("button", "Star channel"), *reference],
        },
        detours={
            "a public channel, deleted": detour(
                slip=create(private=False),
                undo=[menu, click("menuitem", "Delete channel"), click("button", "Delete")],
                finish=reference,
            )
        },
    )
