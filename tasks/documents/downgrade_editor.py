# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, select, value

from ._world import HARMLESS, Library, Record, go_home, search

KINDS = (
    "Roadmap",
    "Budget Memo",
    "Launch Brief",
    "Risk Register",
    "Test Plan",
    "Press Release",
    "Style Guide",
    "Cost Estimate",
)


def make(rng: Random) -> Task:
    library = Library(rng)
    project, me = library.project, library.me
    leaver, stayer, colleague = rng.sample(library.others, 3)
    role = rng.choice(("viewer", "commenter"))
    other_role = "viewer" if role == "commenter" else "commenter"
    titles = [f"{project} {kind}" for kind in rng.sample(KINDS, 8)]
    both = {leaver: "editor", stayer: "editor"}
    wanted = [library.add(title, owner=me, shared=both) for title in titles[:2]]
    already = [
        library.add(title, owner=me, shared={stayer: "editor", leaver: other_role}) for title in titles[2:6]
    ]
    theirs = [library.add(title, owner=colleague, shared=both) for title in titles[6:]]
    library.add(titles[0].replace(project, library.other_project), owner=me, shared=both)

    def visit(doc: Record, to: str | None) -> list[Step]:
        change = [select(f"Role of {leaver.name}", to.title())] if to else []
        return [
            click("link", doc["title"]),
            click("button", "Share"),
            *change,
            click("button", "Done"),
            go_home(),
        ]

    def visit_all(docs: list[Record], to: str | None) -> list[Step]:
        return [step for doc in docs for step in visit(doc, to)]

    def downgrade(to: str) -> list[Step]:
        return [search(project), *visit_all(already, None), *visit_all(wanted, to)]

    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"{leaver.name} is leaving the {project} project. Go through the documents I own that have "
            f"“{project}” in the title, and wherever {leaver.first} is an editor, change that to {role}. "
            "Leave all other access as it is."
        ),
        state=library.state(),
        shows=[library.newest()["title"]],
        checks=[
            value(
                f"{leaver.first} is a {role} of {doc['title']}",
                f"documents/{doc['id']}/sharedWith/{library.id_of(leaver)}/permission",
                role,
            )
            for doc in wanted
        ],
        harmless=HARMLESS,
        reference=downgrade(role),
        near_misses={
            "the wrong role": downgrade(other_role),
            "a colleague's document too": downgrade(role) + visit(theirs[0], role),
        },
        guesses={
            "every document of mine on the project": [search(project), *visit_all([*already, *wanted], role)],
            "a colleague's documents": [search(project), *visit_all(theirs, role)],
        },
        detours={
            "a colleague's document changed, then changed back": detour(
                slip=[search(project), *visit(theirs[0], role)],
                undo=visit(theirs[0], "editor"),
                finish=visit_all(wanted, role),
            )
        },
    )
