from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, value

from ._world import HARMLESS, Library


def make(rng: Random) -> Task:
    library = Library(rng)
    title = f"{library.project} {rng.choice(['Launch Brief', 'Risk Register', 'Test Plan', 'Budget Memo'])}"
    wanted = library.add(title)
    old = library.add(f"{title} (old)", days=rng.uniform(3, 20))
    library.add(title.replace(library.project, library.other_project))

    def open_in_list(title: str) -> list[Step]:
        return [click("button", "List view"), click("link", title)]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Show my documents as a list instead of thumbnails, then open “{title}” and leave it open.",
        state=library.state(),
        shows=[library.newest()["title"]],
        checks=[
            value("documents are shown as a list", "ui/documentListView", "list"),
            value("the document is open", "ui/currentDocId", wanted["id"]),
        ],
        harmless=HARMLESS,
        reference=open_in_list(title),
        near_misses={
            "the old copy": open_in_list(old["title"]),
            "starred as well": [*open_in_list(title), click("button", "Star")],
        },
    )
