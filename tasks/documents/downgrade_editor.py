from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, select, value

from ._world import HARMLESS, Library, Record, go_home, search

KINDS = ("Roadmap", "Budget Memo", "Launch Brief", "Risk Register", "Test Plan", "Press Release")


def make(rng: Random) -> Task:
    library = Library(rng)
    project, me = library.project, library.me
    leaver, stayer, colleague = rng.sample(library.others, 3)
    role = rng.choice(("viewer", "commenter"))
    other_role = "viewer" if role == "commenter" else "commenter"
    titles = [f"{project} {kind}" for kind in rng.sample(KINDS, 5)]
    both = {leaver: "editor", stayer: "editor"}
    wanted = [library.add(title, owner=me, shared=both) for title in titles[:2]]
    already = library.add(titles[2], owner=me, shared={stayer: "editor", leaver: other_role})
    theirs = [library.add(title, owner=colleague, shared=both) for title in titles[3:]]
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

    def downgrade(to: str) -> list[Step]:
        return [search(project), *visit(already, None), *visit(wanted[0], to), *visit(wanted[1], to)]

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
    )
