# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, back, click, detour, only_if, type_text, value

from ._world import HARMLESS, Library


def make(rng: Random) -> Task:
    library = Library(rng)
    title = f"{library.project} {rng.choice(['Launch Brief', 'Risk Register', 'Test Plan', 'Budget Memo'])}"
    wanted = library.add(title)
    old = library.add(f"{title} (old)", days=rng.uniform(3, 70))
    for note in rng.sample(("copy", "notes", "feedback", "outline"), rng.randint(1, 4)):
        library.add(f"{title} ({note})")
    library.add(title.replace(library.project, library.other_project))

    def open_in_list(title: str) -> list[Step]:
        return [click("button", "List view"), click("link", title)]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Show my documents as a list instead of thumbnails, then open “{title}” and leave it open.",
        state=library.state(),
        shows=[library.newest()["title"]],
        checks=only_if(
            value("the document is open", "ui/currentDocId", wanted["id"]),
            value("documents are shown as a list", "ui/documentListView", "list"),
        ),
        harmless=HARMLESS,
        reference=open_in_list(title),
        near_misses={
            "opened, then left": [*open_in_list(title), back()],
            "starred as well": [*open_in_list(title), click("button", "Star")],
        },
        guesses={"the old copy": open_in_list(old["title"])},
        detours={
            "a word typed into the old copy, then undone": detour(
                slip=[click("link", old["title"]), click("textbox", "Document content"), type_text("Oops")],
                undo=[click("button", "Undo"), back()],
                finish=open_in_list(title),
            )
        },
    )
