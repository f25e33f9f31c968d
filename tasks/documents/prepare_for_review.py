# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, back, click, detour, only_if, select, value

from ._world import HARMLESS, TOPICS, Library, go_home, table


def make(rng: Random) -> Task:
    library = Library(rng)
    project, zoom = library.project, rng.choice((75, 90, 110, 125, 150))
    drafts = [library.add(f"{project} Proposal, Draft {letter}") for letter in rng.sample("ABCD", 4)]
    wanted, other = drafts[:2]
    days = rng.sample(("Monday", "Tuesday", "Wednesday", "Thursday", "Friday"), 4)
    rows = [
        (day, topic, doc["title"])
        for day, topic, doc in zip(days, rng.sample(TOPICS, 4), drafts, strict=True)
    ]
    rng.shuffle(rows)
    index = f"{project} Review Schedule"
    intro = "<p>Each session looks at one draft. Please read it beforehand.</p>"
    library.add(index, f"<h1>{index}</h1>{intro}{table(('Day', 'Focus', 'Document'), *rows)}")

    def prepare(title: str) -> list[Step]:
        return [
            click("link", index),
            go_home(),
            click("link", title),
            click("button", "Mode"),
            click("menuitemcheckbox", "Viewing"),
            select("Zoom", f"{zoom}%"),
            click("menuitem", "View"),
            click("menuitemcheckbox", "Show outline"),
            click("button", "Comments"),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"I'm presenting at {days[0]}'s session. Look up in “{index}” which draft it covers, and leave that "
            f"draft open in Viewing mode at {zoom}% zoom, with the outline and the comments panel both showing."
        ),
        state=library.state(),
        shows=[library.newest()["title"]],
        checks=only_if(
            value("the right draft is open", "ui/currentDocId", wanted["id"], 4),
            value("it is in Viewing mode", "ui/viewMode", "viewing"),
            value(f"the zoom is {zoom}%", "ui/zoom", zoom),
            value("the outline shows", "ui/outlineOpen", True),
            value("the comments show", "ui/sidebarOpen", True),
        ),
        harmless=HARMLESS,
        reference=prepare(wanted["title"]),
        near_misses={
            "prepared, then left": [*prepare(wanted["title"]), back()],
            "starred as well": [*prepare(wanted["title"]), click("button", "Star")],
        },
        guesses={
            "another day's draft": prepare(other["title"]),
            "an unrelated document": prepare(library.newest()["title"]),
        },
        detours={
            "a blank document started, then deleted": detour(
                slip=[click("button", "Blank")],
                undo=[click("menuitem", "File"), click("menuitem", "Delete"), click("button", "Delete")],
                finish=prepare(wanted["title"]),
            )
        },
    )
