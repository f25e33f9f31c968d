# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Person,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    fill,
    only_if,
    point,
    text,
    value,
)

from ._world import FIRMS, HARMLESS, Library, bullets, search


def agreement(title: str, firm: str) -> str:
    return (
        f"<h1>{title}</h1><p>This agreement sets out the services that <strong>{firm}</strong> provides to us.</p>"
        "<h2>Services</h2>"
        + bullets(f"{firm} maintains the equipment at both sites.", "Visits are booked five days ahead.")
        + f"<h2>Fees</h2><p>{firm} invoices monthly, and we pay within thirty days.</p>"
        f"<h2>Ending the agreement</h2><p>Either we or {firm} may end it with ninety days of notice.</p>"
    )


def make(rng: Random) -> Task:
    library = Library(rng)
    old, new, rumored = rng.sample(FIRMS, 3)
    owner, other_owner, asker, gossip, bystander, *copiers = rng.sample(library.others, rng.randint(6, 9))
    title = f"{library.project} Supplier Agreement"
    label = rng.choice(("Before name change", "Signed original", "Pre-update text", "Old supplier name"))
    doc = library.add(title, agreement(title, old), owner=owner)
    library.keep_draft(doc)
    copy = library.add(title, agreement(title, old), owner=other_owner)
    for copier in copiers:
        library.add(title, agreement(title, old), owner=copier)
    library.add(
        f"{library.other_project} Supplier Agreement", agreement("Supplier Agreement", old), owner=owner
    )
    request = f"{old} has a new name, confirmed today: {new}. Please update the text."
    asked = library.comment(doc, asker, request, quotedText=old)
    library.comment(copy, asker, request, quotedText=old)
    library.comment(doc, gossip, f"I heard that they may become {rumored}.", resolved=True)
    library.comment(doc, bystander, "Is ninety days enough?", quotedText="ninety days of notice")

    def resolve(author: Person) -> Step:
        return click("button", "Resolve", within=element("article", author.name))

    def save_version(whose: Person) -> list[Step]:
        return [
            search(title),
            click("link", title, within=element("listitem", whose.name)),
            click("button", "Comments"),
            click("menuitem", "File"),
            click("menuitem", "Name current version"),
            fill("Version name", label),
            click("button", "Save"),
        ]

    def replace(name: str) -> list[Step]:
        return [
            click("button", "Find and replace"),
            fill("Find", old),
            fill("Replace with", name),
            click("button", "Replace all"),
        ]

    def update(whose: Person, name: str) -> list[Step]:
        return [*save_version(whose), *replace(name), resolve(asker)]

    path = f"documents/{doc['id']}"
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"Find the “{title}” that {owner.name} owns. {asker.name} left a comment there with the supplier's new "
            f"name. First save the current text as a version named “{label}”, then replace the old name with the "
            f"new one throughout the document, and resolve {asker.first}'s comment."
        ),
        state=library.state(),
        shows=[library.newest()["title"]],
        checks=only_if(
            value("the name is replaced throughout", f"{path}/content", text(agreement(title, new)), 3),
            created(
                f"{path}/versions",
                point("the version is named", {"label": text(label)}),
                point("it holds the old text", {"content": text(doc["content"])}),
            ),
            value("the comment is resolved", f"comments/{asked['id']}/resolved", True),
        ),
        harmless=HARMLESS,
        reference=update(owner, new),
        near_misses={
            "the comment left open": update(owner, new)[:-1],
            "another comment resolved too": [*update(owner, new), resolve(bystander)],
        },
        guesses={
            "someone else's copy": update(other_owner, new),
            "the rumored name": update(owner, rumored),
            "both names": update(owner, f"{new} or {rumored}"),
        },
        detours={
            "a wrong Replace all, undone by restoring the saved version": detour(
                slip=[*save_version(owner), *replace(rumored)],
                undo=[
                    click("button", "Version history"),
                    click("button", label),
                    click("button", "Restore this version"),
                    click("button", "Restore"),
                ],
                finish=[click("button", "Comments"), *replace(new), resolve(asker)],
            )
        },
    )
