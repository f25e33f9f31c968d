# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, detour, fill, naming, point

from ._world import HARMLESS, Json, Wiki, open_below, open_top, search_for


def make(rng: Random) -> Task:
    wiki = Wiki(rng)
    numbers = [str(number) for number in rng.sample(range(10000, 99999), 8)]
    for each, number in zip(wiki.vendors, numbers, strict=False):
        wiki.write(each, "text", f"The contract that we signed last year is CT-{number}.")
    place = rng.randrange(len(wiki.vendors))
    vendor, other = wiki.vendors[place]["title"], wiki.vendors[place - 1]["title"]
    withdrawn, current, unrelated = numbers[5:]
    later, earlier = (wiki.syncs[n] for n in sorted(rng.sample(range(len(wiki.syncs)), 2)))
    wiki.write(earlier, "bullet-list", f"We renewed with {vendor}. The new contract is CT-{withdrawn}.")
    wiki.write(
        later,
        "bullet-list",
        f"Legal found an error in the {vendor} renewal, so it was signed again as CT-{current}.",
    )
    wiki.write(rng.choice(wiki.syncs), "bullet-list", f"We renewed with {other} under CT-{unrelated}.")
    team, asker = rng.choice(wiki.teams), rng.choice(wiki.colleagues)
    asked = wiki.page("Budget review", team)
    wiki.write(asked, "text", "We are checking each vendor's contract against what we paid.")
    wiki.comment(asked, asker, f"Which contract are we on with {vendor} now?", 1)

    def answer(number: str, page: Json = asked) -> list[Step]:
        return [
            *search_for(vendor),
            click("link", later["title"]),
            open_top(team),
            *([open_below(page)] if page is asked else []),
            click("button", "Comments ("),
            fill("Add a comment", f"It is CT-{number}.\n"),
        ]

    others = [number for number in numbers if number != current]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"{wiki.people[asker].name} asked on the “Budget review” page which contract we have with {vendor} now. "
            "The vendor's own page may be out of date, so check the rest of the wiki. Answer in a new comment on "
            "“Budget review”, with the current contract number and no other."
        ),
        state=wiki.state(),
        shows=[wiki.name, team["title"]],
        checks=[
            created(
                "comments",
                point("the page has a new comment", {"pageId": asked["id"]}),
                point(
                    "it gives the current number",
                    {"content": naming(current, among=others)},
                    2,
                    required=True,
                ),
            )
        ],
        harmless=HARMLESS,
        reference=answer(current),
        near_misses={
            "on the team's page": answer(current, team),
            "the question resolved too": [*answer(current), click("button", "Resolve", nth=1)],
        },
        guesses={
            "the number on the vendor's page": answer(numbers[place]),
            "the first renewal": answer(withdrawn),
            "both renewals": answer(f"{withdrawn} or CT-{current}"),
        },
        detours={
            "the first renewal, deleted": detour(
                slip=answer(withdrawn), undo=[click("button", "Delete")], finish=answer(current)
            )
        },
    )
