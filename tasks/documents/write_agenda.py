# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from itertools import product
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    detour,
    exactly,
    fill,
    point,
    select,
    text,
    type_text,
)

from ._world import HARMLESS, TOPICS, Library, go_home

LISTS = {"bulleted": "ul", "numbered": "ol"}


def layouts(heading: str, tag: str, items: list[str]) -> list[str]:
    """The heading over the list, with the empty lines that pressing Enter once or twice too often leaves."""
    entries = "".join(f"<li><p>{item}</p></li>" for item in items)
    gaps = ["<p></p>" * count for count in range(3)]
    return [
        f"{above}{heading}{between}<{tag}>{entries}{spare}</{tag}>{below}"
        for above, between, spare, below in product(gaps[:2], gaps, ("", "<li><p></p></li>"), gaps)
    ]


def make(rng: Random) -> Task:
    library = Library(rng)
    title = f"{library.project} {rng.choice(['Kickoff', 'Planning Day', 'Steering Meeting', 'Workshop'])}"
    heading, level = rng.choice(("Agenda", "Topics", "Discussion points")), rng.choice((1, 2))
    kind, other_kind = rng.sample(list(LISTS), 2)
    items, guest, role = (
        rng.sample(TOPICS, 3),
        rng.choice(library.others),
        rng.choice(("commenter", "editor")),
    )
    library.add(title.replace(library.project, library.other_project))

    def write(kind: str) -> list[Step]:
        return [
            click("button", "Blank"),
            fill("Document title", title),
            click("textbox", "Document content"),
            select("Text style", f"Heading {level}"),
            type_text(f"{heading}\n"),
            click("button", f"{kind.title()} list"),
            type_text("\n".join(items)),
            click("button", "Share"),
            fill("Add people", guest.first),
            click("option", guest.name),
            select("Role", role.title()),
            click("button", "Share"),
            click("button", "Done"),
        ]

    formatted = layouts(f"<h{level}>{heading}</h{level}>", LISTS[kind], items)
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"Start a blank document titled “{title}”. It should hold just the line “{heading}” in the Heading "
            f"{level} style, followed by a {kind} list of these three items, in order and exactly as written: "
            f"“{items[0]}”, “{items[1]}”, “{items[2]}”. Share it with {guest.name} only, as {role}."
        ),
        state=library.state(),
        shows=[library.newest()["title"]],
        checks=[
            created(
                "documents",
                point("the document exists", {"title": text(title)}),
                point("it has the words", {"content": text(" ".join([heading, *items]))}),
                point("they are a heading and a list", {"content": any_of(*formatted)}, 2),
                point(
                    f"it is shared with {guest.first} alone",
                    {
                        "sharedWith": exactly({"userId": library.id_of(guest), "permission": role}),
                        "linkSharing/enabled": False,
                    },
                    2,
                ),
            )
        ],
        harmless=HARMLESS,
        reference=write(kind),
        near_misses={
            "the other kind of list": write(other_kind),
            "a stray document too": [*write(kind), go_home(), click("button", "Letter")],
        },
        detours={
            "started from a template, which is deleted": detour(
                slip=[click("button", "Meeting notes"), fill("Document title", title)],
                undo=[click("menuitem", "File"), click("menuitem", "Delete"), click("button", "Delete")],
                finish=write(kind),
            )
        },
    )
