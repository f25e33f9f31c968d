# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, detour, exactly, fill, point, text

from ._world import MILESTONES, SHOWS, Json, Team, choose, confirm

_BUGS = {
    "Labels print upside down on thermal printers": "Started after the last deploy",
    "Postcodes with a space are rejected": "Three depots have reported it",
    "Weights over 30 kg are rounded down": "It affects every carrier",
}


def make(rng: Random) -> Task:
    team = Team(rng)
    repo, legacy = team.repos["parcel-api"], team.repos["parcel-api-legacy"]
    title, description = rng.choice(list(_BUGS.items()))
    assignee, milestone = rng.choice(team.users[1:]), rng.choice(MILESTONES)

    def file(where: Json, labels: tuple[str, ...] = ("bug", "regression")) -> list[Step]:
        return [
            *team.open(where, "Issues"),
            click("link", "New issue"),
            fill("Title", title),
            fill("Description", description),
            *choose("assignees", assignee["name"]),
            *(step for label in labels for step in choose("labels", label)),
            *choose("milestone", milestone),
            click("button", "Create issue"),
        ]

    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Open an issue in parcel-api titled “{title}”, with the description “{description}”. Give it just "
            f"the labels bug and regression, assign it to {assignee['name']} alone, and put it in the "
            f"{milestone} milestone."
        ),
        state=team.state(),
        shows=SHOWS,
        checks=[
            created(
                "issues",
                point(
                    "the issue is open there",
                    {"repoId": repo["id"], "title": text(title), "status": "open"},
                    2,
                ),
                point("with that description", {"description": text(description)}),
                point("with both labels", {"labels": exactly("bug", "regression")}),
                point("for that colleague", {"assignees": exactly(assignee["id"])}),
                point("in that milestone", {"milestone": milestone}),
            )
        ],
        reference=file(repo),
        near_misses={
            "in the legacy repository": file(legacy),
            "a label is missing": file(repo, ("bug",)),
            "in both repositories": [*file(legacy, ()), *file(repo)],
        },
        detours={
            "in the legacy repository, deleted": detour(
                slip=file(legacy, ()),
                undo=[click("button", "Delete issue"), confirm("Delete issue")],
                finish=file(repo),
            )
        },
    )
