# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, exactly, only_if, value

from ._world import AREAS, SHOWS, Json, Team, ago, choose, open_issue


def make(rng: Random) -> Task:
    team = Team(rng)
    repo = rng.choice(list(team.repos.values()))
    areas, owners = rng.sample(AREAS, len(AREAS)), rng.sample(team.users[1:], len(AREAS))
    position = rng.randrange(len(AREAS))
    owner, former = owners[position], owners[position - 1]
    for title, listed, hours in (
        ("Area owners (2024)", owners[-1:] + owners[:-1], 11_000),
        ("Area owners", owners, 200),
    ):
        rows = "".join(f"| {area} | {user['name']} |\n" for area, user in zip(areas, listed, strict=True))
        content = f"Who looks after each part of the code.\n\n| Area | Owner |\n|---|---|\n{rows}"
        team.add("wiki", repo, title=title, content=content, createdAt=ago(12_000), updatedAt=ago(hours))
    issue = team.issue(
        repo,
        rng.choice(
            ("Nightly job stops halfway", "Memory use climbs all day", "Duplicate entries after a retry")
        ),
        description=f"We traced this to the **{areas[position]}** code. It has happened three times this week.",
        authorId=former["id"],
        labels=["bug"],
    )
    at = f"issues/{issue['id']}"
    reach = [*team.open(repo), *open_issue(issue)]
    start = choose("board column", "In progress")

    def assign(user: Json) -> list[Step]:
        return choose("assignees", user["name"])

    solution = [
        *reach,
        click("link", "Wiki"),
        click("link", "Area owners"),
        *open_issue(issue),
        *assign(owner),
        *start,
    ]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"The issue “{issue['title']}” in {repo['name']} says which area of the code is at fault. Assign it "
            "to that area’s current owner, as listed in the repository’s wiki, and move it to In progress on "
            "the board."
        ),
        state=team.state(),
        shows=SHOWS,
        checks=only_if(
            value("the area's owner is assigned", f"{at}/assignees", exactly(owner["id"]), 2),
            value("it is in progress", f"{at}/column", "inprogress"),
        ),
        reference=solution,
        near_misses={
            "not moved": [*reach, *assign(owner)],
            "closed as well": [*reach, *assign(owner), *start, click("button", "Close issue")],
        },
        guesses={
            "the former owner": [*reach, *assign(former), *start],
            "both owners": [*reach, *assign(former), *assign(owner), *start],
        },
        detours={
            "the former owner, taken off": detour(
                slip=[*reach, *assign(former)], undo=assign(former), finish=solution
            )
        },
    )
