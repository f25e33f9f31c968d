# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    arriving,
    click,
    created,
    detour,
    element,
    fill,
    naming,
    point,
)

from ._world import CUSTOMERS, HARMLESS, ME, Company, delete_message, open_conversation, search


def make(rng: Random) -> Task:
    company = Company(rng)
    customer, other_customer = rng.sample(CUSTOMERS, 2)
    asker, seller, bystander = rng.sample(company.colleagues, 3)
    first, signed, withdrawn, unrelated = (str(number) for number in rng.sample(range(10000, 99999), 4))
    age = rng.uniform(17, 27)
    parent = company.post("support", seller, f"Quote Q-{first} has gone out to {customer}.", age)
    company.chatter("support", parent, age, rng.randint(1, 4))
    for days, words in (
        (1, f"They want more seats, so I replaced it with Q-{signed}."),
        (2, f"I also sent Q-{withdrawn}, with a two-year term."),
        (4, "They turned down the two-year term, and signed the one with more seats."),
    ):
        company.post("support", seller, words, age - days, parent)
    company.post("support", seller, f"{other_customer} has signed quote Q-{unrelated}.", rng.uniform(3, 14))
    dm, other_dm = company.dm_with(asker), company.dm_with(bystander)
    company.post(dm, asker, f"I need to invoice {customer}. Which quote did they sign?", 0.1)
    company.post(other_dm, bystander, "Do we have a template for a quote?", 0.4)
    company.post(other_dm, ME, "Yes, it is in the sales folder.", 0.3)
    name = company.people[asker].name
    look_up = [open_conversation(name), search(f"quote {customer}"), click("link", "View in #support: Quote")]

    def answer(number: str, to: str = name) -> list[Step]:
        return [open_conversation(to), fill(f"Message {to}", f"It is Q-{number}.\n")]

    reference = [*look_up, *answer(signed)]
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"{name} asked me in a direct message which quote a customer signed. Find out from our channels, and "
            "answer in that direct message with the number of the signed quote, and no other number."
        ),
        state=company.state(),
        shows=(company.name, name),
        checks=[
            created(
                f"messages/{dm}",
                point("an answer is sent", {"senderId": ME}),
                point(
                    "it gives the signed quote",
                    {"content": naming(signed, among=[first, withdrawn, unrelated])},
                    2,
                    required=True,
                ),
            )
        ],
        # An answer in a thread under the question is in that direct message too.
        harmless=(*HARMLESS, arriving("threads", {"dmId": dm})),
        reference=reference,
        near_misses={
            "sent to someone else": answer(signed, company.people[bystander].name),
            "a stray reaction": [
                *reference,
                click("button", "React 👍", within=element("article", "I need to invoice")),
            ],
        },
        guesses={
            "the first quote": answer(first),
            "the last quote in the thread": answer(withdrawn),
            "another customer's quote": answer(unrelated),
            "every number": answer(f"{first} or Q-{signed} or Q-{withdrawn}"),
        },
        detours={
            "the first quote, deleted": detour(
                slip=answer(first), undo=delete_message("It is Q-"), finish=reference
            )
        },
    )
