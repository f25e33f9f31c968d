# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, element, value

from ._world import HARMLESS, Company, message_action, search


def make(rng: Random) -> Task:
    company = Company(rng)
    subject = rng.choice(("rollback", "release", "failover", "migration"))
    authors = rng.sample(company.colleagues, 4)
    decider = authors.pop()
    ages = [rng.uniform(start, start + 1.5) for start in (26, 23, 20)]
    drafts = [
        company.post(
            "engineering",
            author,
            f"My {subject} checklist: https://wiki.example.com/eng/{rng.randint(1000, 9999)}",
            age,
        )
        for author, age in zip(authors, ages, strict=True)
    ]
    order = rng.sample(range(3), 3)
    chosen, proposed, third = (company.people[authors[position]] for position in order)
    age = rng.uniform(15, 18)
    question = company.post(
        "engineering", decider, f"We have three {subject} checklists. Let's keep one.", age
    )
    company.post(
        "engineering", authors[order[2]], f"I vote for the one by {proposed.first}.", age - 0.01, question
    )
    company.chatter("engineering", question, age - 0.02, rng.randint(1, 4))
    company.post(
        "engineering", decider, f"Decided: we go with the one by {chosen.first}.", age - 0.2, question
    )
    for _ in range(rng.randint(0, 3)):
        place = rng.choice(("support", *company.projects[:2]))
        words = f"Do we need a {subject} checklist for {rng.choice(('the pilot', 'the API', 'mobile'))} too?"
        company.post(place, company.channels[place]["createdBy"], words, rng.uniform(1, 12))
    find = search(f"{subject} checklist")
    read = [find, click("link", "View in #engineering: We have three")]

    def pin(name: str, action: str = "Pin to channel") -> list[Step]:
        return message_action(f"{name}: My {subject}", action)

    jump = click("link", f"View in #engineering: My {subject}", nth=2 - order[0])
    reference = [*read, find, jump, *pin(chosen.name)]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"A few weeks ago, three people each posted a {subject} checklist in #engineering, and the team later "
            "decided which one to keep. Pin the message that links to that checklist."
        ),
        state=company.state(),
        shows=(company.name, "engineering"),
        checks=[
            value(
                "the chosen checklist is pinned, and no other",
                "channels/engineering/pinnedMessages",
                [drafts[order[0]]["messageId"]],
            )
        ],
        harmless=HARMLESS,
        reference=reference,
        near_misses={
            "bookmarked, not pinned": [
                find,
                click("button", "Bookmark", within=element("article", f"{chosen.name}: My {subject}")),
            ],
            "the channel starred too": [*reference, click("button", "Star channel")],
        },
        guesses={
            "the one that got a vote": [find, *pin(proposed.name)],
            "the third one": [find, *pin(third.name)],
            "all three": [find, *pin(proposed.name), *pin(chosen.name), *pin(third.name)],
        },
        detours={
            "the wrong one, then unpinned": detour(
                slip=[find, *pin(proposed.name)],
                undo=pin(proposed.name, "Unpin from channel"),
                finish=reference,
            )
        },
    )
