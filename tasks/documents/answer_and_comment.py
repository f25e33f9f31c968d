# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    containing,
    created,
    detour,
    element,
    fill,
    naming,
    only_if,
    point,
    text,
)

from ._world import FIRMS, HARMLESS, Library, go_home, table

SERVICES = ("Catering", "Lighting", "Printing", "Transport", "Security")
CLAIMS = (
    "doors open at nine",
    "parking is free for guests",
    "the hall seats four hundred",
    "badges are posted ahead",
)
QUESTIONS = (
    "Has the venue confirmed this?",
    "Please check this with the venue.",
    "Do we have this in writing?",
)


def make(rng: Random) -> Task:
    library = Library(rng)
    asker, *other_askers = rng.sample(library.others, rng.randint(2, 5))
    suppliers = dict(zip(rng.sample(SERVICES, 5), rng.sample(FIRMS, 5), strict=True))
    service, *other_services = rng.sample(list(suppliers), len(suppliers))
    claims = rng.sample(CLAIMS, 4)
    claim, question = rng.choice(claims), rng.choice(QUESTIONS)
    title = f"{library.project} {rng.choice(['Conference', 'Open Day', 'Summit'])} Plan"
    doc = library.add(
        title,
        f"<h1>{title}</h1>{library.prose()}<h2>Venue</h2><p>As things stand, {claims[0]} and {claims[1]}. "
        f"We also assume that {claims[2]}, and that {claims[3]}.</p><h2>Suppliers</h2>"
        + table(("Service", "Supplier"), *suppliers.items()),
    )
    library.add(f"{title} (last year)")
    asked = library.comment(doc, asker, f"Which supplier handles {service.lower()}?", quotedText="Suppliers")
    for other_asker, other in zip(other_askers, other_services, strict=False):
        library.comment(doc, other_asker, f"Which supplier handles {other.lower()}?", quotedText="Suppliers")
    thread = element("article", asker.name)

    opening = [click("link", title), click("button", "Comments")]

    def answer(supplier: str) -> list[Step]:
        return [
            fill("Reply", f"It is {supplier}.", within=thread),
            click("button", "Send reply", within=thread),
        ]

    def review(supplier: str) -> list[Step]:
        return [
            *opening,
            *answer(supplier),
            click("button", "Find and replace"),
            fill("Find", claim),
            click("button", "Add comment"),
            fill("New comment", question),
            click("button", "Comment"),
        ]

    right, wrong = suppliers[service], suppliers[other_services[0]]
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"In “{title}”, reply to {asker.name}'s comment with the name of the one supplier it asks about, and "
            f"leave the thread open. Then select the words “{claim}” in the text and add this comment on them: "
            f"“{question}”"
        ),
        state=library.state(),
        shows=[library.newest()["title"]],
        checks=only_if(
            created(
                f"comments/{asked['id']}/replies",
                point("the comment has a reply", {"userId": library.id_of(library.me)}),
                point("it names the supplier", {"content": naming(right, among=FIRMS)}, required=True),
            ),
            created(
                "comments",
                point("the comment is added", {"docId": doc["id"], "content": text(question)}),
                point(
                    "it is on those words",
                    {"quotedText": containing(claim, without=[other for other in claims if other != claim])},
                ),
            ),
        ),
        harmless=HARMLESS,
        reference=review(right),
        near_misses={
            "no comment is added": [*opening, *answer(right)],
            "the thread resolved too": [
                *review(right),
                click("button", "Resolve", within=thread),
            ],
        },
        guesses={
            "the wrong supplier": review(wrong),
            "every supplier": review(", ".join(suppliers.values())),
        },
        detours={
            "a wrong reply, deleted": detour(
                slip=[*opening, *answer(wrong)],
                undo=[click("button", "Delete reply"), click("button", "Close comments"), go_home()],
                finish=review(right),
            ),
            "a wrong reply, corrected": detour(
                slip=review(wrong),
                undo=[click("button", "Edit reply"), fill("Edited text", f"{right}\n")],
                finish=[click("button", "Close comments")],
            ),
        },
    )
