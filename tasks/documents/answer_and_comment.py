from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    containing,
    created,
    element,
    fill,
    point,
    text,
)

from ._world import FIRMS, HARMLESS, Library, table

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
    asker, other_asker = rng.sample(library.others, 2)
    suppliers = dict(zip(rng.sample(SERVICES, 5), rng.sample(FIRMS, 5), strict=True))
    service, other_service = rng.sample(list(suppliers), 2)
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
    library.comment(
        doc, other_asker, f"Which supplier handles {other_service.lower()}?", quotedText="Suppliers"
    )
    thread = element("article", asker.name)

    def review(supplier: str) -> list[Step]:
        return [
            click("link", title),
            click("button", "Comments"),
            fill("Reply", f"It is {supplier}.", within=thread),
            click("button", "Send reply", within=thread),
            click("button", "Find and replace"),
            fill("Find", claim),
            click("button", "Add comment"),
            fill("New comment", question),
            click("button", "Comment"),
        ]

    others = [name for name in suppliers.values() if name != suppliers[service]]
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
        checks=[
            created(
                f"comments/{asked['id']}/replies",
                point(
                    "the reply names the supplier",
                    {"content": containing(suppliers[service], without=others)},
                    2,
                ),
            ),
            created(
                "comments",
                point("the comment is added", {"docId": doc["id"], "content": text(question)}),
                point(
                    "it is on those words",
                    {"quotedText": containing(claim, without=[other for other in claims if other != claim])},
                ),
            ),
        ],
        harmless=HARMLESS,
        reference=review(suppliers[service]),
        near_misses={
            "the wrong supplier": review(suppliers[other_service]),
            "the thread resolved too": [
                *review(suppliers[service]),
                click("button", "Resolve", within=thread),
            ],
        },
    )
