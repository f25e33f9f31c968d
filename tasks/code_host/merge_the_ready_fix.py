# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, only_if, value

from ._world import SHOWS, Json, Team, ago, checks, confirm, open_tab

_FIXES = (
    "Lock each parcel while it is charged",
    "Use idempotency keys for charges",
    "Drop repeated charge events",
)


def make(rng: Random) -> Task:
    team = Team(rng)
    repo = rng.choice(list(team.repos.values()))
    issue = team.issue(repo, "Some parcels are charged twice", labels=["bug"], createdAt=ago(950))
    outcomes = (("approved", "success"), ("approved", "failure"), ("changes_requested", "success"))
    ready, failing, rejected = (
        team.pull(
            repo,
            title,
            authorId=rng.choice(team.users[2:])["id"],
            checks=checks(tests),
            reviewers=[{"userId": "u2", "status": review}],
        )
        for title, (review, tests) in zip(rng.sample(_FIXES, 3), outcomes, strict=True)
    )
    state = team.state()
    rivals = sorted((ready, failing, rejected), key=lambda pull: pull["number"])
    for pull in rivals:
        pull["description"] = f"One way to fix #{issue['number']}."
    issue["description"] = "Competing fixes: " + ", ".join(f"#{pull['number']}" for pull in rivals) + "."

    def visit(pull: Json) -> list[Step]:
        return [open_tab("Pull requests"), click("link", pull["title"])]

    def merge(pull: Json, strategy: str = "Squash and merge") -> list[Step]:
        return [
            *visit(pull),
            click("button", "Merge pull request"),
            click("radio", strategy),
            confirm("Confirm merge"),
        ]

    def close(*pulls: Json) -> list[Step]:
        return [step for pull in pulls for step in (*visit(pull), click("button", "Close pull request"))]

    start, read_issue = team.open(repo), [open_tab("Issues"), click("link", issue["title"])]
    finish = [*merge(ready), *close(failing, rejected)]
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"Three pull requests compete to fix the issue “{issue['title']}” in {repo['name']}. Squash and "
            "merge the one that is approved and passes all its checks, and close the other two. Leave the "
            "issue open, and don’t post any comments."
        ),
        state=state,
        shows=SHOWS,
        checks=only_if(
            value("the ready one is merged", f"pullRequests/{ready['id']}/status", "merged", 2),
            value("by squashing", f"pullRequests/{ready['id']}/mergeStrategy", "squash"),
            value("the failing one is closed", f"pullRequests/{failing['id']}/status", "closed"),
            value("the rejected one is closed", f"pullRequests/{rejected['id']}/status", "closed"),
        ),
        harmless=[f"pullRequests/{ready['id']}/{field}" for field in ("mergedAt", "mergedBy")],
        reference=[*start, *read_issue, *(step for pull in rivals for step in visit(pull)), *finish],
        near_misses={
            "rebased": [*start, *merge(ready, "Rebase and merge"), *close(failing, rejected)],
            "the issue is closed too": [*start, *finish, *read_issue, click("button", "Close issue")],
        },
        guesses={
            "the failing one": [*start, *merge(failing), *close(ready, rejected)],
            "the rejected one": [*start, *merge(rejected), *close(ready, failing)],
        },
        detours={
            "the ready one closed, reopened": detour(
                slip=[*start, *close(ready)], undo=[click("button", "Reopen pull request")], finish=finish
            )
        },
    )
