# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, select, value

from ._world import HARMLESS, SHOWS, Json, Tracker, open_page


def make(rng: Random) -> Task:
    tracker = Tracker(rng)
    project, other = rng.sample(tracker.projects, 2)
    lead, category = rng.choice(tracker.users[1:]), rng.choice(("Design", "Marketing", "Operations"))

    def save(which: Json, user: Json = lead, kind: str = category) -> list[Step]:
        fields = [select("Project lead", user["name"]), select("Category", kind)]
        return [*open_page(which, "Settings"), *fields, click("button", "Save")]

    path = f"projects/{project['id']}"
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Make {lead['name']} the lead of the {project['name']} project, and file it under {category}.",
        state=tracker.state(),
        shows=SHOWS,
        checks=[
            value("it has the new lead", f"{path}/leadId", lead["id"]),
            value("it has the new category", f"{path}/category", category),
        ],
        harmless=HARMLESS,
        reference=save(project),
        near_misses={"not saved": save(project)[:-1], "both projects": [*save(other), *save(project)]},
        detours={
            "the other project, put back": detour(
                slip=save(other), undo=save(other, tracker.users[0], "Software"), finish=save(project)
            )
        },
    )
